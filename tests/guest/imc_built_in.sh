#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: ppc64le
# lab: --machine powernv --built-in-imc --module imc_window --imc-dtb $FWPMU_DATA/imc/power9-dd2.dts
# Our nest IMC driver beside the kernel's own, both on POWER9's real catalog.
# shellcheck disable=SC2086 # $word is a command with an argument

# shellcheck source=tests/guest/lib/guest.sh
. /tests/lib/guest.sh

word="sh /tests/lib/imc_window.sh"
status=0x1bfc00
counter=$((0x180000 + 0xd0))
reads=nest_mcs01_imc/PM_MCS01_128B_RD_DISP_PORT01/

# files PREFIX: each file that perf reads of the nest PMUs, with its content
files() {
	(cd $PMU_DIR && grep . "$1"nest_*/events/* "$1"nest_*/format/* "$1"nest_*/cpumask) |
		sed "s/^$1//" | sort
}

must test -d $PMU_DIR/nest_mcs01_imc
must insmod imc_window.ko

log_mark
modprobe fwpmu_imc 2>/dev/null
ok "without a prefix the driver does not load" test ! -e /sys/module/fwpmu_imc
has "$(log_text)" "initcall_blacklist=opal_imc_driver_init" "and gives the way out"
ok "with one it does" modprobe fwpmu_imc prefix=fw_

files "" >/tmp/theirs
files fw_ >/tmp/ours
is "$(grep -c ':event=' /tmp/theirs)" 310 "the built-in driver has 310 events"
is "$(diff /tmp/theirs /tmp/ours)" "" "we have the same files, string for string"

is "$(perf_counts -e $reads -e fw_$reads sh -c "$word ram0 $counter 3; $word ram1 $counter 4")" \
	"1792 1792" "both count the same"

has "$(perf stat -a -M Memory-bandwidth-MCS $word ram0 $counter 1000003 2>&1)" \
	" 61.0 MB  Memory-bandwidth-MCS" "perf's metric leaves the scale out with that driver too"

# The inner perf's last close makes OPAL post a pause, under the outer one's events.
cat >/tmp/inner <<END
calls=\$(cat $PMU_DIR/fw_nest_mcs01_imc/fwpmu/calls)
perf stat -e $reads true 2>/dev/null
until [ \$(cat $PMU_DIR/fw_nest_mcs01_imc/fwpmu/calls) -ge \$((calls + 2)) ]; do sleep 0.1; done
echo \$($word ram0 $status) \$($word ram1 $status)
END
is "$(timeout 60 perf stat -o /dev/null -e fw_$reads sh /tmp/inner)" "1 1" \
	"we resume the engines that the built-in driver pauses"

ok "the driver unloads" rmmod fwpmu_imc
is "$($word ram0 $status) $($word ram1 $status)" "1 1" "and has never paused them"

done_testing
