#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Unmodified perf counts exactly through all that can befall a partition, under every quirk.

# shellcheck source=tests/guest/lib/totals.sh
. /tests/lib/totals.sh

events="hv_gpci/$USED,sibling_part_id=2/,hv_gpci/$USED,sibling_part_id=3/"
events="$events,hv_gpci/$WAIT,partition_id=90/,hv_gpci/$WAIT,partition_id=100/"

# perf reads only at the end, so checkpoints do it.  Two of their rounds take no more calls than this.
# shellcheck disable=SC2317 # perf's command calls it
checkpoint() {
	until=$(($(cat "$totals/calls") + 6))
	while [ "$(cat "$totals/calls")" -lt "$until" ]; do usleep 5000; done
}

if [ "${1:-}" = live ]; then
	live_through checkpoint
	echo 2 "$2" >$totals/fail
	exit
fi

must modprobe fwpmu_sim frozen=1
must modprobe fwpmu_hv_gpci
echo 1 >/sys/module/fwpmu_core/parameters/checkpoint_ms
echo 100 >$machine/partitions

grouped=
for quirk in $(healthy_quirks); do
	echo "$quirk" >$totals/quirks
	if [ "$grouped" ]; then
		got=$(perf_counts -a -e "{$events}" sh "$0" live -4) grouped=
	else
		got=$(perf_counts -a -e "$events" sh "$0" live 1) grouped=yes
	fi
	is "$got" "$RIGHT" "$quirk"
done

for quirk in bad-count bad-size bad-label; do
	echo none >$totals/quirks
	# shellcheck disable=SC2016 # for the inner shell
	is "$(perf_counts -a -e "$events" sh -c '. /tests/lib/totals.sh
		echo $0 >$totals/quirks; rise 1; usleep 100000; echo none >$totals/quirks' $quirk)" \
		"2 3 4 5" "$quirk, for a while"
done

echo 3 >$machine/delete
is "$(perf stat -a -x, -e "$events" true 2>&1 | cut -d, -f1 | xargs)" "0 <not supported> 0 0" \
	"an absent partition is left out"
done_testing
