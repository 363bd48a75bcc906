#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# What selftest makes of counter sets, and reports of firmware.
. /tests/lib/guest.sh

report() {
	fwpmu selftest -i 0.01 2>&1 | sed 's/[0-9.]* us/T/' | tr -s ' \n' ' '
}

must modprobe fwpmu_sim
must modprobe fwpmu_cpum_cf
text=$(report)
counters=$(echo "$text" | sed 's/.*RESULT cpum_cf \([0-9]* [0-9]*\) .*/\1/')
has "$text" "cpum_cf_diag $counters 0 " "samples hold every counter that perf counts"
has "$text" "/dev/hwctr $counters 0 " "and so does a session"
has "$text" "3 passed, 0 failed, 0 skipped" "with the same counts"
has "$text" "narrow read: 1 counter in T and 1 call wide read:" "reads are timed"

echo 0 >/proc/sys/kernel/perf_event_paranoid
has "$(su nobody -c 'fwpmu selftest -i 0.01' | grep hwctr)" "skipped: Operation not permitted" \
	"a user without CAP_PERFMON is told what was left out"
done_testing
