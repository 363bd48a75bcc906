#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: ppc64le
# kernel: 7 6.12 6.1
# lab: --in-tree
# The entitlement view on Linux's own hv-gpci, which counts the next partition for an absent one.

# shellcheck source=tests/guest/lib/in_tree.sh
. /tests/lib/in_tree.sh

machine=$SIM_DIR/hv_24x7

# Small totals, as of partitions that were just made, so that no jump gives itself away
start() {
	must fwpmu sim start --machine power10 "$@"
	echo 2-6 >$machine/delete
	echo 2-6 >$machine/start
}

figures_of() {
	tail -n "+$2" /tmp/all.csv | grep -c ",lpar,$1,physc,[0-9]"
}

start
learn all --view entitlement
must fwpmu sim stop

start --drivers in-tree
echo 2 >$machine/delete
follow all -i 1 --view entitlement
pass all 3
is "$(figures_of 2 1)" 0 "an absent partition has no row"
echo 2 >$machine/start
echo 3 >$machine/delete
pass all 2
from=$(wc -l </tmp/all.csv)
pass all 2
is "$(figures_of 3 "$from")" 0 "one that is deleted has no figures"
echo 3 >$machine/start
for failures in "1 0 2" "1 0 9" "30 0 5"; do
	pass all 2
	echo "$failures" >$SIM_DIR/hv_gpci/fail
done
pass all 2
echo 0 >$machine/privileged
pass all 3
echo 1 >$machine/privileged
pass all 3
echo higher >$machine/migrate
# What could not be opened again is looked for in a round of 20 s.
for _ in $(seq 30); do
	from=$(wc -l </tmp/all.csv)
	pass all 2
	[ "$(tail -n "+$((from + 1))" /tmp/all.csv | grep -c ',physc,[0-9]')" -ge 12 ] && break
done
unfollow
judge all "outage reset"
total all 'fwpmu_wait_seconds_total{pmu="hv_gpci",scope="lpar",id="5"}' lpar,5,wait 0.001

must rmmod in_tree_hv_24x7
is "$(fwpmu watch --view entitlement -i 0.2 -n 1 --csv 2>/tmp/said | awk -F, '$5 == "physc" { print $4 }')" \
	self "without 24x7 to vouch for the others, there is ours"
has "$(cat /tmp/said)" "cannot tell a partition from the next" "... and the reason"
must fwpmu sim stop
done_testing
