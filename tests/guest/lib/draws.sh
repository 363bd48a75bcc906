#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The guest's part of tests/host/long/perf_draws.py.
# Usage: draws.sh WORKERS CGROUP...  runs each /data/draws/N/perf.sh
#        draws.sh work               is perf's command, and runs that draw's work.sh
#        draws.sh worker             stays on one CPU, and adds to its counters when told

# shellcheck source=tests/guest/lib/guest.sh
. /tests/lib/guest.sh

CGROUP_DIR=/sys/fs/cgroup

# on WORKER COMMAND: have it run that, and wait
on() {
	printf '%s\n' "$2" >/tmp/task
	echo >"/tmp/worker$1"
	read -r status <&7
	must test "$status" = 0
}

join() {
	echo 0 >"$CGROUP_DIR/$1/cgroup.procs"
}

be_called() {
	printf %s "$1" >/proc/self/comm
}

# count CPU [COUNTER DELTA]...
count() {
	cpu=$1
	shift
	while [ $# != 0 ]; do
		echo "add $1 0 $cpu $2" || return
		shift 2
	done >$SIM_DIR/cpum_cf/counter
}

# perf reads no counter while it waits for the rest of an order on its --control, so an
# interval has all or none of what is added meanwhile.  The answer says that it is there.
hold_perf() {
	printf 'ping\np' >&5
	read -r _ <&6
}

release_perf() {
	echo ing >&5
	read -r _ <&6
}

# interval COMMANDS: run them, and wait until perf has written an interval
interval() {
	# In the later runs of -r it takes no orders, and writes no intervals.
	if [ -e ran ]; then
		eval "$1"
		return
	fi
	hold_perf
	eval "$1"
	size=$(stat -c %s log)
	release_perf
	while [ "$(stat -c %s log)" = "$size" ]; do
		usleep 50000
	done
}

case ${1:-} in
worker)
	while read -r _; do
		# shellcheck disable=SC1091 # made by on()
		. /tmp/task
		echo $? >&7
	done
	;;
work)
	must /tests/blocking <&5
	# shellcheck disable=SC1091 # made for each draw
	. ./work.sh
	: >ran
	;;
*)
	echo 0 >/sys/module/fwpmu_hv_24x7/parameters/read_ahead_ms
	workers=$1
	shift
	cd $CGROUP_DIR && mkdir -p lobby "$@" && cd /tmp || exit
	mkfifo orders answers finished
	exec 5<>orders 6<>answers 7<>finished
	for worker in $(seq 0 $((workers - 1))); do
		mkfifo "worker$worker"
		taskset $((1 << worker % $(nproc))) /bin/sh "$0" worker 0<>"worker$worker" &
		eval "PID$worker=$!"
	done
	for draw in /data/draws/*; do
		echo "${draw##*/}"
		# shellcheck disable=SC1091 # made for each draw
		(cd "$draw" && . ./perf.sh) >"$draw/errors" 2>&1 || echo "status $?" >>"$draw/errors"
	done
	;;
esac
