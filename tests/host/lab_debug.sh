#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# kernel: debug
#
# A clean run on the debug kernel means something only if its checks are alive.
. tests/guest/lib/tap.sh

# The deadlock comes first, since any report switches lockdep off.
# shellcheck disable=SC2016 # the guest expands these variables
log=$(tools/lab run --kernel debug --module lab_fault --timeout 1200 -- '
	for kind in deadlock leak overflow shift sleep; do
		insmod lab_fault.ko kind=$kind && rmmod lab_fault
	done
	echo N >/sys/kernel/debug/failslab/ignore-gfp-wait
	for n in 1 2 3 4 5 6 7 8; do (echo $n >/proc/self/fail-nth && : </proc/uptime); done
	'"sh -c '$(cat tools/testkit/kmemleak.sh)'" 2>&1)
is $? 125 "the lab reports a failure"
has "$log" "KASAN: slab-out-of-bounds" "KASAN sees a read past a block"
has "$log" "UBSAN: shift-out-of-bounds" "UBSAN sees a bad shift"
has "$log" "sleeping function called from invalid context" "sleeping in atomic context is seen"
has "$log" "circular locking dependency" "lockdep sees a lock inversion"
has "$log" "not ok 1 - kmemleak" "the runner's scan sees a leak"
has "$log" "FAULT_INJECTION: forcing a failure" "fail-nth fails an allocation"
done_testing
