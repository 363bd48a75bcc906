# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh disable=SC2034
# One life of a partition's totals, for any tool that counts them.

# shellcheck source=tests/guest/lib/guest.sh
. /tests/lib/guest.sh

USED=entitled_capped_uncapped_donated_idle_timebase_by_partition_consumed_capped_cycles
WAIT=partition_hypervisor_queuing_times_time_waiting_for_phys_processor
machine=$SIM_DIR/hv_24x7
totals=$SIM_DIR/hv_gpci
# What live_through leaves in USED of partitions 2 and 3, and in WAIT of 90 and of the last
RIGHT="22222222 33000333 44444444 55000555"

# The quirks that leave firmware in working order
healthy_quirks() {
	echo none
	tr -d '[]' <$totals/quirks | grep -v '^bad-'
}

# rise AMOUNT [SOME]: with SOME, only the partitions that stay
rise() {
	echo "add 0x200000020 0x1000000000 0 $((2 * $1))" >$totals/counter
	echo "add 0x5a000000e0 0x1800000000 0 $((4 * $1))" >$totals/counter
	[ -n "${2:-}" ] && return
	echo "add 0x300000020 0x1000000000 0 $((3 * $1))" >$totals/counter
	echo "add 0x64000000e0 0x1800000000 0 $((5 * $1))" >$totals/counter
}

# live_through LOOK: on 100 partitions.  LOOK makes the tool read.
live_through() {
	rise 1
	echo 2 >$totals/fail
	$1
	rise 10
	echo 3 -4 >$totals/fail
	$1
	echo 0 >$totals/fail
	echo 0 >$machine/privileged
	rise 100
	$1
	echo 1 >$machine/privileged
	$1
	echo 3 >$machine/stop
	echo 100 >$machine/delete
	rise 1000 some
	$1
	rise 10000 some
	echo 3,100 >$machine/start
	rise 100000 some
	$1
	echo higher >$machine/migrate
	$1
	rise 1000000
	$1
	echo lower >$machine/migrate
	$1
	rise 10000000
}
