#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: ppc64le
# perf's own POWER9 metrics find our events and the topology.
# shellcheck source=tests/guest/lib/guest.sh
. /tests/lib/guest.sh

must modprobe fwpmu_sim frozen=1
must modprobe fwpmu_hv_24x7

# The metric takes 0.016 MB for a count: 160 MB on chip 0 and 320 MB on chip 1.
cat >/tmp/traffic <<'END'
for chip in 0 1; do
	count=0
	for port in 01_128B_RD_DISP_PORT01 01_128B_RD_DISP_PORT23 \
		    23_128B_RD_DISP_PORT01 23_128B_RD_DISP_PORT23; do
		count=$((count + 1000 * (chip + 1)))
		fwpmu sim add "hv_24x7/PM_MCS$port,chip=$chip/" $count
	done
done
END
must perf stat -a -o /tmp/metric -M Memory_RD_BW_Chip sh /tmp/traffic
diag "$(grep Memory_RD_BW_Chip /tmp/metric | tr -s ' ')"
is "$(sed -n 's/.*# *\([0-9.]*\) MB *Memory_RD_BW_Chip.*/\1/p' /tmp/metric | sort | xargs)" \
	"160.0 320.0" "Memory_RD_BW_Chip is right for both chips"
done_testing
