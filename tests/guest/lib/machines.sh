# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# For tests of the simulated machines.

# shellcheck source=tests/guest/lib/guest.sh
. /tests/lib/guest.sh

# restart OPTION...: a new machine, frozen
restart() {
	fwpmu sim stop 2>/dev/null
	must fwpmu sim start --frozen "$@"
}

# play LINE...
play() {
	printf '%s\n' "$@" | fwpmu sim play -
}

perf_cpuid() {
	fwpmu sim exec -- env | sed -n 's/^PERF_CPUID=//p'
}

# The metrics that perf has for this machine, as "NAME SCALE EXPRESSION" in awk's syntax
perf_metrics() {
	fwpmu sim exec -- perf list -j metric | awk -F'"' '
		$2 == "MetricName" { name = $4; scale = 1 }
		$2 == "ScaleUnit" { scale = $4; sub(/[A-Za-z%]*$/, "", scale) }
		$2 == "MetricExpr" { expression = $4 }
		/^}/ && name {
			sub(/ if has_event.*else 0/, "", expression)
			gsub(/[a-z0-9_]+@P/, "P", expression)
			gsub(/hv_24x7@/, "", expression)
			gsub(/\\*,[^@]*@|@/, "", expression)
			print name, scale, expression
			name = ""
		}' | sort -u
}

# metrics_agree MACHINE COUNT PATTERN TERMS: perf has COUNT metrics that match, and gives for each
# what its formula makes of the rates of a scenario.  TERMS follow a 24x7 event's name.
metrics_agree() {
	machine=$1
	shift
	perf_metrics | grep -E "$2" >/tmp/metrics
	cut -d' ' -f3- /tmp/metrics | grep -oE '[A-Z][A-Z0-9_]+' | sort -u |
		awk '{ print $1, 1000000 + 37000 * (NR * 7 % 101) }' >/tmp/rates
	{
		echo 0 workload still
		while read -r event rate; do
			case $3:$event in
			:*) echo "0 rate $event $rate" ;;
			*:CPM_*) echo "0 rate hv_24x7/$event,domain=3,core=0/ $rate" ;;
			*) echo "0 rate hv_24x7/$event,$3/ $rate" ;;
			esac
		done </tmp/rates
		echo 10 end
	} >/tmp/scenario

	fwpmu sim exec -- perf stat -C 0 -j -o /tmp/stat \
		-M "$(cut -d' ' -f1 /tmp/metrics | xargs | tr ' ' ,)" fwpmu sim play /tmp/scenario
	{
		echo 'BEGIN {'
		awk '{ print $1, "=", 10 * $2 }' /tmp/rates
		awk '{ name = $1; scale = $2; $1 = $2 = ""; print "want[\"" tolower(name) "\"] =", scale, "* (" $0 ")" }' \
			/tmp/metrics
		cat <<'AWK'
		}
		# A metric of chip 0 or core 0 ends in _0.
		match($0, /"metric-value" : "?[-0-9.]+/) {
			got = substr($0, RSTART + 17, RLENGTH - 17)
			sub(/"/, "", got)
			name = tolower($NF)
			sub(/(_0)?"}$/, "", name)
			sub(/^"/, "", name)
			if (name in want && got / want[name] > 0.99 && got / want[name] < 1.01)
				good[name] = 1
		}
		END {
			for (name in want)
				if (name in good)
					agreed++
				else
					printf "%s is not %g; ", name, want[name]
			print agreed + 0
		}
AWK
	} >/tmp/check.awk
	is "$(awk -f /tmp/check.awk /tmp/stat)" "$1" "perf's $1 metrics agree with the rates on $machine"
}
