#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: s390x
# Unmodified perf, lscpumf and lshwc on the simulated Z machines.
# shellcheck source=tests/guest/lib/machines.sh
. /tests/lib/machines.sh

real=$(grep Type: /proc/sysinfo)

# check MACHINE METRICS COUNTER NAME: a counter that tells it from the machine before
check() {
	restart --machine "$1"
	if grep -q "$4" /usr/bin/lscpumf; then
		has "$(fwpmu sim exec -- lscpumf -C | grep ":$3	")" "$4" "lscpumf knows $1"
	else
		skip "this lscpumf has no table for $1" "lscpumf knows $1"
	fi
	has "$(fwpmu sim exec -- lshwc 0:e)" "$4($3)" "lshwc knows $1"
	[ "$2" != 0 ] || return 0

	is "$(play '0 workload memory' && fwpmu sim exec -- perf stat -a -j -M l2p,l3p,l4lp,l4rp,memp \
		sh -c 'echo 1 end | fwpmu sim play -' 2>&1 |
		awk -F'"metric-value" : "?' '{ sum += $2 } END { printf "%.1f", sum }')" 100.0 \
		"the sources of $1's misses add up"
	metrics_agree "$1" "$2" . ''
}

check z13 15 143 L1C_TLB1_MISSES
check z14 14 143 L1C_TLB2_MISSES
check z15 14 265 DFLT_CCFINISH
check z16 14 145 DCW_REQ
check z17 0 202 CYCLES_SAMETHRD

is "$(fwpmu sim exec -- grep -E '^(Manufacturer|Type):' /proc/sysinfo | xargs)" \
	"Manufacturer: IBM Type: 9175" "the command has its own /proc/sysinfo"
is "$(grep Type: /proc/sysinfo; grep -c sysinfo /proc/mounts; find /tmp -name 'fwpmu-*')" "$real
0" "and nothing outside it has changed"

restart --profile /tests/data/profile-v1
is "$(fwpmu sim exec -- grep Type: /proc/sysinfo | xargs) $(perf_cpuid)" \
	"Type: 3931 IBM,3931,701,A01,3.7,0027" "a profile of version 1 is taken for its machine too"

must fwpmu sim stop
done_testing
