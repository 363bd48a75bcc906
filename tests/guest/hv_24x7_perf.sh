#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# hv_24x7 under Debian's own perf.
# shellcheck source=tests/guest/lib/guest.sh
. /tests/lib/guest.sh

EVENT=hv_24x7/domain=2,offset=8/

must modprobe fwpmu_sim frozen=1
must modprobe fwpmu_hv_24x7
is "$(perf_counts -e $EVENT fwpmu sim add $EVENT 42)" 42 "a raw event, as typed"
is "$(perf_counts -C 0 -e hv_24x7/domain=2,offset=8,starting_index=3,lpar=0xffffffff/ \
	fwpmu sim add hv_24x7/domain=2,offset=8,core=3/ 7)" 7 "in the words of 2014"

# Waits until the driver has made another call, as a checkpoint does.
cat >/tmp/checkpoint <<END
calls=\$(cat $SIM_DIR/hv_24x7/calls)
while [ \$(cat $SIM_DIR/hv_24x7/calls) -le \$((calls + 1)) ]; do sleep 0.05; done
END

echo 100 >/sys/module/fwpmu_core/parameters/checkpoint_ms
log_mark
is "$(perf_counts -e $EVENT -- sh -c "fwpmu sim add $EVENT 1000; sh /tmp/checkpoint
	echo lower >$SIM_DIR/hv_24x7/migrate; sh /tmp/checkpoint
	fwpmu sim add $EVENT 500")" 1500 "a run without -I outlives a migration"
has "$(log_text)" "hv_24x7: counters were reset: 1 event lost up to" "which is logged"
echo 0 >/sys/module/fwpmu_core/parameters/checkpoint_ms

own=hv_24x7/domain=3,offset=8,lpar=0xffff/
is "$(perf_counts -e $own -- sh -c "fwpmu sim add $own 1000
	echo 1 >$SIM_DIR/hv_24x7/reconfigure
	fwpmu sim add $own 500")" 1500 "new configuration ids cost nothing"
is "$(cat $PMU_DIR/hv_24x7/fwpmu/resets)" 1 "and are no reset"

live=hv_24x7/domain=3,offset=8,lpar=1/
must perf stat -x';' -o /tmp/ticks -I 100 -e "{$live,hv_24x7/domain=3,offset=8,lpar=3/}" -- sh -c "
	echo 3 >$SIM_DIR/hv_24x7/stop
	sleep 0.6; fwpmu sim add $live 777; sleep 0.2"
is "$(awk -F';' '{ sum += $2; lost += /not counted/ } END { print sum, lost }' /tmp/ticks)" "777 0" \
	"a group stays in view when one of its partitions stops"

paranoid=$(cat /proc/sys/kernel/perf_event_paranoid)
echo 2 >/proc/sys/kernel/perf_event_paranoid
echo 0 >$SIM_DIR/hv_24x7/privileged
has "$(perf stat -C 0 -e $EVENT true 2>&1)" "Access to performance monitoring" \
	"with collection off, perf says that access is denied"
echo 1 >$SIM_DIR/hv_24x7/privileged
echo "$paranoid" >/proc/sys/kernel/perf_event_paranoid

if [ ! -e /data/power8.catalog ]; then
	skip "no power8.catalog" "POWER8's events by name"
	done_testing
fi

must rmmod fwpmu_hv_24x7
must cp /data/power8.catalog $SIM_DIR/hv_24x7/catalog
must modprobe fwpmu_hv_24x7

events=
for file in "$PMU_DIR"/hv_24x7/events/*; do
	events=$events,hv_24x7/${file##*/},domain=2,core=0/
done
calls=$(cat $SIM_DIR/hv_24x7/calls)
counts=$(perf_counts -e "${events#,}" fwpmu sim add hv_24x7/domain=2,offset=0x358/ 5)
calls=$(($(cat $SIM_DIR/hv_24x7/calls) - calls))

is "$(echo "$counts" | tr ' ' '\n' | grep -cx 0)" 252 "252 of POWER8's events stand still"
ok "and HPM_TLBIE counts by name" grep -q '^5,,"\?hv_24x7/HPM_TLBIE' /tmp/perf.csv
diag "$calls hypercalls"
at_most "$calls" 600 "from open to close in at most 600 hypercalls"
done_testing
