#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: x86_64
# lab: --timeout 1200
# fwpmu watch on 16 chips and 1,000 partitions.  The times are shown, not judged.

# shellcheck source=tests/guest/lib/guest.sh
. /tests/lib/guest.sh

TICKS=20

seconds() {
	cut -d' ' -f1 /proc/uptime
}

# view NAME ROWS BYTES: BYTES is the least that firmware can answer a tick in
view() {
	start=$(seconds)
	fwpmu watch --view "$1" -n $((TICKS + 3)) | awk '
		/^20/ { ticks++; if (ticks == 1 || ticks == 2 || ticks == '$((TICKS + 2))')
				system("echo $(cut -d\" \" -f1 /proc/uptime) $(cat '$SIM_DIR'/hv_24x7/calls)") }
		ticks == 1 && /^  (lpar|chip) [0-9]+( sim-lpar.)? +[0-9]/ { places[$2] = 1 }
		END { for (place in places) count++; print count }' | xargs >/tmp/marks
	read -r first _ _ before _ after rows </tmp/marks
	fewest=$((($3 + 4063) / 4064))
	diag "$1: first figures after $(awk "BEGIN { print $first - $start }") s;" \
		"$((after - before)) calls in $TICKS ticks, each of at least $fewest"
	is "$rows" "$2" "$1 has figures for each place"
	at_most $((after - before)) $((TICKS * fewest * 12 / 10)) "... with at most 1.2 times the fewest calls"
}

must fwpmu sim start --machine e1080 --workload noisy-neighbour
# shellcheck disable=SC3045 # busybox has it
ulimit -Sn 1024

# bytes PATTERN: of the elements that hold those events of one place.  One takes
# 16 bytes and its counters, so it pays to read through a gap of up to 16.
bytes() {
	for event in "$PMU_DIR"/hv_24x7/events/*; do
		echo "${event##*/}" | grep -Eq "$1" && echo $(($(sed 's/.*offset=\([^,]*\).*/\1/' "$event")))
	done | sort -n | awk '{ sum += NR > 1 && $1 - last <= 24 ? $1 - last : 24; last = $1 } END { print sum }'
}

start=$(seconds)
rows=$(fwpmu watch --view entitlement -n 1 --csv | {
	read -r _
	seconds >/tmp/first
	grep -c ',physc,[0-9]'
})
diag "entitlement: first figures after $(awk "BEGIN { print $(cat /tmp/first) - $start }") s"
is "$rows" 1000 "entitlement has figures for each partition"

# 2,000 virtual CPUs in four domains.  Requests' own headers are left out.
view neighbours 1000 $((2000 * 4 * $(bytes '^.PM_(PCYC|INST|CS_FROM_MEM_LDATA)$')))
view affinity 1000 $((2000 * 4 * $(bytes '^.PM_(PCYC|CS_FROM_MEM_(NON_)?LOCAL)$')))
view fabric 16 $((16 * $(bytes 'LINK._OUT_.*(TOTAL_UTIL|AVLBL_CYCLES)$|PB_(RTY_)?(LNS|GROUP|RNS|VG)_PUMP')))

is "$(fwpmu watch --view neighbours -n 1 | grep -A 2 '^neighbours' | awk '/^  lpar/ { print $2 }' | xargs)" \
	"2 2" "the noisy neighbour leads both rankings"
fwpmu sim fail hv_24x7 1000000000 1
start=$(seconds)
fails "busy firmware is reported" "firmware does not answer" fwpmu watch --view neighbours
diag "... after $(awk "BEGIN { print $(seconds) - $start }") s"
must fwpmu sim stop
done_testing
