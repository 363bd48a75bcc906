#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: host
# fwpmu report on a week of 64 CPUs and a day of 1,000 partitions, beside mawk adding them up.
. tests/guest/lib/tap.sh

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The command on the path has sanitizers.
must tools/lab need mawk time gnuplot-nox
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
rm "$work/week" "$work/tenth"

must gcc-12 -O2 -o "$work/make_power_log" tools/bench/report/make_power_log.c -lm
"$work/make_power_log" 1 1000 60 noisy neighbours >"$work/day" 2>/dev/null
rows=$(wc -l <"$work/day")
head -n $((rows / 10 + 1)) "$work/day" >"$work/tenth"
diag "$rows rows, $(($(wc -c <"$work/day") / 1000000)) MB"
# A comma in a quoted name moves the value, so it is counted from the end.
# shellcheck disable=SC2016 # awk's own
measure "mawk" mawk -F, '{ sum[$4, $5] += $(NF - 3) } END { for (i in sum) print sum[i] }' "$work/day"
mawk=$ms
measure "report with a page, a tenth of the rows" "$work/fwpmu" report --html "$work/page" "$work/tenth"
tenth=$kib
measure "report with a page" "$work/fwpmu" report --html "$work/page" "$work/day"
diag "the page has $(($(wc -c <"$work/page") / 1000)) kB"

at_most "$ms" "$mawk" "a day of 1,000 partitions takes no more than mawk's time"
at_most "$kib" 262144 "and less than 256 MiB"
at_most "$kib" $((tenth + tenth / 10)) "which ten times the rows raise by at most a tenth"
at_most "$(wc -c <"$work/page")" 2000000 "its page has under 2 MB"
done_testing
