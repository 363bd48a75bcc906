#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: ppc64le
# lab: --machine powernv --module imc_window --append numa=off
# The real back end of nest IMC, on a PowerNV machine that skiboot has booted.
# NUMA is off, so that chips cannot be mistaken for nodes.

# shellcheck source=tests/guest/lib/guest.sh
. /tests/lib/guest.sh

word="sh /tests/lib/imc_window.sh"
window=0x180000
status=0x1bfc00
reads=nest_mcs01_imc/PM_MCS01_128B_RD_DISP_PORT01/
pmu=$PMU_DIR/nest_mcs01_imc

log_mark
ok "the driver loads" modprobe fwpmu_imc
ok "without the simulator" test ! -e /sys/module/fwpmu_sim
is "$(cat $pmu/fwpmu/backend)" hardware "its back end is the real one"
is "$(cd $PMU_DIR && echo nest*)" \
	"nest_mcs01_imc nest_mcs23_imc nest_old nest_outside_imc nest_powerbus0_imc" \
	"it finds the nest units of the boot tree"
has "$(log_text)" "stray@0: skipped: chip 0 has no firmware memory" \
	"it refuses a window in Linux's own memory"
is "$(cat $pmu/cpumask) $(cat $pmu/chips/0) $(cat $pmu/chips/1)" "0-1 0 1" \
	"each chip has its CPU, though there is one node"

fails "with no microcode an event is refused" "timed out" perf stat -e $reads true
has "$(cat $pmu/fwpmu/last_error)" "the microcode is initialising" "and the cause is kept"

must insmod imc_window.ko

$word ram0 $((window + 0xd0)) 1000
$word ram1 $((window + 0xd0)) 0xfffffffffffffffe
perf stat -a -A -x, -o /tmp/csv -e nest_mcs01_imc/event=0xd0/ sh -c "
	$word ram0 $((window + 0xd0)) 1234567890124456
	$word ram1 $((window + 0xd0)) 5
	($word ram0 $status; $word ram1 $status) >/tmp/status"
is "$(awk -F, '/^CPU/ { print $2 }' /tmp/csv | xargs)" "1234567890123456 7" \
	"perf reports what was written on each chip, across a wrap too"
is "$(xargs </tmp/status)" "1 1" "the engines ran meanwhile"
is "$($word ram0 $status) $($word ram1 $status)" "2 2" "and are paused again"

is "$(perf_counts -e nest_old/OLD_READS/ -e nest_outside_imc/OUTSIDE_CYC/ sh -c "
	$word ram1 $((0x320000 + 0x40)) 11
	$word homer1 $((window + 0x78)) 13")" "11 13" \
	"the 2016 binding counts, and so does a window outside RAM"

# 8 events on 2 chips: 100,000 * (1 + ... + 16) counts of 6.1e-5 MB
step=0
: >/tmp/traffic
for area in ram0 ram1; do
	for code in 0x50 0x58 0x70 0x78 0xd0 0xd8 0xf0 0xf8; do
		step=$((step + 100000))
		$word $area $((window + code)) 0
		echo "$word $area $((window + code)) $step" >>/tmp/traffic
	done
done
has "$(perf stat -a -M Memory-bandwidth-MCS sh /tmp/traffic 2>&1)" \
	" 829.6 MB  Memory-bandwidth-MCS" "perf's own metric adds up both chips"

ok "the driver unloads" rmmod fwpmu_imc

done_testing
