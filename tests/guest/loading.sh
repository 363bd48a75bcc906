#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# lab: --module squatter --module released_driver --module samples/acme
# Loads that cannot work, and the way out.

# shellcheck source=tests/guest/lib/guest.sh
. /tests/lib/guest.sh

must insmod fwpmu_core.ko
for driver in kvm_hv hv_24x7 hv_gpci imc cpum_cf; do
	# QEMU's pseries has this one.
	[ "$driver $(uname -m)" = "kvm_hv ppc64le" ] && continue

	log_mark
	fails "$driver needs hardware or the simulator" "No such device" insmod fwpmu_$driver.ko
	is "$(log_text | grep -c fwpmu)" 1 "... and says so in one line"
	is "$(cat /sys/kernel/fwpmu/fwpmu_$driver)" "$(log_text | sed -n "s/.*fwpmu_$driver: //p")" \
		"... which sysfs keeps"
	ok "... and which is not empty" grep -q '[a-z]' /sys/kernel/fwpmu/fwpmu_$driver
done

fails "the simulator refuses a machine without cores" "Invalid argument" modprobe fwpmu_sim cores=0
has "$(cat /sys/kernel/fwpmu/fwpmu_sim)" "cores= must be" "... and says why"
must modprobe fwpmu_sim frozen=1
ok "... until it does load" test ! -e /sys/kernel/fwpmu/fwpmu_sim

# taken DRIVER PMU WAY_OUT [TERMS]: with TERMS, the driver can run beside another
taken() {
	must insmod squatter.ko name="$2"
	log_mark
	fails "$1 does not load while $2 is taken" "busy" modprobe "fwpmu_$1"
	has "$(log_text)" "the PMU name $2 is taken" "... and says so"
	has "$(log_text)" "$3" "... with the way out"
	is "$(log_text | grep -c -i 'call trace')" 0 "... and no stack dump"

	if [ -n "${4:-}" ]; then
		event=fw_$2/$4/
		ok "... but loads with a prefix" modprobe "fwpmu_$1" prefix=fw_
		ok "... which clears the error" test ! -e "/sys/kernel/fwpmu/fwpmu_$1"
		must fwpmu sim set "$event" 0
		is "$(perf_counts -e "$event" fwpmu sim add "$event" 9)" 9 "... and $event counts"
	fi
	must rmmod squatter
}

taken kvm_hv kvm-hv "rmmod kvm_hv_pmu" host_heap
taken hv_24x7 hv_24x7 initcall_blacklist=hv_24x7_init domain=2,offset=8
taken hv_gpci hv_gpci initcall_blacklist=hv_gpci_init request=0xf0,length=8
taken imc nest_mcs23_imc initcall_blacklist=opal_imc_driver_init event=0x50
taken cpum_cf cpum_cf cpumf_pmu_init

must rmmod fwpmu_kvm_hv
fails "a prefix that is no name is refused" "Invalid argument" modprobe fwpmu_kvm_hv prefix=a/b

fails "a driver without event_size is refused" "Invalid" insmod squatter.ko careless=1
has "$(cat /sys/kernel/fwpmu/squatter)" event_size "... by name"

done_testing
