#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: x86_64
# kernel: 6.12 7 DIR
# fwpmu watch on a machine whose chips, cores and partitions come and go.

# shellcheck source=tests/guest/lib/watch.sh
. /tests/lib/watch.sh

knobs=$SIM_DIR/hv_24x7

must fwpmu sim start
start_watch --pmu hv_24x7
await 'core,7,cycles,[1-9]'
echo 5 >$knobs/absent
await 'core,5,cycles,,.*outage'
has "$(fwpmu status | tr -s ' ')" "No answer: 2 open events, at core 5" "status shows a core that left"
await 'core,5,cycles,,.*outage'
stop_watch
is "$(ids 'outage$')" 5 "only its own row is a gap"

# Checkpoints see the migration first.
echo 20 >/sys/module/fwpmu_core/parameters/checkpoint_ms
echo 65535 >$knobs/absent
start_watch -i 1 -e hv_24x7/HPM_PCYC,domain=2,core=0/
await '/HPM_PCYC'
echo lower >$knobs/migrate
await '/HPM_PCYC'
echo 0 >/sys/module/fwpmu_core/parameters/checkpoint_ms
is "$(grep -c '/HPM_PCYC.*reset$' $log)" 1 "a reset that a checkpoint finds is one gap"
perf stat -o /dev/null -e hv_24x7/domain=2,offset=8,core=1/ \
	fwpmu sim set hv_24x7/domain=2,offset=8,core=1/ 0
await '/HPM_PCYC'
stop_watch
is "$(grep -c '/HPM_PCYC.*reset$' $log)" 1 "and that of somebody else's event is none"
echo 10000 >/sys/module/fwpmu_core/parameters/checkpoint_ms

echo 0 >$knobs/absent
is "$(fwpmu watch -i 0.1 -n 1 --by lpar --csv 2>/dev/null | grep -c ',lpar,.*,cycles,[1-9]')" 3 \
	"partitions without virtual CPU 0 are found"
echo 65535 >$knobs/absent

echo 2 1 24 >$knobs/topology
# shellcheck disable=SC3045 # busybox has both
{
	is "$(ulimit -Sn 1024 && fwpmu watch -i 0.1 -n 1 --by lpar --csv | grep -c ',lpar,.*,cycles,[1-9]')" \
		3 "48 cores under the usual soft limit on open files"
	has "$(ulimit -n 1024 && fwpmu watch --by lpar --view cycles 2>&1)" \
		"takes 1252 open files, and their hard limit is 1024" "and past the hard one"
}
echo 2 1 4 >$knobs/topology

echo 1-1000 2 >$knobs/vcpus
start_watch --by lpar --pmu hv_24x7
await 'lpar,3,cycles,[1-9]'
echo 700 >$knobs/partitions
echo 5-699 >$knobs/stop
echo 3 1 4 >$knobs/topology
echo 2 >$knobs/stop
await 'lpar,2,cycles,,.*outage'
echo 2 >$knobs/start
for row in lpar,2,cycles chip,2,memory_read lpar,4,cycles lpar,700,cycles; do await "$row,[1-9]"; done
stop_watch
is "$(ids 'lpar,.*,cycles,[1-9]') and $(ids 'chip,.*read,[1-9]')" "1 2 3 4 700 and 0 1 2" \
	"partitions and chips that come later are shown"
is "$(ids 'lpar,[123],.*\(outage\|reset\)$')" 2 "one that stops leaves a gap in its own rows only"

# Where nothing moves, standing still does not tell who is absent.
echo 1 >$SIM_DIR/frozen
start_watch --lpar 1-3
await 'lpar,3,cycles,0'
echo 2 >$knobs/stop
await 'lpar,2,cycles,,.*outage'
is "$(ids 'outage$')" 2 "also among idle ones"
fwpmu sim fail hv_24x7 1000000000 1
await 'lpar,1,cycles,,.*outage'
stop_watch
has "$(cat /tmp/watch.err)" "no lpar answers" "firmware that turns busy is reported"
fails "and so is firmware that is busy at the start" "firmware does not answer" \
	fwpmu watch --view affinity
fwpmu sim fail hv_24x7 0
must fwpmu sim stop

done_testing
