#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: x86_64
# kernel: 6.12 7 DIR
# With hv_gpci's list, watch tries no ids, sees newcomers at once, and keeps its calls full.

# shellcheck source=tests/guest/lib/watch.sh
. /tests/lib/watch.sh

machine=$SIM_DIR/hv_24x7

begin() {
	: >$log
	fwpmu watch -i "$interval" --json --prometheus /tmp/file.prom "$@" >>$log 2>/tmp/watch.err &
	watcher=$!
}

# next N [COMMAND]: the Nth interval after that command, into /tmp/line
next() {
	kill -STOP "$watcher"
	eval "${2:-}"
	line=$(($(wc -l <$log) + $1))
	kill -CONT "$watcher"
	while [ "$(wc -l <$log)" -lt $line ]; do
		must kill -0 "$watcher"
		sleep 0.2
	done
	sed -n "${line}p" $log >/tmp/line
}

# with METRIC: the partitions that have a figure
with() {
	tr '{' '\n' </tmp/line | awk -F'"' -v metric="$1" '$16 == metric && $19 ~ /^:[0-9]/ { print $12 }' | xargs
}

# calls_a_tick PMU: the least of a few, since this may miss a tick
calls_a_tick() {
	for _ in $(seq 16); do
		sed -n "s/^fwpmu_driver_calls_total{pmu=\"$1\"} //p" /tmp/file.prom
		sleep "$(awk "BEGIN { print $interval / 5 }")"
	done | uniq | awk 'NR > 1 { print $1 - last } { last = $1 }' | sort -n | head -n 1
}

must fwpmu sim start
echo 0 >/sys/module/fwpmu_core/parameters/checkpoint_ms
echo 1-1000 1 >$machine/vcpus
echo 700 >$machine/partitions
echo 4-700 >$machine/delete

interval=0.5
begin --view entitlement,cycles --by lpar
next 2
at_most "$(calls_a_tick hv_24x7)" 1 "no id is tried"
next 2 "echo 700 >$machine/start; echo 2 >$machine/delete; echo 3 2 >$machine/vcpus"
is "$(with physc), $(with cycles)" "1 3 700, 1 3 700" "within two intervals one has come, and one gone"
next 2
is "$(grep -o '"id":"[13]","metric":"cycles","value":[0-9.]*' /tmp/line | cut -d: -f4 | xargs |
	awk '{ print int($2 / $1 + 0.5) }')" 2 "a new virtual CPU counts"
next 3 "echo 2 >$machine/start"
is "$(with physc)" "1 2 3 700" "a partition is made anew"
stop_watch

# late PMU VIEW METRIC PARTITIONS: every other one comes later, the first few one at a time
late() {
	echo "1-$4" >$machine/start
	echo "$4" >$machine/partitions
	begin --view "$2"
	next 2
	fresh=$(calls_a_tick "$1")
	stop_watch

	for lpar in $(seq 2 2 "$4"); do echo "$lpar" >$machine/stop; done
	begin --view "$2"
	next 1
	for lpar in 2 30 50 90; do
		echo $lpar >$machine/start
		next 1
	done
	echo "1-$4" >$machine/start
	next 4
	at_most "$(calls_a_tick "$1")" $((fresh * 12 / 10)) "$2: late partitions cost at most 1.2 times $fresh calls"
	is "$(with "$3" | wc -w)" "$4" "... and all have figures"
	stop_watch
}

late hv_gpci entitlement physc 200
late hv_24x7 neighbours cycles 100

must fwpmu sim stop
done_testing
