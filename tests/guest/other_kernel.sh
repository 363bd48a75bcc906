#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# lab: --module squatter --module released_driver --module samples/acme
# Modules of another release whose symbol versions match, as weak-modules links them.

# shellcheck source=tests/guest/lib/guest.sh
. /tests/lib/guest.sh

running=$(uname -r)
# Only the end differs, as with an update within a minor release.
other=${running%?}X

if ! modinfo -F vermagic fwpmu_core | grep -q modversions; then
	skip "without symbol versions, Linux itself refuses" "modules of another release"
	done_testing
fi

mkdir /tmp/right
cp ./*.ko /tmp/right
trap 'cp /tmp/right/*.ko /modules; rm -r /tmp/right' EXIT

# relabel MODULE: make it what a build for the other release would be
relabel() {
	strings -t d "$1.ko" | awk -v text="$running" '{
		start = $1; sub(/^ *[0-9]+ /, "")
		if (index($0, text)) print start + index($0, text) - 1
	}' | while read -r offset; do
		printf %s "$other" | dd of="$1.ko" bs=1 seek="$offset" conv=notrunc 2>/dev/null
	done
}

# refused MODULE LOADED: MODULE of the other release stops the load of LOADED
refused() {
	relabel "$1"
	pmus=$(ls $PMU_DIR)
	log_mark
	fails "$1 of another release is refused" "Exec format error" modprobe "$2"
	is "$(log_text | grep -v taint | sed 's/^\[[^]]*\] *//')" \
		"$1: built for Linux $other, but this is $running: rebuild it for this kernel" \
		"... in one line"
	is "$(ls $PMU_DIR)" "$pmus" "... and no PMU appears"
}

status() {
	fwpmu status | tr -s ' \n' ' '
}

refused fwpmu_core fwpmu_kvm_hv
fails "... and sim start says why" "built for Linux $other, but this is $running; rebuild" \
	fwpmu sim start
cp /tmp/right/fwpmu_core.ko .

must modprobe -a fwpmu_sim fwpmu_acme_sim
for driver in fwpmu_kvm_hv fwpmu_hv_24x7 fwpmu_hv_gpci fwpmu_imc fwpmu_cpum_cf fwpmu_acme \
	released_driver; do
	refused $driver $driver
	is "$(cat /sys/kernel/fwpmu/$driver.errno)" 8 "... sysfs keeps ENOEXEC"
done
has "$(status)" "fwpmu_imc was built for Linux $other, but this is $running Next: rebuild" \
	"status gives the cause"

cp /tmp/right/*.ko .
ok "rebuilt, they load" modprobe -a fwpmu_kvm_hv fwpmu_hv_24x7 fwpmu_imc fwpmu_cpum_cf fwpmu_acme
is "$(ls /sys/kernel/fwpmu)" "$(printf 'released_driver\nreleased_driver.errno')" \
	"which clears their errors"

done_testing
