#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# lab: --module tests/guest/data/release-7c7f950/driver
# A driver that uses what the headers of release 7c7f950 added still builds and works.

# shellcheck source=tests/guest/lib/guest.sh
. /tests/lib/guest.sh

period=/sys/module/fwpmu_core/parameters/checkpoint_ms
resets=$PMU_DIR/added_own/fwpmu/resets

must modprobe fwpmu_core checkpoint_ms=0
ok "it loads" insmod released_7c7f950.ko
is "$(perf_counts -e added_counter/event=0/ true)" 5 "it counts"

perf_counts -e added_counter/event=3/ cp $PMU_DIR/added_counter/fwpmu/unanswered_at /tmp/place >/dev/null
is "$(cat /tmp/place)" "drawer 3" "its name for a place that gives no answer is used"

echo 10 >$period
# The CPU is kept busy, since an idle one puts its checkpoint off.
taskset 1 perf stat -o /dev/null -C 0 -e added_own/event=0/ \
	timeout 60 sh -c "while grep -qx 0 $resets; do :; done"
at_most 1 "$(cat $resets)" "the checkpoint that it asks for comes, and its loss is a reset"
ok "it unloads" rmmod released_7c7f950

done_testing
