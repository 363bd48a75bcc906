#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: ppc64le
# kernel: 7 6.12 6.1
# lab: --in-tree
# The command on Linux's own hv-24x7, through failed calls, a stopped partition and migrations.

# shellcheck source=tests/guest/lib/in_tree.sh
. /tests/lib/in_tree.sh

knobs=$SIM_DIR/hv_24x7
views="--view memory,cycles,affinity,neighbours,fabric --lpar 4-6"

must fwpmu sim start --machine power10
# shellcheck disable=SC2086 # several options
learn partitions $views
learn cores --view cycles
must fwpmu capture /tmp/ours >/dev/null
must fwpmu sim stop

must fwpmu sim start --machine power10 --drivers in-tree
# shellcheck disable=SC2086 # several options
follow partitions -i 1 $views
# Over two seconds, a migration's jump is no impossible rate.
follow cores -i 2 --view cycles
pass partitions 2
fwpmu sim fail hv_24x7 1
pass partitions 2
fwpmu sim fail hv_24x7 20 1
pass partitions 3
echo 5 >$knobs/stop
pass partitions 2
echo 5 >$knobs/start
pass cores 2
fwpmu sim fail hv_24x7 100000
pass cores 1
echo higher >$knobs/migrate
fwpmu sim fail hv_24x7 0
pass cores 3
for direction in higher lower; do
	echo $direction >$knobs/migrate
	pass cores 2
done
unfollow
judge partitions "outage reset"
judge cores "outage reset"
total partitions 'fwpmu_cycles_total{pmu="hv_24x7",scope="lpar",id="5"}' lpar,5,cycles
total cores 'fwpmu_cycles_total{pmu="hv_24x7",scope="core",id="1"}' core,1,cycles

says_simulated --view memory
ok "capture saves the same machine as under ours" diff -r /tmp/ours/hv_24x7 /tmp/captured/hv_24x7
rm -r /tmp/captured
fwpmu sim fail hv_24x7 100000
fails "selftest fails with firmware" FAILED fwpmu selftest -i 0.02
fails "and capture says so" "Input/output error" fwpmu capture /tmp/captured
fwpmu sim fail hv_24x7 0
echo 5 >$knobs/stop
(sleep 1 && echo lower >$knobs/migrate) &
ok "selftest passes with a stopped partition, through a migration" fwpmu selftest -i 0.3
fwpmu capture /tmp/captured >/dev/null
ok "and capture has the same catalog" cmp /tmp/ours/hv_24x7/catalog /tmp/captured/hv_24x7/catalog

restarts hv_24x7/domain=2,offset=8/ --machine power9
must fwpmu sim stop
fails "a machine of another architecture is explained" "--arch s390x" \
	fwpmu sim start --drivers in-tree --machine z16
must fwpmu sim start
fails "so is a name that is taken" "" modprobe in_tree_hv_24x7
has "$(cat /sys/kernel/fwpmu/in_tree_hv_24x7)" "hv_24x7 is taken" "in one line"

done_testing
