#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# tools/lab as its users see it.  Every other guest test relies on it to notice
# a kernel that went wrong.
. tests/guest/lib/tap.sh

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# lab ARGUMENTS...: sets $status, $out and $err.  `make check` builds for this kernel anyway.
lab() {
	out=$(tools/lab run --kernel 7 "$@" 2>"$work/stderr")
	status=$?
	err=$(cat "$work/stderr")
}

head -c 20000 /dev/urandom >"$work/blob"
lab --copy "$work/blob" --save "/tmp/dir:$work/saved" -- '
	mkdir /tmp/dir && cp /data/blob /tmp/dir
	echo "<3>noise" >/dev/kmsg
	sleep 1000 &
	cat /proc/modules; su nobody -c "id -u"; printf "no newline" >&2; exit 7'
is "$out" "65534
no newline" "standard output has the command's output and nothing else"
is "$status" 7 "the command's status is the lab's"
ok "a file goes in and comes out unchanged" cmp "$work/blob" "$work/saved/blob"

lab --smp 3 -- 'grep bogomips /proc/cpuinfo | sort -u'
is "$(echo "$out" | grep -c bogomips)" 1 "a delay is as long on each CPU"

cp -R tests/modules/lab_fault "$work/outside"
lab --module "$work/outside" -- 'insmod lab_fault.ko kind=warn'
is "$status" 125 "a WARN fails a command that succeeded"
has "$err" "lab_fault_init" "and the kernel log is shown"
ok "a module outside the checkout is built in a copy" diff -r tests/modules/lab_fault "$work/outside"

lab --timeout 1 -- 'sleep 1000'
is "$status" 125 "a guest that does not end is a failure"
has "$err" "timed out" "that says so"

fails "a missing file is refused" "does not exist" tools/lab run --copy "$work/none" -- true
fails "so is an unknown test module" "no tests/modules/none" tools/lab run --module none -- true
fails "a directory without a module" "neither a Kbuild" tools/lab run --module "$work/saved" -- true
fails "a kernel that is no series and no tree" "neither a directory" tools/lab run --kernel 6.2 -- true
fails "and a cell that does not exist" "x86_64 only" \
	tools/lab run --arch s390x --kernel debug -- true
done_testing
