#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# fwpmu status, on machines that the lab cannot boot.
. tests/host/lib/mock_machine.sh

tree=$PROCFS_PATH/device-tree

causes() {
	run status --json | json '*(p.get("cause", "-") for p in j["pmus"])'
}

is "$(causes)" "no-facility no-facility no-facility no-facility" "a laptop has no facility"
has "$(flat status)" "run 'fwpmu sim start'" "and is pointed to the simulator"

put "$tree/rtas/ibm,hypertas-functions" hcall-pft
put "$tree/model" "IBM pSeries (emulated by qemu)"
is "$(causes)" "not-loaded no-facility no-facility no-facility" "QEMU may have kvm-hv alone"
put "$tree/model" IBM,9105-22A
is "$(causes)" "not-loaded not-loaded no-facility no-facility" "PowerVM may have 24x7 too"
has "$(flat status)" "Next: run 'modprobe fwpmu_hv_24x7'" "the next step is the driver"

put "$SYSFS_PATH/kernel/fwpmu/fwpmu_kvm_hv" "the hypervisor has no nested KVM API v2"
put "$SYSFS_PATH/kernel/fwpmu/fwpmu_hv_24x7" "$(printf 'bad \033[2J catalog')"
has "$(flat status)" "KVM Capable on the HMC" "a partition without nested KVM"
has "$(flat status)" "did not load: bad ?[2J catalog" "a failed load, with its text cleaned"

pmu_24x7 hv_24x7 9
put "$SYSFS_PATH/kernel/fwpmu/fwpmu_hv_24x7" "the PMU name hv_24x7 is taken: use prefix=fw_"
has "$(flat status)" "hv_24x7 in-tree hardware 2 - - - - -" "an in-tree PMU has no accounts"
has "$(flat status)" "hv_24x7 is taken Next: use prefix=fw_" "a name that is taken has a way out"
is "$(causes)" "no-facility name-taken no-facility no-facility" "and a cause of its own"

put "$SYSFS_PATH/devices/hv_gpci/interface/collect_privileged" 0
has "$(flat status)" "allow_perf_collection=1" "collection is off, as hv_gpci tells"

new_machine
pmu_24x7 fw_hv_24x7 10 hardware
put "$PMUS/fw_hv_24x7/fwpmu/calls" 1234
put "$PMUS/fw_hv_24x7/fwpmu/failures" 5
put "$PMUS/fw_hv_24x7/fwpmu/last_error" "status -1"
has "$(flat status)" "fw_hv_24x7 fwpmu hardware 2 1234 5 0 0 never" "our PMU has its accounts"
has "$(flat status)" "Last error: status -1" "and its last error"
is "$(run status --json | json '*map(j["pmus"][1].get, ("family", "calls", "last_read"))')" \
	"hv_24x7 1234 None" "in JSON too"

new_machine
put "$tree/ibm,opal/compatible" ibm,opal-v3
has "$(flat status)" "firmware put no IMC catalog" "PowerNV without a catalog"
put "$tree/imc-counters/compatible" ibm,opal-in-memory-counters
has "$(flat status)" "run 'modprobe fwpmu_imc'" "PowerNV with one"
for unit in mcs01 mcs23; do
	pmu nest_${unit}_imc 11
	pmu fw_nest_${unit}_imc 12 hardware
	event fw_nest_${unit}_imc READS event=8 256
	put "$PMUS/fw_nest_${unit}_imc/fwpmu/calls" 3
done
has "$(flat status)" "fw_nest_* (2 PMUs) fwpmu hardware 2 6 0 0 0 never nest_* (2 PMUs) in-tree" \
	"nest PMUs share a line for each driver"

new_machine
put "$PROCFS_PATH/sysinfo" "Type: 8561" "VM00 Control Program: z/VM    7.3.0"
has "$(flat status)" "run Linux in an LPAR" "a guest of z/VM"
put "$PROCFS_PATH/service_levels" "CPU-MF: Counter facility: version=3.6 authorization=002f"
pmu cpum_cf 8
is "$(causes)" "no-facility no-facility no-facility -" "an LPAR with every set"
put "$PROCFS_PATH/service_levels" "CPU-MF: Counter facility: version=3.6 authorization=0026"
has "$(flat status)" "not authorized: crypto, extended Next: authorize them on the HMC" \
	"an LPAR with some"
put "$PROCFS_PATH/service_levels" "CPU-MF: Counter facility: version=1.3 authorization=000f"
is "$(causes)" "no-facility no-facility no-facility -" "a set that is not installed is not missed"

mkdir "$SYSFS_PATH/module/fwpmu_sim"
has "$(flat status)" "The simulator is running" "the simulator is never a secret"

done_testing
