# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# The command on Linux's own drivers.  The rates are steady, and our drivers tell what they are.

# shellcheck source=tests/guest/lib/guest.sh
. /tests/lib/guest.sh

watchers=

# learn NAME OPTION...: the right figures of that watch.  Run it on our drivers.
learn() {
	name=$1
	shift
	must fwpmu watch -i 2 -n 1 --csv "$@" >"/tmp/$name.right"
}

# follow NAME OPTION...
follow() {
	name=$1
	shift
	: >"/tmp/$name.csv"
	fwpmu watch --csv --prometheus "/tmp/$name.prom" "$@" >>"/tmp/$name.csv" &
	watchers="$watchers $!"
}

intervals() {
	cut -d, -f1 "/tmp/$1.csv" | uniq | wc -l
}

# pass NAME N: until that watch has printed N more intervals
pass() {
	until=$(($(intervals "$1") + $2))
	while [ "$(intervals "$1")" -lt $until ]; do
		# shellcheck disable=SC2086 # a list
		must kill -0 $watchers
		sleep 0.1
	done
}

unfollow() {
	# shellcheck disable=SC2086 # a list
	kill $watchers
	wait 2>/dev/null
	watchers=
}

# judge NAME GAPS: each figure is right or a gap of these kinds, and the last ones are all there.
# A lost or a doubled interval is off by all; the host's load and rare events, by much less.
judge() {
	awk -F, '
		{ key = $3; for (i = 4; i <= NF - 4; i++) key = key "," $i; value = $(NF - 3) }
		FNR == 1 { next }
		NR == FNR { right[key] = value; rare[key] = $(NF - 2) ~ /\/s$/ && value < 100; next }
		{ last[key] = value }
		$NF != "" { gaps[$NF]; next }
		!(key in right) { print "unknown: " $0; next }
		value == right[key] || (rare[key] && value < 200) { next }
		value < 0.6 * right[key] || value > 1.4 * right[key] { print $0 ", not " right[key] }
		END {
			for (key in right)
				if (right[key] != "" && last[key] == "") print "missing at the end: " key
			for (gap in gaps) print gap
		}' "/tmp/$1.right" "/tmp/$1.csv" | sort | head >/tmp/verdict
	is "$(xargs </tmp/verdict)" "$2" "$1: each of $(wc -l <"/tmp/$1.csv") rows is right, or a gap"
	has "$(cat "/tmp/$1.prom")" 'driver="in-tree",backend="simulator"' "$1: Prometheus is told whose"
}

# total NAME SERIES ROW [FACTOR]: Prometheus's total is the row's rate, less at most the gaps
total() {
	is "$(awk -F, -v series="$2" -v row=",$3," -v factor="${4:-1}" '
		FILENAME ~ /prom$/ { if (index($0, series)) { split($0, word, " "); got = word[2] }; next }
		!index($0, row) { next }
		FILENAME ~ /right$/ { rate = $(NF - 3) * factor; next }
		{ all++; if ($NF == "") { good++; seconds += $(NF - 1) } }
		END {
			got /= rate
			print (got > 0.9 * seconds && got < 1.3 * seconds * all / good ? "right" : got " s")
		}' "/tmp/$1.right" "/tmp/$1.csv" "/tmp/$1.prom")" right "$1: the total of $3 is right"
}

# says_simulated OPTION...: of watch
says_simulated() {
	has "$(fwpmu watch -i 0.1 -n 1 "$@")" "the simulator is running" "the table says that it is simulated"
	has "$(fwpmu watch -i 0.1 -n 1 --json "$@")" '"simulated":true' "so does JSON"
	rm -rf /tmp/captured
	has "$(fwpmu capture /tmp/captured)" "The simulator is running" "so does capture"
	report=$(fwpmu selftest -i 0.02)
	is $? 0 "selftest passes"
	has "$report" "The simulator is running" "and says so too"
}

# restarts EVENT OPTION...: sim stop and sim start work or say why not
restarts() {
	event=$1
	shift
	fails "a second start is refused" "already running" fwpmu sim start --drivers in-tree "$@"
	# The events of a built-in driver hold no module.
	[ -d /sys/module/in_tree_imc ] || fails "a stop is refused under an event" "in use" sh -c \
		"printf 'open a $event\nfwpmu sim stop\n' | events"
	ok "a stop works" fwpmu sim stop
	is "$(cat /proc/modules)" "" "leaving no module"
	ok "they start again" fwpmu sim start --drivers in-tree "$@"
	is "$(echo "try $event" | events)" opens "and count"
}
