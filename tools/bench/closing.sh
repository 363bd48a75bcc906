#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: x86_64
# kernel: 6.12
# lab: --timeout 900
# How long a killed "fwpmu watch" holds its descriptors at 1 ms a call, and what
# background work takes beside it, on a healthy e1080 and on a nearly empty one.
set -eu

knobs=/sys/kernel/debug/fwpmu_sim/hv_24x7

centiseconds() {
	cut -d' ' -f1 /proc/uptime | tr -d .
}

# measure NAME [PARTITIONS TO STOP]
measure() {
	fwpmu sim start --machine e1080 >/dev/null
	fwpmu watch --view affinity --csv >/tmp/log 2>/dev/null &
	watcher=$!
	until grep -qs ,lpar,1000, /tmp/log; do sleep 1; done
	set -- "$1" "${2:-}" "/proc/$watcher/fd/"*
	if [ -n "$2" ]; then
		echo absent-fails >$knobs/quirks
		echo "$2" >$knobs/stop
	fi
	echo 1000 >$knobs/latency_us
	sleep 5

	kill -STOP $watcher
	sleep 1
	calls=$(cat $knobs/calls) began=$(centiseconds)
	sleep 20
	share=$((100 * ($(cat $knobs/calls) - calls) / ($(centiseconds) - began)))

	calls=$(cat $knobs/calls) began=$(centiseconds)
	kill -KILL $watcher
	wait $watcher 2>/dev/null || true
	printf '%-24s %11d %19d %11d %8d\n' "$1" $(($# - 2)) "$share" \
		$((10 * ($(centiseconds) - began))) $(($(cat $knobs/calls) - calls))
	rm /tmp/log
	fwpmu sim stop
}

printf '%-24s %11s %19s %11s %8s\n' "" descriptors "background, calls/s" "closing, ms" calls
measure healthy
measure "999 partitions stopped" 2-1000
