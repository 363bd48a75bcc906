#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: host
# fwpmu report on a week of 64 CPUs at one row a minute, beside mawk adding up every column.
. tests/guest/lib/tap.sh

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The command on the path has sanitizers.
must tools/lab need mawk time
must make -s tools O_TOOLS="$work" CC=gcc-12
must gcc-12 -O2 -o "$work/make_log" tools/bench/report/make_log.c -lm
"$work/make_log" 10080 60 64 >"$work/week"
"$work/make_log" 1008 60 64 >"$work/tenth"

# measure NAME COMMAND...: the best of three, in $ms of CPU time and $kib
measure() {
	name=$1
	shift
	: >"$work/times"
	for _ in 1 2 3; do
		must /usr/bin/time -a -o "$work/times" -f '%U %S %M' "$@" >/dev/null
	done
	awk '{ print int(($1 + $2) * 1000), $3 }' "$work/times" | sort -n >"$work/best"
	read -r ms kib <"$work/best"
	diag "$(printf '%-40s %6d ms %6d KiB' "$name" "$ms" "$kib")"
}

diag "$(wc -l <"$work/week") rows, $(($(wc -c <"$work/week") / 1000000)) MB"
# Ten in a row, since the best of three short runs is luckier than that of long ones.
# shellcheck disable=SC2016 # for the inner shell
measure "report, a tenth of the rows, ten times" sh -c 'for _ in $(seq 10); do "$@" || exit; done' - \
	"$work/fwpmu" report --machine z16 "$work/tenth"
tenth=$((ms / 10))
# shellcheck disable=SC2016 # awk's own
measure "mawk" mawk -F, '{ for (i = 4; i <= NF; i++) sum[i] += $i } END { for (i in sum) print sum[i] }' \
	"$work/week"
mawk=$ms
measure "report" "$work/fwpmu" report --machine z16 "$work/week"

at_most "$ms" $((mawk / 2)) "the report takes at most half of mawk's time"
at_most "$ms" $((12 * tenth)) "ten times the rows take at most twelve times as long"
at_most "$kib" 65536 "it needs less than 64 MiB"
done_testing
