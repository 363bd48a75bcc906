#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: ppc64le
# lab: --with pcp,pcp-conf --copy Documentation/pcp.md
#
# Debian's pmdaperfevent, with the manual's own perfevent.conf, and the limits
# that the manual lists.  dbpmda stands in for pmcd.
# shellcheck source=tests/guest/lib/totals.sh
. /tests/lib/totals.sh

CONFIG=/etc/pcp/perfevent/perfevent.conf
AGENT=/usr/lib/pcp/pmdas/perfevent/pmdaperfevent
NEST=PM_MCS01_128B_RD_DISP_PORT01

# start_agent LINE...: with the manual's configuration and these further lines
start_agent() {
	{
		awk '/^```/ { inside = /ini/; next } inside' /data/pcp.md
		printf '%s\n' "$@"
	} >$CONFIG
	rm -f /tmp/commands /tmp/replies
	mkfifo /tmp/commands /tmp/replies
	dbpmda -i -f -q 250 -n /tmp/pmns </tmp/commands >/tmp/replies 2>&1 &
	exec 3>/tmp/commands 4</tmp/replies
	greeting=$(ask "open pipe $AGENT -d 127 -U root -l /tmp/agent.log")
	ask "getdesc on" >/dev/null
}

# The agent enables its events from a thread of its own.  Wait until metric $1 follows counter $2.
await_counting() {
	until [ "$(values "$1")" -gt 0 ]; do
		echo "add $2 0x1800000000 0 1" >$totals/counter
		sleep 0.05
	done
}

stop_agent() {
	exec 3>&-
	cat <&4 >/dev/null
	exec 4<&-
	wait
}

# ask COMMAND: dbpmda's reply, which ends where the reply to `status` begins
ask() {
	printf '%s\nstatus\n' "$1" >&3
	while read -r line <&4; do
		case $line in
		*Namespace:*) break ;;
		*) echo "$line" ;;
		esac
	done
	while read -r line <&4 && [ "${line#Getdesc:}" = "$line" ]; do :; done
}

# values METRIC: of all its instances
values() {
	ask "fetch perfevent.hwcounters.$1.value" | sed -n 's/.*value \(-*[0-9][0-9]*\)$/\1/p' | xargs
}

must fwpmu sim start --frozen
must fwpmu sim set kvm-hv/host_heap/ 100
printf 'root {\nperfevent 127:*:*\n}\n' >/tmp/pmns

start_agent kvm-hv.host_heap
is "$(values hv_24x7.PM_PB_CYC_chip_1)" 0 "a 24x7 event starts from 0"
must fwpmu sim add hv_24x7/PM_PB_CYC,chip=1/ 1001
must fwpmu sim add hv_24x7/HPM_PCYC,domain=2,core=1/ 2002
must fwpmu sim add --cpu 1 nest_mcs01_imc/$NEST/ 3003
# Longer than read-ahead may keep a value
sleep 0.1
is "$(values hv_24x7.PM_PB_CYC_chip_1)" 1001 "a chip's 24x7 event has what was added"
is "$(values hv_24x7.PM_PB_CYC_chip_0)" 0 "the other chip's has not"
is "$(values hv_24x7.HPM_PCYC_domain_2_core_1)" 2002 "a core's 24x7 event has what was added"
is "$(cat "$PMU_DIR/nest_mcs01_imc/events/$NEST.scale")" 256 "the nest event has a scale"
is "$(values nest_mcs01_imc.$NEST)" "0 3003" "it has what was added to its chip, unscaled"
has "$(ask "desc perfevent.hwcounters.kvm_hv.host_heap.value")" "Semantics: counter" \
	"a gauge is taken for a counter"
is "$(values kvm_hv.host_heap)" 100 "it is right at first"
must fwpmu sim set kvm-hv/host_heap/ 40
ok "and wrong once it has fallen" [ "$(values kvm_hv.host_heap)" -ne 40 ]
stop_agent

# shellcheck disable=SC2317 # live_through calls it
look() {
	values "hv_gpci.${WAIT}_partition_id_2" >/dev/null
}

totals() {
	for metric in "${USED}_sibling_part_id_0" "${WAIT}_partition_id_90" "${WAIT}_partition_id_100"; do
		values "hv_gpci.$metric"
	done | xargs
}

echo 100 >$machine/partitions
start_agent "hv_gpci.$USED sibling_part_id:3 core:3" "hv_gpci.$WAIT partition_id:90 core:90" \
	"hv_gpci.$WAIT partition_id:100 core:100"
await_counting "hv_gpci.${WAIT}_partition_id_2" 0x2000000e0
lives=0
for quirk in $(healthy_quirks); do
	echo "$quirk" >$totals/quirks
	live_through look
	lives=$((lives + 1))
	is "$(totals)" "$(for one in ${RIGHT#* }; do echo $((lives * one)); done | xargs)" "hv_gpci is exact: $quirk"
done
stop_agent

echo none >$totals/quirks
start_agent "hv_gpci.$WAIT partition_id:90"
await_counting "hv_gpci.${WAIT}_partition_id_2" 0x2000000e0
rise 1
echo "add 0x1000000e0 0x1800000000 0 7" >$totals/counter
sleep 0.1
is "$(values "hv_gpci.${WAIT}_partition_id_90")" 7 "without core, our own total comes under another's id"
stop_agent

echo 1 >/proc/sys/debug/exception-trace
start_agent "hv_24x7.PM_XLINK_CYCLES__1 chip:0"
has "$greeting" "got EOF" "a name that extends another ends the agent"
stop_agent
has "$(dmesg)" "segfault" "with a crash"
done_testing
