#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: x86_64
# kernel: 6.12 7 DIR
# With hv_gpci's list, watch tries no ids, sees newcomers at once, and keeps its calls full.

# shellcheck source=tests/guest/lib/watch.sh
. /tests/lib/watch.sh

machine=$SIM_DIR/hv_24x7

# The test reads watch's output as it comes, and so acts between two intervals.
begin() {
	rm -f /tmp/pipe
	mkfifo /tmp/pipe
	fwpmu watch -i "$interval" --json "$@" >/tmp/pipe 2>/tmp/watch.err &
	watcher=$!
	exec 3</tmp/pipe
}

end() {
	exec 3<&-
	wait "$watcher"
}

# next [N]: the Nth interval from now, into /tmp/line
next() {
	for _ in $(seq "${1:-1}"); do
		awk '{ print; exit }' <&3 >/tmp/line
	done
}

# with METRIC: the partitions that have a figure
with() {
	grep -o "\"id\":\"[0-9]*\",\"metric\":\"$1\",\"value\":[0-9]" /tmp/line | cut -d'"' -f4 | xargs
}

# calls_a_tick PMU
calls_a_tick() {
	next
	kill -STOP "$watcher"
	before=$(fwpmu sim calls "$1")
	kill -CONT "$watcher"
	next 4
	kill -STOP "$watcher"
	echo $((($(fwpmu sim calls "$1") - before) / 4))
	kill -CONT "$watcher"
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
kill -STOP "$watcher"
echo 700 >$machine/start
echo 2 >$machine/delete
echo 3 2 >$machine/vcpus
kill -CONT "$watcher"
next 2
is "$(with physc), $(with cycles)" "1 3 700, 1 3 700" "within two intervals one has come, and one gone"
next 2
is "$(grep -o '"id":"[13]","metric":"cycles","value":[0-9.]*' /tmp/line | cut -d: -f4 | xargs |
	awk '{ print int($2 / $1 + 0.5) }')" 2 "a new virtual CPU counts"
echo 2 >$machine/start
next 4
is "$(with physc)" "1 2 3 700" "a partition is made anew"
end

# late PMU VIEW METRIC PARTITIONS: every other one comes later, the first few one at a time
late() {
	echo "1-$4" >$machine/start
	echo "$4" >$machine/partitions
	begin --view "$2"
	next 3
	fresh=$(calls_a_tick "$1")
	end

	for lpar in $(seq 2 2 "$4"); do echo "$lpar" >$machine/stop; done
	begin --view "$2"
	next
	for lpar in 2 10 30 50 70 90; do
		echo $lpar >$machine/start
		next
	done
	echo "1-$4" >$machine/start
	next 6
	at_most "$(calls_a_tick "$1")" $((fresh * 12 / 10)) "$2: late partitions cost at most 1.2 times $fresh calls"
	is "$(with "$3" | wc -w)" "$4" "... and all have figures"
	end
}

interval=1
late hv_gpci entitlement physc 200
late hv_24x7 neighbours cycles 100

must fwpmu sim stop
done_testing
