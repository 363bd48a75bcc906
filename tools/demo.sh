#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# What `make run` shows.  Runs in a guest, in the directory of the modules.
set -e

show() {
	printf '\n$ %s\n' "$*"
	eval "$*"
}

# Where the modules are installed, they are not at hand for insmod.
for module in core sim kvm_hv hv_24x7 hv_gpci imc cpum_cf; do
	if [ -e fwpmu_$module.ko ]; then
		show insmod fwpmu_$module.ko
	else
		show modprobe fwpmu_$module
	fi
done

show perf stat -e kvm-hv/host_heap/ sleep 0.1
show perf stat -e hv_24x7/domain=2,offset=8/ sleep 0.1
show perf stat -e nest_mcs01_imc/PM_MCS01_128B_RD_DISP_PORT01/ sleep 0.1
show perf stat -e cpum_cf/INSTRUCTIONS/ sleep 0.1
show 'hexdump -C -n 48 /sys/bus/event_source/devices/hv_24x7/interface/catalog'
show hwctr_session
show fwpmu status

show fwpmu sim stop
show fwpmu sim machines
show fwpmu sim start --machine power10 --workload memory
show fwpmu watch --pmu hv_24x7 --interval 0.2 --count 1
show fwpmu sim stop
show fwpmu sim start --machine z16
show fwpmu watch --view capacity --interval 0.2 --count 1
