#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: ppc64le
# kvm-hv through the real hypercall, against QEMU's own hypervisor.  QEMU's
# levels are always 0; the driver's requests hold a pattern, which it refuses
# if it comes back, so a 0 without a failure is the hypervisor's answer.

# shellcheck source=tests/guest/lib/guest.sh
. /tests/lib/guest.sh

stats=$PMU_DIR/kvm-hv/fwpmu

ok "the driver loads" modprobe fwpmu_kvm_hv
ok "without the simulator" test ! -e /sys/module/fwpmu_sim
is "$(cat $stats/backend)" hardware "its back end is the real one"

events=$(printf 'kvm-hv/host_%s/,' heap heap_max pagetable pagetable_max pagetable_reclaim)
is "$(perf_counts -e "${events%,}" true)" "0 0 0 0 0" "perf reads all five levels"
# Up to 6.1 each start also stops the events before it, outside any batch of ours.
stops=5
kernel_has PMU_CONTEXT || stops=$((5 + 1 + 2 + 3 + 4))
is "$(cat $stats/calls)" $((1 + 5 + stops)) "one hypercall at load, and one at each start and stop"
is "$(cat $stats/failures)" 0 "all of them were answered"

done_testing
