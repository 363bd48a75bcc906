#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: s390x
# kernel: 7 6.12 6.1
# lab: --in-tree
# The command on Linux's own cpum_cf, through failed instructions and lost data.

# shellcheck source=tests/guest/lib/in_tree.sh
. /tests/lib/in_tree.sh

must fwpmu sim start --machine z16
learn cpus --view cycles,capacity
must fwpmu capture /tmp/ours >/dev/null
must fwpmu sim stop

must fwpmu sim start --machine z16 --drivers in-tree
follow cpus -i 1 --view cycles,capacity
pass cpus 2
# Failures that begin and end before, within and after a group's read
for failures in 1 "7 3 3" "40 3 5" 100000; do
	echo "$failures" >$SIM_DIR/cpum_cf/fail
	pass cpus 2
done
fwpmu sim fail cpum_cf 0
pass cpus 2
echo 1 >$SIM_DIR/cpum_cf/lose_data
pass cpus 3
unfollow
judge cpus "outage reset"
total cpus 'fwpmu_cycles_total{pmu="cpum_cf",scope="cpu",id="1"}' cpu,1,cycles

says_simulated --view capacity
ok "capture saves the same machine as under ours" diff -r /tmp/ours /tmp/captured
restarts cpum_cf/CPU_CYCLES/ --machine z15
echo 0 machine 3931 >/tmp/scenario
ok "a scenario loads it again for another machine" fwpmu sim play /tmp/scenario
ok "whose events it then has" test -e $PMU_DIR/cpum_cf/events/DCW_REQ

done_testing
