#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# What the nest IMC driver makes of real, old, odd and broken catalogs.

# shellcheck source=tests/guest/lib/guest.sh
. /tests/lib/guest.sh

sim=$SIM_DIR/imc

# load DTB [CHIPS]
load() {
	rmmod fwpmu_imc 2>/dev/null
	cat "$1" >$sim/dtb
	echo "${2:-}" >$sim/chips
	log_mark
	modprobe fwpmu_imc
}

# show FILE...: their contents on one line
show() {
	(cd $PMU_DIR && cat "$@" | xargs)
}

# names PATTERN
names() {
	# shellcheck disable=SC2086
	(cd $PMU_DIR && echo $1)
}

census() {
	echo "$(names 'nest_*' | wc -w) $(cat $PMU_DIR/nest_*/events/* | grep -c ^event=)"
}

hotplug_states() {
	grep -c . /sys/devices/system/cpu/hotplug/states
}

states=$(hotplug_states)
must modprobe fwpmu_sim frozen=1
cat $sim/dtb >/tmp/default.dtb

if [ -e /data/power9-dd2.dtb ]; then
	must load /data/power9-dd2.dtb
	is "$(census)" "41 310" "POWER9 has 41 PMUs and 310 events"
	is "$(show nest_mcs01_imc/events/PM_MCS01_128B_RD_DISP_PORT01 \
		nest_mcs01_imc/events/PM_MCS01_128B_RD_DISP_PORT01.scale \
		nest_mcs23_imc/events/PM_MCS23_128B_RD_DISP_PORT01 \
		nest_powerbus0_imc/events/PM_PB_CYC \
		nest_xlink0_imc/events/PM_XLINK0_OUT_EVEN_CYC.scale \
		nest_nvlink0_imc/events/PM_NTL0_CLK_CYC)" \
		"event=0xd0 256 event=0x50 event=0x80 4096 event=0x450" "with the in-tree strings"
	is "$(log_text | grep -c fwpmu_imc)" 1 "and one line about the other units"

	must load /data/power10-dd2.dtb
	is "$(census)" "57 321" "Power10 has 57 PMUs and 321 events"
	is "$(hotplug_states)" $((states + 1)) "which take one hotplug state in all"
else
	skip "no real catalogs" "POWER9 and Power10"
fi

must load /tests/data/imc-2016.dtb "3 4000"
is "$(names 'nest_*')" "nest_link nest_mcs0" "the 2016 binding has its own PMU names"
is "$(names 'nest_mcs0/format/*') $(show nest_mcs0/format/event)" \
	"nest_mcs0/format/event config:0-20" "and its own format"
is "$(cd $PMU_DIR && show nest_mcs0/events/*)" "event=0x118 1.2207e-4 MiB event=0x120 64 MiB" \
	"an event's scale replaces the unit's"
is "$(cd $PMU_DIR && show nest_link/events/*)" "event=0x208 2 packets event=0x200 packets" \
	"a unit of measure needs no scale"
is "$(show nest_link/chips/3 nest_link/chips/4000)" "0 1" "chip ids may be large and sparse"
is "$(perf_counts -e nest_link/LINK_OUT/ sh -c "echo add 0x200 0 1 9 >$sim/counter")" 9 "it counts"
is "$(cat $sim/calls)" 0 "with no command, since it has no control block"

must load /tests/data/imc-odd.dtb "0 8"
log=$(log_text)
is "$(names 'nest_*')" \
	"nest_names_imc nest_onechip_imc nest_pb_2_imc nest_pb_imc nest_small_imc" \
	"the sound units load among the broken ones"
has "$log" "nooffset@0: skipped: offset is missing" "a missing property is named"
has "$log" "widetype@0: skipped: type has the wrong size" "so is one of the wrong size"
has "$log" "dangling@0: skipped: events points at no node" "and a dangling phandle"
has "$log" "empty@0: skipped: it has no events" "and an empty group"
has "$log" "elsewhere@0: skipped: chip 0 has no firmware memory" "and a window in nothing"
has "$log" "twice@0: skipped: chip 0 is listed twice" "and a repeated chip"
has "$log" "core, thread and trace units skipped (2)" "other kinds of unit get one line"
has "$log" "pb@198: an earlier unit has this name, so its PMU is nest_pb_2_imc" \
	"a namesake is renamed"
is "$(perf_counts -e nest_pb_imc/PM_A/,nest_pb_2_imc/PM_A/ sh -c "
	echo add 0x118 0 0 1 >$sim/counter; echo add 0x198 0 0 7 >$sim/counter")" "256 7" \
	"and both count"
is "$(names 'nest_names_imc/events/*') $(show nest_names_imc/events/GOOD)" \
	"nest_names_imc/events/GOOD event=0x300" "hostile and repeated names stay out of sysfs"
is "$(echo "$log" | grep -c 'names@300: event@.*: skipped')" 6 "each with a message"
is "$(show nest_onechip_imc/cpumask nest_pb_imc/cpumask)" "0 0-1" "a unit may lack a chip"

# refused DTB TEXT NAME
refused() {
	load "$1" 2>/dev/null
	has "$(test -e /sys/module/fwpmu_imc || log_text | grep fwpmu_imc)" "$2" "$3"
}

head -c 100 /tmp/default.dtb >/tmp/bad
refused /tmp/bad "it is truncated" "a truncated tree is refused"
gzip -c /tmp/default.dtb >/tmp/bad
refused /tmp/bad "not a flattened device tree" "so is a compressed one"
fails "and one past the limit" "too large" dd if=/dev/zero of=$sim/dtb bs=1M count=5

must load /dev/null "5 2 9"
ok "an empty file brings back the default machine" cmp /tmp/default.dtb $sim/dtb
is "$(cat $sim/chips)" "5 2 9" "the chips read back"
is "$(show nest_mcs01_imc/cpumask nest_mcs01_imc/chips/5 nest_mcs01_imc/chips/9)" "0-1 0" \
	"a chip may have no CPU"
fails "they cannot change under the driver" "busy" sh -c "echo 1 >$sim/chips"
rmmod fwpmu_imc
for chips in "1 1" -1 "0 x" 2147483648 "$(seq -s ' ' 65)"; do
	fails "chips '$(echo "$chips" | cut -c-12)' are refused" "Invalid" \
		sh -c "echo $chips >$sim/chips"
done

done_testing
