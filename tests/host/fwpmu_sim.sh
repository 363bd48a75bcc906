#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# fwpmu sim: what it loads, what it writes to the simulator, and what it refuses.
. tests/host/lib/mock_machine.sh

modules() {
	ls "$SYSFS_PATH/module"
}

log() {
	sed 's/fwpmu_//' "$work/modules.log" | paste -sd,
	: >"$work/modules.log"
}

refuses "steering needs the simulator" 1 "fwpmu sim start" sim calls imc
is "$(run sim stop)" "fwpmu: the simulator is not running" "stopping it twice is no failure"

is "$(run sim start --frozen --cores 0x10 --prefix fw_)" "" "start is quiet"
is "$(log)" "modprobe sim frozen=1 cores=16,modprobe kvm_hv prefix=fw_,modprobe hv_24x7 prefix=fw_,\
modprobe hv_gpci prefix=fw_,modprobe imc prefix=fw_,modprobe cpum_cf" "and passes its options on"
refuses "a second start" 1 "already running" sim start

pmu_kvm_hv fw_kvm-hv 8 simulator
pmu_24x7 fw_hv_24x7 9 simulator
pmu fw_nest_mcs01_imc 10 simulator
pmu fw_nest_mcs23_imc 11 simulator
pmu cpum_cf 12 simulator
event fw_nest_mcs01_imc READS event=0xd0 256
event fw_nest_mcs23_imc READS event=0x50 256
event cpum_cf CPU_CYCLES event=0x0000
put "$PMUS/cpum_cf/format/split" config1:0-1,8-9

# writes MODEL/FILE LINE ARGUMENT...
writes() {
	file=$1 line=$2
	shift 2
	is "$(run sim "$@")$(cat "$SIM/$file")" "$line" "sim $*"
}

writes kvm-hv/counter "set 0x2 0 0 4096" set fw_kvm-hv/host_pagetable/ 0x1000
writes hv_24x7/counter "add 0x800030002 0 0 18446744073709551615" \
	add fw_hv_24x7/domain=2,offset=8,core=3/ 18446744073709551615
writes hv_24x7/counter "add 0x2000010003 0xffff 0 10" \
	add 'fw_hv_24x7/core=1, cpm_inst, domain=3, lpar=0xffff, name=x/' 010
writes imc/counter "add 0x50 0 1 7" add fw_nest_mcs23_imc/READS/ 7 --cpu 1
writes cpum_cf/counter "set 0 0 0 1" set cpu_cycles 1
writes cpum_cf/counter "set 0x21 0x201 0 1" set cpum_cf/config=33,split=9/ 1
writes hv_24x7/fail "3 -4" fail fw_hv_24x7 3 -4
writes imc/fail "1 0" fail fw_nest_mcs01_imc 1
put "$SIM/kvm-hv/calls" 42
is "$(run sim calls kvm-hv)" 42 "sim calls"

# mistyped EVENT TEXT
mistyped() {
	refuses "$1" 1 "$2" sim add "$1" 1
}

mistyped fw_kvm-hv/host_hepa/ "no event 'host_hepa' (did you mean host_heap?)"
mistyped kvm-hv/host_heap/ "no PMU 'kvm-hv' (did you mean fw_kvm-hv?)"
mistyped cpu/cycles/ "no firmware PMU 'cpu'"
mistyped fw_hv_24x7/domian=2/ "no term 'domian' (did you mean domain?)"
mistyped fw_hv_24x7/CPM_INST,domain=2/ "needs a value for core"
mistyped 'fw_hv_24x7/CPM_INST,domain=2,core=?/' "core needs a number, not '?'"
mistyped fw_hv_24x7/lpar=0xffffffff/ "too big: the most is 0xffff"
mistyped fw_kvm-hv/host_heap "closing '/' is missing"
mistyped fw_kvm-hv/host_heap/u "unexpected 'u'"
mistyped fw_kvm-hv// "nothing between the slashes"
mistyped fw_kvm-hv/host_heap,host_heap_max/ "one at a time"
mistyped fw_nest_mcs01_imc/READS.scale/ "no event"
mistyped READS "both fw_nest_mcs01_imc and fw_nest_mcs23_imc"
refuses "a negative value" 2 "not '-1'" sim add cpu_cycles -1
refuses "a value past 64 bits" 2 "whole number" sim add cpu_cycles 18446744073709551616
refuses "a mistyped PMU" 1 "did you mean kvm-hv?" sim calls kvm_hv
refuses "a code that is no number" 2 "not 'busy'" sim fail imc 1 busy

put "$SYSFS_PATH/module/fwpmu_kvm_hv/refcnt" 1
put "$PROCFS_PATH/77/comm" pmdaperfevent
mkdir "$PROCFS_PATH/77/fd"
ln -s 'anon_inode:[perf_event]' "$PROCFS_PATH/77/fd/3"
refuses "stop names who is counting" 1 "pmdaperfevent (pid 77)" sim stop
is "$(log)" "" "and unloads nothing"
put "$SYSFS_PATH/module/fwpmu_kvm_hv/refcnt" 0
put "$PMUS/cpum_cf/fwpmu/backend" hardware
refuses "hardware cannot be steered" 1 "runs on hardware" sim add cpu_cycles 1
is "$(run sim stop)$(modules | xargs)" "fwpmu_core fwpmu_cpum_cf" "nor is it stopped"
rm -r "${PMUS:?}"/fw_*
refuses "nor replaced" 1 "rmmod fwpmu_cpum_cf" sim start

new_machine
put "$work/refuse/fwpmu_imc" "the tree has no units"
refuses "a failed start gives the driver's reason" 1 "fwpmu_imc: the tree has no units" sim start
is "$(modules)" "" "and leaves nothing loaded"
: >"$work/refuse/fwpmu_sim"
refuses "modules that are not installed" 1 "make install" sim start
put "$work/refuse/fwpmu_sim" unsupported
put "$work/supported" ""
put "$work/lib.d/10-unsupported-modules.conf" "allow_unsupported_modules 0"
put "$OS_RELEASE_PATH" ID=sles
refuses "or that SLES refuses" 1 "set 'allow_unsupported_modules 1' in" sim start
rm "$OS_RELEASE_PATH"

new_machine
has "$(MOCK_MODELS="kvm-hv imc cpum_cf" run sim start)" "skipping hv_24x7" "a model may be missing"
is "$(run sim stop)$(modules)" "" "stop unloads everything"

new_machine
pmu_24x7 hv_24x7 9
pmu cpum_cf 8
refuses "an in-tree driver has the name" 1 "--prefix fw_" sim start
has "$(run sim start --prefix fw_)" "skipping cpum_cf" "which cpum_cf cannot share"

done_testing
