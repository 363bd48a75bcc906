#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: ppc64le
# Unmodified perf's metrics on the simulated Power machines.
# shellcheck source=tests/guest/lib/machines.sh
. /tests/lib/machines.sh

NEST=' .*PM_(PB|PAU|MCS|PCI|.LINK)'

restart --machine power9
metrics_agree power9 4 '^(Memory_.._BW_Chip|PowerBUS_Frequency|CPM_CS_32MHZ_CYC) ' chip=0
restart --machine powernv9
metrics_agree powernv9 6 '^(mcs|powerbus_freq|Memory-bandwidth)' ''
restart --machine power10
metrics_agree power10 70 "$NEST" chip=0

restart --machine power11
is "$(perf_cpuid)" 0x00820200 "Power11 has its own processor version"
is "$(perf_metrics | grep -cE "$NEST")" 70 "for which perf has Power10's metrics"

must fwpmu sim stop
done_testing
