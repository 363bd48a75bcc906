#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# hv_24x7 under Debian's own perf.
# shellcheck source=tests/guest/lib/guest.sh
. /tests/lib/guest.sh

EVENT=hv_24x7/domain=2,offset=8/

must modprobe fwpmu_sim frozen=1
must modprobe fwpmu_hv_24x7
is "$(perf_counts -e $EVENT fwpmu sim add $EVENT 42)" 42 "a raw event, as typed"
is "$(perf_counts -a -e hv_24x7/domain=2,offset=8,starting_index=3,lpar=0xffff/ \
	fwpmu sim add hv_24x7/domain=2,offset=8,core=3/ 7)" 7 "with -a, and in the words of 2014"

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
