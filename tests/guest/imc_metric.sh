#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: ppc64le
# perf's own POWER9 metric of memory bandwidth, on the simulator's two chips.

# shellcheck source=tests/guest/lib/guest.sh
. /tests/lib/guest.sh

must modprobe fwpmu_sim frozen=1
must modprobe fwpmu_imc

# 100,000 * (1 + ... + 8) counts on chip 0 and twice that on chip 8
step=0
for code in 0x50 0x58 0x70 0x78 0xd0 0xd8 0xf0 0xf8; do
	step=$((step + 100000))
	echo "echo add $code 0 0 $step >$SIM_DIR/imc/counter"
	echo "echo add $code 0 1 $((2 * step)) >$SIM_DIR/imc/counter"
done >/tmp/traffic

# The metric takes each count for 6.1e-5 MB, and leaves the event's scale out.
output=$(perf stat -a -A -M Memory-bandwidth-MCS sh /tmp/traffic 2>&1)
has "$(echo "$output" | grep CPU0)" " 219.6 MB  Memory-bandwidth-MCS" "the traffic of chip 0"
has "$(echo "$output" | grep CPU1)" " 439.2 MB  Memory-bandwidth-MCS" "the traffic of chip 8"

done_testing
