#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# fwpmu selftest has to notice drivers that are wrong, which only a script can be.
. tests/host/lib/mock_perf.sh

report() {
	flat selftest -i 0.01
}

rules
refuses "a laptop" 1 "nothing to test" selftest

pmu_24x7 hv_24x7 9
pmu_24x7 fw_hv_24x7 10 hardware
rules '*: 5'
has "$(report)" "fw_hv_24x7 6 6 6 0 ok hv_24x7 6 6 0 0 ok" "two drivers that agree"
has "$(report)" "2 passed, 0 failed, 0 skipped" "pass"
has "$(report | sed 's/[0-9.]* us/T/g')" \
	"fw_hv_24x7 narrow read: 1 counter in T and 0 calls wide read: 6 counters in T and 0 calls hv_24x7 narrow read: 1 counter in T wide" \
	"each driver's reads are timed"
put "$PMUS/fw_hv_24x7/firmware/rectangles" "offsets indexes"
put "$PMUS/fw_hv_24x7/firmware/odd_fields" ""
has "$(report)" "rectangles: answered over offsets indexes result fields: all held" "good firmware"
put "$PMUS/fw_hv_24x7/firmware/rectangles" off
put "$PMUS/fw_hv_24x7/firmware/odd_fields" "index complete"
has "$(report)" "not answered, or switched off by rectangles=N result fields: these did not hold what we expect: index complete" \
	"and other firmware"

rules '10 2000010002 * group: 6' '*: 5'
has "$(report)" "FAILED CPM_INST,domain=2,core=1 on CPU 0: batched 6, but alone 5 to 5" \
	"a wrong batch is named"
has "$(report)" "1 passed, 1 failed, 0 skipped status 1" "and fails the test"

rules '9 1800000003 *: 4' '*: 5'
has "$(report)" "lpar=0xffff on CPU 0: in-tree 4, but alone 5 to 5" "so does a difference of the drivers"
rules '10 * group: EIO' '*: 5'
has "$(report)" "cannot read a group of fw_hv_24x7" "and a read that fails"
rules '9 *: 5'
has "$(report)" "cannot open CPM_INST,domain=2,core=0" "and an open"

rules '*: 0'
has "$(report)" "6 0 6 0 ok, but all read 0" "counters that stand still prove little"
rules '* *0002 *: EACCES' '*: 5'
has "$(report)" "fw_hv_24x7 2 2 2 4 ok" "what the HMC keeps from us is no failure"
rules '*: EACCES'
refuses "no privilege" 1 "run as root" selftest

rules '*: 5'
event hv_24x7 CPM_INST 'domain=?,offset=0x28,core=?,lpar=0x0'
event hv_24x7 CPM_MORE 'domain=?,offset=0x30,core=?,lpar=0x0'
has "$(report)" "the in-tree driver gives it another code" "event codes are compared"
has "$(report)" "CPM_MORE: only the in-tree driver has it" "and so are names"

new_machine
pmu nest_mcs01_imc 11
put "$PMUS/nest_mcs01_imc/cpumask" 0,4
event nest_mcs01_imc READS event=8
event nest_mcs01_imc WRITES event=16
rules '11 * 0 0 *: ETIMEDOUT' '*: 5'
has "$(report)" "2 2 0 0 FAILED cannot open READS on CPU 0: Connection timed out PMU" \
	"a chip that does not answer is asked once, and the other is tested"

done_testing
