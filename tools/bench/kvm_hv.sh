#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: ppc64le
# kernel: 7
# lab: --in-tree --icount
# The in-tree kvm-hv and ours, on the same simulated hypervisor.
set -e

# calls PMU N: the hypercalls for reading a group of all five N times, from its open to its close
calls() {
	before=$(fwpmu sim calls kvm-hv)
	{
		echo "open a $1/event=0/ group disabled"
		seq 4 | sed "s|.*|open b $1/event=&/ in=a|"
		echo enable a
		seq "$2" | sed 's/.*/read a/'
		echo disable a
	} | events >/dev/null
	echo $(($(fwpmu sim calls kvm-hv) - before))
}

fwpmu sim start --frozen --drivers both
for pmu in kvm-hv fw_kvm-hv; do
	unread=$(calls $pmu 0)
	echo "$pmu: a group of 5 takes $unread calls, and $(($(calls $pmu 1) - unread)) for a read"
done
event_cost kvm-hv fw_kvm-hv 0
