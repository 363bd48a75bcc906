#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# All four PMUs under Debian's perf, as a user types it.

# shellcheck source=tests/guest/lib/guest.sh
. /tests/lib/guest.sh

hv=hv_24x7/domain=2,offset=8/
nest=nest_mcs01_imc/PM_MCS01_128B_RD_DISP_PORT01/
cf=cpum_cf/INSTRUCTIONS/
heap=kvm-hv/host_heap/

# all_positive COUNT NUMBER...
# shellcheck disable=SC2317
all_positive() {
	[ $# = $(($1 + 1)) ] || return
	shift
	for count; do
		[ "${count%.*}" -gt 0 ] || return
	done
}

must fwpmu sim start
for event in $heap $hv $nest $cf; do
	# shellcheck disable=SC2046
	ok "perf stat -e $event" all_positive 1 $(perf_counts -e "$event" sleep 0.1)
done
# shellcheck disable=SC2046
ok "all four with -a" all_positive 4 $(perf_counts -a -e $heap -e $hv -e $nest -e $cf sleep 0.1)
must fwpmu sim stop

must fwpmu sim start --frozen
scale=$(cat $PMU_DIR/nest_mcs01_imc/events/PM_MCS01_128B_RD_DISP_PORT01.scale)
add="fwpmu sim add $hv 1111; fwpmu sim add $nest 2222; fwpmu sim add $cf 3333"
want="1111 $((2222 * scale)) 3333"
counts() {
	perf_counts -a -e $hv -e $nest -e $cf "$@" | sed 's/\.00//'
}

is "$(counts sh -c "$add")" "$want" "perf reports what was added"

for event in $hv $nest $cf; do
	must fwpmu sim set "$event" 0xfffffffffffffff0
done
is "$(counts sh -c "$add")" "$want" "... across a wrap too"

fail="fwpmu sim fail hv_24x7 1; fwpmu sim fail imc 1; fwpmu sim fail cpum_cf 1"
is "$(counts sh -c "$add; $fail")" "$want" "... and despite a failed call"
is "$(cat $PMU_DIR/hv_24x7/fwpmu/failures)" 1 "which is on record"

# Each level stays until perf has shown it.
cat >/tmp/levels <<END
for level in 100 40 70; do
	fwpmu sim set $heap \$level
	for _ in \$(seq 200); do
		grep -q ",\$level," /tmp/intervals && break
		sleep 0.05
	done
done
END
must fwpmu sim set $heap 100
perf stat -x, -I 100 -e $heap sh /tmp/levels 2>/tmp/intervals
is "$(cut -d, -f2,3 /tmp/intervals | uniq | xargs)" "100,Bytes 40,Bytes 70,Bytes" \
	"perf stat -I shows a level that falls and rises, in bytes"

done_testing
