# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
#
# Runs in the guest; in_guest.py appends a call of run_test for each test.
# Where a test spoils the guest, this ends, and the rest get a new one.

DEBUG=/sys/kernel/debug
OUT_OF_TREE_AND_UNSIGNED=$((1 << 12 | 1 << 13))

# Not with read, which takes a byte at a time: a sysctl gives it only the first.
first_taint=$(cat /proc/sys/kernel/tainted)
paranoid=$(cat /proc/sys/kernel/perf_event_paranoid)

# An injected fault would otherwise dump the stack, which counts as a bug.
for fault in failslab fail_page_alloc; do
	[ ! -d $DEBUG/$fault ] || echo 0 >$DEBUG/$fault/verbose
done

# The list has the newest first, so users come before what they use.  The
# last reference of a killed process may take a moment to go.
unload_modules() {
	for _ in 1 2 3 4 5 6 7 8 9 10; do
		loaded=$(cut -d' ' -f1 /proc/modules)
		[ -n "$loaded" ] || return 0
		for module in $loaded; do
			busybox rmmod "$module" 2>/dev/null || usleep 50000
		done
	done
	return 1
}

restore_machine() {
	for switch in /sys/devices/system/cpu/cpu[0-9]*/online; do
		[ -f "$switch" ] && read -r online <"$switch" && [ "$online" = 0 ] &&
			echo 1 >"$switch"
	done
	echo "$paranoid" >/proc/sys/kernel/perf_event_paranoid
}

# run_test NUMBER COMMAND...
run_test() {
	number=$1
	shift
	echo "@@lab begin $number"
	echo "@@lab begin $number" >/dev/kmsg
	dmesg -c >/dev/null
	setsid "$@" &
	wait $!
	status=$?
	kill -KILL -$! 2>/dev/null
	restore_machine
	unload_modules
	taint=$(cat /proc/sys/kernel/tainted)
	taint=$((taint & ~first_taint & ~OUT_OF_TREE_AND_UNSIGNED))
	loaded=$(cut -d' ' -f1 /proc/modules | xargs)
	printf '\n@@lab end %s %s\n' $status "$loaded"
	[ $taint = 0 ] && [ -z "$loaded" ] || exit
}
