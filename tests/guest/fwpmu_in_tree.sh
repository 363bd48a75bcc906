#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: ppc64le
# kernel: 6.12
# lab: --in-tree
# The fwpmu command with the in-tree hv_24x7, on simulated firmware in a pseries guest.

# shellcheck source=tests/guest/lib/guest.sh
. /tests/lib/guest.sh

profile=/tests/data/profile-v1
knobs=$SIM_DIR/hv_24x7

flat() {
	fwpmu "$@" 2>&1 | tr -s ' \n' ' '
}

has "$(flat status)" "run 'modprobe fwpmu_kvm_hv' hv_24x7 is missing Why: QEMU and KVM have no" \
	"status knows QEMU's partition"

must modprobe fwpmu_sim
cat $profile/hv_24x7/catalog >$knobs/catalog
echo 1 2 2 >$knobs/topology
must modprobe in_tree_hv_24x7

has "$(flat status)" "hv_24x7 in-tree simulator 13" "status shows the in-tree driver"
modprobe fwpmu_hv_24x7 2>/dev/null
has "$(flat status)" "hv_24x7 is taken Next: boot with initcall_blacklist=hv_24x7_init" \
	"and how to take over from it"
is "$(cat /sys/kernel/fwpmu/fwpmu_hv_24x7.errno)" 16 "which it knows from the errno"

# Without the lab's module in sight, the command takes the driver for one on hardware.
rm -rf /tmp/captured && mkdir /tmp/no-modules && mount --bind /tmp/no-modules /sys/module
must fwpmu capture /tmp/captured >/dev/null
umount /sys/module
ok "capture needs only the driver's files" diff -r $profile/hv_24x7 /tmp/captured/hv_24x7

is "$(fwpmu watch -i 0.1 -n 1 --csv | grep -c '[a-z],[0-9][^,]*,[^,]*,[0-9.]*,$')" 16 \
	"watch reads two chips and four cores"

must modprobe fwpmu_hv_24x7 prefix=fw_
has "$(flat selftest)" "fw_hv_24x7 29 29 29 0 ok hv_24x7 29 29 0 0 ok" "selftest finds that both agree"

done_testing
