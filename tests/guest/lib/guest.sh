# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh disable=SC2034
# What guest tests need all the time.

# shellcheck source=tests/guest/lib/tap.sh
. /tests/lib/tap.sh

PMU_DIR=/sys/bus/event_source/devices
SIM_DIR=/sys/kernel/debug/fwpmu_sim

# perf_counts ARGS...: the counts of that `perf stat`, on one line
perf_counts() {
	perf stat -x, -o /tmp/perf.csv "$@" >&2 || return
	awk -F, '/^[^#]/ && $1 != "" { printf "%s%s", sep, $1; sep = " " }' /tmp/perf.csv
}

# kernel_has PROBE: one of scripts/probes/, in capitals
kernel_has() {
	grep -qw "HAVE_$1" /tests/lib/probes.h
}

log_mark() {
	log_lines=$(dmesg | wc -l)
}

# The kernel log since log_mark
log_text() {
	dmesg | tail -n +$((${log_lines:-0} + 1))
}
