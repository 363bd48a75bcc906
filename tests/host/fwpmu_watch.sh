#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# fwpmu watch on scripted counters: its formulas, and the ways of the in-tree drivers.
. tests/host/lib/mock_perf.sh

# values METRIC ARGUMENT...: ID=VALUE or ID=GAP for each row of that metric
values() {
	metric=$1
	shift
	run watch -i 0.01 --csv "$@" |
		awk -F, -v m="$metric" '$5 == m { print $4 "=" $6 $9 } /^status/' | xargs
}

rules
refuses "a laptop" 1 "nothing to watch" watch

pmu_24x7 hv_24x7 9
for mc in 0 1 2 3; do
	event hv_24x7 PM_MCS_128B_RD_DATA_BLOCKS_MC${mc}_CHAN01 "domain=1,offset=0x1${mc}0,chip=?,lpar=0x0"
	event hv_24x7 PM_MCS_64B_WR_DATA_BLOCKS_MC${mc}_CHAN01 "domain=1,offset=0x2${mc}0,chip=?,lpar=0x0"
done
rules '9 1?000000001 *: 5 1005' '9 1?000010001 *: 0 2000' '9 2?0000?0001 *: 0 100' \
	'9 1800030002 *: 0 900' '9 2000030002 *: 0 0' '9 18* *: 0 3000' '9 20* *: 0 2000'
is "$(values memory_read -n 1)" "0=2097.152 1=4194.304" "Power10's reads, on both chips of one socket"
is "$(values memory_write -n 1)" "0=104.8576 1=104.8576" "and its writes"
is "$(values cpi -n 1)" "0=1.5 1=1.5 2=1.5 3=" "cycles per instruction, where there are any"
is "$(run watch -i 0.01 -n 1 --json | json '*j["readings"][0].values()')" \
	"hv_24x7 chip 0 memory_read 2097.152 MB/s 1.0 None" "the same in JSON"
before=$(date +%s)
time=$(TZ=EST5 run watch -i 0.01 -n 1 --csv | sed -n '2s/,.*//p')
time=$(date -d "$time" +%s)
ok "rows have the time, in UTC" test $((before <= time && time <= $(date +%s))) = 1
table=$(flat watch -i 0.01 -n 1)
has "$table" "0 5000 chip 0 2097.2 104.9 2202.0 ###########............. chip 1" "the table has bars"
is "$(printf %s "$table" | tr -d ' -~')" "" "and sends a pipe no control bytes"

rules '9 1?000000001 *: 0 1000 500 1500 0x7000000000000000 0x70000000000003e8' '9 *: 0'
is "$(values memory_read -n 5 | sed 's/ 1=0//g')" "0=2097.152 0=reset 0=2097.152 0=reset 0=2097.152" \
	"a count that falls, or leaps, is a reset"
rules '9 1?000000001 *: 0 EIO 2000 3000' '9 *: 0'
is "$(values memory_read -n 3)" "0=outage 1=outage 0=outage 1=outage 0=2097.152 1=0" \
	"a failed read spoils the intervals on both sides"
has "$(flat watch -i 0.01 -n 1)" "chip 0 - - - gap: outage" "a gap in the table"
is "$(run watch -i 0.01 -n 1 --json | json '*map(j["readings"][0].get, ("value", "gap"))')" \
	"None outage" "a gap in JSON"

# lpar_rules LINE...: those, and then partition 2 with two virtual CPUs, ours, and the chips
lpar_rules() {
	rules "$@" '9 18000[01]000[3-6] 2 *: 0 100' '9 20000[01]000[3-6] 2 *: 0 50' '9 * ffff *: 0' \
		'9 *0001 0 0 *: 0'
}

lpar_rules '9 *0000000[3-6] 14 *: 0 EIO'
is "$(values cycles -n 1 --by lpar)" "2=800 20=outage" \
	"a partition is its virtual CPUs in four domains, and fails alone"
is "$(values cpi -n 1 --lpar 2)" "2=2" "partitions can be named"

lpar_rules '9 1800010003 2 *: FAIL x2'
is "$(values cycles -n 1 --by lpar)" "2=800" "a failed trial read loses no virtual CPU"
lpar_rules '9 1800000003 2 *: FAIL x2'
is "$(values cycles -n 1 --by lpar)" "2=800" "nor a partition"
lpar_rules '9 1800010003 2 *: FAIL x6' '9 * ffff *: FAIL x12'
is "$(values cycles -n 1 --lpar 2)" "2=800" "nor does an outage, which our own partition shows"
lpar_rules '9 2000010005 2 *: FAIL x2'
is "$(values cycles -n 1 --lpar 2)" "2=800" "the events themselves get more tries too"
lpar_rules '9 1800010003 2 *: FAIL' '9 * ffff *: FAIL'
is "$(run watch -i 0.01 -n 1 --by lpar | grep -c 'firmware does not answer')" 1 \
	"an outage that lasts is reported, once"
lpar_rules '9 1800010003 2 *: ETIMEDOUT'
refuses "another error is no absent virtual CPU" 1 "for lpar 2: Connection timed out" \
	watch -i 0.01 -n 1 --by lpar
lpar_rules '9 * 3 *: ETIMEDOUT'
has "$(run watch -i 0.01 -n 1 --by lpar)" "leaving out lpar 3: Connection timed out" \
	"and no absent partition"
rules '9 *00010001 *: FAIL x2' '9 *00020002 *: FAIL x2' '9 *00030002 *: FAIL' '9 *: 0 1'
is "$(values memory_write -n 1) $(values cycles -n 1)" "0=1.048576 1=1.048576 0=1 1=1 2=1" \
	"chips and cores are left out only if they stay away"

ln -sf "$work/cpumask" "$PMUS/hv_24x7/cpumask"
put "$work/cpumask" 0
rules '9 * 0 0 *: 0 1000 OFFLINE' '9 * 0 1 *: 7 2007' '9 *: 0'
is "$(values memory_read -n 3 | sed 's/ 1=[^ ]*//g')" "0=2097.152 0=outage 0=4194.304" \
	"events whose CPU goes offline are opened on the PMU's new one"
put "$work/cpumask" 0

rules '1 *: 0' '9 *0000000[3-6] ffff *: 0 10' '9 * ffff *: FAIL' '9 *: EACCES'
refuses "collection is switched off" 1 "switched off on the HMC" watch
is "$(values cycles -n 1 --by lpar)" "self=40" "which leaves one's own partition"
rules '*: EACCES'
refuses "no privilege" 1 "run as root" watch

new_machine
pmu_24x7 hv_24x7 9
pmu_24x7 fw_hv_24x7 10 hardware
for name in hv_24x7 fw_hv_24x7; do
	event $name PM_MCS23_128B_RD_DISP_PORT01 'domain=1,offset=0x100,chip=?,lpar=0x0'
done
rules '9 *: 0 1000' '10 *: 0 2000'
is "$(values memory_read -n 1)" "0=32.768 1=32.768" "POWER9's reads, through our driver if it is there"
is "$(values memory_read -n 1 --pmu hv_24x7)" "0=16.384 1=16.384" "unless the other is named"
refuses "a mistyped PMU" 1 "did you mean fw_hv_24x7?" watch --pmu fw_hv_24x8

new_machine
for unit in 01 23; do
	pmu nest_mcs${unit}_imc 1$unit
	put "$PMUS/nest_mcs${unit}_imc/cpumask" 0,4
	event nest_mcs${unit}_imc PM_MCS${unit}_128B_RD_DISP_PORT01 event=0xd0 256
done
pmu core_imc 20
put "$PMUS/core_imc/cpumask" 4
event core_imc CPM_NON_IDLE_PCYC event=8 512
event core_imc CPM_NON_IDLE_INST event=16 512
put "$SYSFS_PATH/devices/system/cpu/cpu4/topology/physical_package_id" 8
put "$SYSFS_PATH/devices/system/cpu/cpu4/topology/core_id" 2048
rules '1?? d0 0 4 *: 0 1000000' '1?? *: 7' '20 8 *: 0 3' '20 10 *: 0 2'
is "$(values memory_read -n 1)" "0=outage 8=32768" "nest units add up; a silent engine is an outage"
is "$(values cycles -n 1)" "2048=1536" "PowerNV's cycles come from core_imc"

new_machine
pmu nest_mcs01_imc 11 hardware
put "$PMUS/nest_mcs01_imc/cpumask" 0
event nest_mcs01_imc PM_MCS01_128B_RD_DISP_PORT01 event=0xd0 256
put "$SYSFS_PATH/devices/system/cpu/cpu0/topology/physical_package_id" 0
ln -sf "$work/failures" "$PMUS/nest_mcs01_imc/fwpmu/failures"
# nest_reads SCRIPT
nest_reads() {
	put "$work/failures" 0
	rules "11 *: $1"
	values memory_read -n 1
}
is "$(nest_reads '0 1000000! 2000000')" 0=16384 "another chip's failure during a read is no gap"
is "$(nest_reads '0 1000000! EIO')" 0=outage "an engine that stops within the interval is one"
is "$(nest_reads '0 1000000! 2000000!')" 0=outage "also if it posts once more as it stops"

new_machine
pmu_kvm_hv kvm-hv 8
rules '8 0 *: 100 130' '8 1 *: 400' '8 *: 0'
is "$(values pool_used -n 2)" "heap=100 pagetable=0 heap=100 pagetable=0" \
	"the in-tree kvm-hv is opened afresh, since it adds up rises"
has "$(flat watch -i 0.01 -n 1)" "heap 100 B 400 B 25.0% ######.................. pagetable 0 B 0 B -" \
	"pools against their limits"
is "$(run watch -i 0.01 -n 2 --csv | cut -d, -f8 | sort -u | xargs)" "1.000000000 seconds" \
	"the interval is not the age of the fresh events"
rules '8 0 *: 100 130 x2' '8 0 *: FAIL x1' '8 0 *: 70' '8 *: 0'
is "$(values pool_used -n 2)" "heap=outage pagetable=outage heap=70 pagetable=0" \
	"without fresh events there is no level"

new_machine
pmu_kvm_hv kvm-hv 8 hardware
ln -s "$work/cpumask" "$PMUS/kvm-hv/cpumask"
put "$work/cpumask" 0
rules '8 0 0 0 *: 100 OFFLINE' '8 0 0 1 *: 40 70' '8 *: 0'
is "$(values pool_used -n 2)" "heap=outage pagetable=outage heap=70 pagetable=0" \
	"an interval that perf did not time to its end is a gap for levels too"

new_machine
pmu cpum_cf 7 hardware
event cpum_cf CPU_CYCLES event=0
event cpum_cf INSTRUCTIONS event=1
# The trial and the event, then two intervals without the CPU
rules '7 0 0 0 *: 0 10 OFFLINE x2' '7 0 0 0 *: FAIL x2' '7 0 0 0 *: 5 35' '7 *: 0 1 2 3 4 5'
is "$(values cycles -n 5)" "0=10 1=1 0=outage 1=1 0=outage 1=1 0=outage 1=1 0=30 1=1" \
	"a CPU's own counters are an outage until it returns"

done_testing
