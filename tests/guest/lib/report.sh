# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# For tests of fwpmu report on logs that real programs write.

# shellcheck source=tests/guest/lib/machines.sh
. /tests/lib/machines.sh

# A made-up z16, as counter:count, whose figures are known
WORKED="0:2500000 1:1000000 2:10000 4:30000 145:30000 149:7200 152:1600 155:200 156:1000"
# shellcheck disable=SC2034
WORKED_FIGURES="cpi 2.5 l1mp 4 memp 2.5 rni 1.27305 lspr HIGH"

# worked CPU: the lines of a scenario with those counts in each second
worked() {
	for pair in $WORKED; do
		echo "0 rate cpum_cf/event=${pair%:*}/ ${pair#*:} --cpu $1"
	done
}

# member NAME: the lines of each JSON object of that name, as "KEY VALUE"
member() {
	awk -v start="\"$1\": {" '
		inside && /}/ { inside = 0 }
		inside { gsub(/[",:]/, " "); print $1, ($NF ~ /^[A-Z]/ ? $NF : sprintf("%.9g", $NF)) }
		index($0, start) && !/}/ { inside = 1 }'
}

# figures LOG NAME...: its summary, as "NAME VALUE ..."
figures() {
	fwpmu report --json --machine z16 "$1" | member summary >/tmp/summary
	shift
	for name; do
		grep "^$name " /tmp/summary
	done | xargs
}

totals() {
	fwpmu report --json "$1" | sed -n '/"totals": {$/,/}/p' | grep -v '[{}]' | tr -d ' ,' | sort | xargs
}

intervals() {
	fwpmu report --json "$1" 2>/dev/null | sed -n 's/^  "intervals": \([0-9]*\).*/\1/p' | grep . || echo 0
}

# record LOG COMMAND...: start a command that writes LOG at an interval
record() {
	log=$1
	shift
	rm -f "$log"
	"$@" >"$log.out" 2>&1 &
	recorders="${recorders:-} $!"
	logs="${logs:-} $log"
}

# Wait until each log has this many intervals more than now.
await() {
	for log in $logs; do
		wanted=$(($(intervals "$log") + $1)) tries=0
		while [ "$(intervals "$log")" -lt $wanted ] && [ $((tries += 1)) -lt 600 ]; do
			sleep 0.3
		done
	done
}

# recorded COMMAND...: run it while the recorders watch, and then end them
recorded() {
	await 1
	must "$@"
	await 2
	# shellcheck disable=SC2086 # a list
	kill $recorders
	wait 2>/dev/null
	recorders='' logs=''
}

# agrees_with_perf MACHINE COUNT: so many of our metrics are perf's too, and none differs
agrees_with_perf() {
	restart --machine "$1" --workload memory
	fwpmu metrics --json | awk -F'"' '$2 == "name" { print $4 }' >/tmp/ours
	names=$(perf_metrics | cut -d' ' -f1 | grep -ixFf /tmp/ours | xargs | tr ' ' ,)
	echo 10 end >/tmp/scenario
	fwpmu sim exec -- perf stat -C 0 -j -o /tmp/stat -M "$names" fwpmu sim play /tmp/scenario

	# The same counts, as one interval; of each chip's figures, perf prints chip 0's first.
	sed 's/^{/{"interval" : 10.0, /' /tmp/stat | grep -v 'chip=[1-9]' >/tmp/log
	fwpmu report --json --machine "$1" /tmp/log | member summary >/tmp/summary
	is "$(awk '
		NR == FNR { ours[tolower($1)] = $2; next }
		match($0, /"metric-value" : "?[-0-9.]+/) {
			perf = substr($0, RSTART + 17, RLENGTH - 17)
			sub(/"/, "", perf)
			name = tolower($NF)
			gsub(/["}]/, "", name)
			sub(/_0$/, "", name)
			if (!(name in ours) || seen[name]++)
				next
			slack = perf / 10000 + 0.000001
			if (perf - ours[name] <= slack && ours[name] - perf <= slack)
				agreed++
			else
				printf "%s is %s, not %s; ", name, ours[name], perf
		}
		END { print agreed }' /tmp/summary /tmp/stat)" "$2" "$2 metrics agree with perf's on $1"
}
