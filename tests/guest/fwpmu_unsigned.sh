#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: ppc64le
# lab: --append module.sig_enforce=1
# The lab's modules are unsigned, and QEMU's pseries has kvm-hv's firmware.
. /tests/lib/guest.sh

if [ ! -e /sys/module/module/parameters/sig_enforce ]; then
	skip "this kernel knows no signatures" "an unsigned module"
	done_testing
fi
fails "the kernel refuses an unsigned driver" "could not insert" modprobe fwpmu_kvm_hv
has "$(fwpmu status | tr -s ' \n' ' ')" "enforces module signatures, and fwpmu_kvm_hv is unsigned" \
	"and status says why"
done_testing
