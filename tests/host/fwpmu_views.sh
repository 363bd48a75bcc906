#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# fwpmu watch on scripted counters: views, -e and -M, logs and Prometheus.
. tests/host/lib/mock_perf.sh

# rows METRIC ARGUMENT...: SCOPE:ID=VALUE or SCOPE:ID=GAP for each row of that metric
rows() {
	metric=$1
	shift
	fwpmu watch -i 0.01 -n 1 --json "$@" 2>/dev/null | json "*(
		'%s:%s=%s' % (r['scope'], r['id'], r['gap'] or r['value'])
		for r in j['readings'] if r['metric'] == '$metric')"
}

rules
refuses "a view without its PMU" 1 "capacity: it needs the events of cpum_cf" watch --view capacity
refuses "an unknown view" 1 "choose from memory, pools" watch --view neighbors
refuses "an unknown metric" 1 "no metric 'l1mq' (did you mean l1mp?)" watch -M l1mq

pmu_24x7 hv_24x7 9
event hv_24x7 CPM_CS_FROM_MEM_LDATA 'domain=?,offset=0x28,core=?,lpar=0x0'
event hv_24x7 PM_PB_CYC 'domain=1,offset=0x80,chip=?,lpar=0x0'
# Partition 2 is busy, and 7, which has no virtual CPU 0, uses the memory.
rules '9 1800000003 2 *: 0 6000' '9 1800000006 2 *: 0 2000' '9 200000000[3-6] 2 *: 0 1000' \
	'9 *0000000[3-6] 2 *: 0' '9 180001000[3-6] 7 *: 0 100' '9 280001000[3-6] 7 *: 0 70' \
	'9 *0001000[3-6] 7 *: 0' '9 * ffff *: 0' '9 8000000001 *: 0 5' '9 8000010001 *: 0 7' \
	'9 18000[0-3]0002 *: 0 30' '9 20000[0-3]0002 *: 0 20'
is "$(rows home_core --view affinity) $(rows elsewhere --view affinity)" \
	"lpar:2=75.0 lpar:7=25.0 lpar:2=25.0 lpar:7=25.0" "affinity, also without virtual CPU 0"
table=$(flat watch -i 0.01 -n 1 --view neighbours)
has "$table" "ranked by cycles/s cycles/s mem loads/s CPI lpar 2 8000 0 2.00 ###" "neighbours by cycles"
has "$table" "ranked by mem loads/s cycles/s mem loads/s CPI lpar 7 400 280 - ###" "and by memory"
refuses "a view without its events" 1 "needs the event PM_XLINK0_OUT_ODD_TOTAL_UTIL" watch --view fabric
is "$(rows CPM_PCYC,domain=6 --view affinity)" "lpar:2=2000.0 lpar:7=100.0" "a log has the events too"

is "$(rows PM_PB_CYC -e 'hv_24x7/PM_PB_CYC,chip=?/')" "chip:0=5.0 chip:1=7.0" "-e with ? for each chip"
is "$(rows PM_PB_CYC,chip=1 -e hv_24x7/PM_PB_CYC,chip=1/)" "machine:all=7.0" "or one chip"
is "$(rows CPM_INST -e PM_PB_CYC,CPM_INST | wc -w)" 4 "a list of names, each in its own places"
is "$(rows CPM_PCYC -e CPM_PCYC --lpar 2)" "lpar:2=8000.0" "which may be partitions"
refuses "a mistyped event" 1 "did you mean PM_PB_CYC?" watch -e 'hv_24x7/PM_PB_CYX,chip=?/'
refuses "an event in the wrong places" 1 "PM_PB_CYC" watch -e 'hv_24x7/PM_PB_CYC,core=?/'
is "$(rows CPI -M CPI | cut -d' ' -f1)" core:0=1.5 "-M with a formula of the catalog"

cat >"$work/mine.json" <<'END'
[{"MetricName": "=cmd|\"a\\b\"", "MetricExpr": "PM_PB_CYC / duration_time", "ScaleUnit": "1@,/s",
  "MetricGroup": "mine", "BriefDescription": "back\\slash"},
 {"MetricName": "Wide Load", "MetricExpr": "PM_PB_CYC", "ScaleUnit": "2MB", "MetricGroup": "mine"}]
END
mine="watch -i 0.01 -n 1 --metrics $work/mine.json -M mine"
# shellcheck disable=SC2086 # many words
{
	is "$(run $mine --csv | python3 -c 'import csv, sys; print(*list(csv.reader(sys.stdin))[1][4:7])')" \
		"'=cmd|\"a\\b\" 5 '@,/s" "text stays text in a spreadsheet"
	is "$(run $mine --prometheus "$work/out.prom")" "" "--prometheus prints nothing"
	has "$(cat "$work/out.prom")" '# HELP fwpmu_cmd_a_b_total back\\slash' "and keeps text out of names"
	has "$(cat "$work/out.prom")" 'fwpmu_wide_load_bytes{pmu="hv_24x7",scope="chip",id="1"} 14000000' \
		"its units are base units"
}

cat >"$work/table.json" <<'END'
[{"MetricName": "kilo", "MetricExpr": "PM_PB_CYC", "ScaleUnit": "1000"},
 {"MetricName": "near", "MetricExpr": "PM_PB_CYC * 199998", "MetricGroup": "many"},
 {"MetricName": "rather_a_long_name_{}", "MetricExpr": "PM_PB_CYC * {}", "Each": "1;2;3;4", "MetricGroup": "many"},
 {"ViewName": "own", "Scopes": "chip", "Metrics": "kilo", "Usual": "yes", "Heading": "Mine", "Table": [
  {"MetricName": "lacking", "MetricExpr": "NO_SUCH_EVENT"},
  {"MetricName": "under", "MetricExpr": "NO_SUCH_EVENT", "MetricGroup": "below"},
  {"MetricName": "kilo", "MetricExpr": "NO_SUCH_EVENT"},
  {"MetricName": "kilo", "MetricExpr": "2 * kilo", "Decimals": "0"}]}]
END
has "$(flat watch -i 0.01 -n 1 --metrics "$work/table.json")" \
	"Mine: hv_24x7 lacking kilo 0 20000 chip 0 - 10000 ###############............... chip 1 - 14000" \
	"a user's view has its own columns and bars, and is among the usual"
is "$(rows lacking --metrics "$work/table.json" --view own)" "" "which are not in its log"
table=$(run watch -i 0.01 -n 1 --metrics "$work/table.json" -M many)
has "$(echo "$table" | xargs)" "chip 0 1.000M 5.000" "999,990 is rounded up to the next prefix"
is "$(echo "$table" | awk 'length > 79 { wide++ } /chip 1/ { rows++ } END { print wide + 0, rows }')" "0 2" \
	"columns that do not fit go on below"

cat >"$work/some.json" <<'END'
[{"MetricName": "Größe", "MetricExpr": "PM_PB_CYC", "MetricGroup": "some", "Classes": "süß;1;2;3;4;groß"},
 {"MetricName": "Grüße", "MetricExpr": "PM_PB_CYC", "MetricGroup": "some", "Classes": "0"},
 {"MetricName": "typo", "MetricExpr": "PM_PB_CYC / PM_PB_CYX", "MetricGroup": "some"},
 {"MetricName": "cpi", "MetricExpr": "CPM_PCYC / CPM_INSX"},
 {"ViewName": "mine", "Scopes": "chip", "Metrics": "Größe;typo"}]
END
# told ARGUMENT...: what watch says beside its figures
told() {
	{ fwpmu watch -i 0.01 -n 2 --metrics "$work/some.json" "$@" >/dev/null; } 2>&1
}
typo="fwpmu: typo has no figure: it needs the event PM_PB_CYX"
is "$(told -M some)" "$typo" "a member of a user's group is not left out in silence"
is "$(told --view mine --csv)" "$typo" "nor a column of a view"
is "$(told)" "fwpmu: cpi is by the built-in formula, not by yours: it needs the event CPM_INSX" \
	"nor a formula that gives way to ours"
has "$(told --view affinity)" "to see one, add -M Größe" "nor the whole file"
is "$(told -M Größe)" "" "but what was not chosen is not missed"
is "$(told -M some --prometheus "$work/out.prom")" "$typo
fwpmu: Grüße is not exported: another series is called fwpmu_gr_e_info" "nor is Prometheus silent"
has "$(cat "$work/out.prom")" 'id="0",class="süß"} 1' "whose labels are UTF-8"
has "$(run watch -i 0.01 -n 1 --metrics "$work/some.json" -M Größe)" "
           Größe
  all     12.000
  chip 0    groß" "as are tables"

rules '9 1800030002 *: 0 30 60 EIO 120 150' '9 18* *: 0 30 60 90 120 150' '9 20* *: 0 20 40 60 80 100'
# samples INTERVALS NAME
samples() {
	fwpmu watch -i 0.01 -n "$1" --prometheus "$work/out.prom"
	sed -n "s/^$2{.*id=\"3\"} //p" "$work/out.prom"
}
is "$(samples 2 fwpmu_cycles_total) $(samples 2 fwpmu_cpi)" "60 1.5" "a rate is a total, a ratio a gauge"
is "$(samples 3 fwpmu_cycles_total)/$(samples 3 fwpmu_place_up)" /0 "an outage has no sample"
is "$(samples 5 fwpmu_cycles_total)" 150 "and the total loses nothing by it"
is "$(echo "$work"/out.prom*) $(umask 022; samples 1 x; stat -c %a "$work/out.prom")" \
	"$work/out.prom 644" "the file is replaced whole, for all to read"
refuses "a missing directory" 1 "cannot write $work/no/x" watch -i 0.01 --prometheus "$work/no/x"
mkfifo "$work/fifo"
refuses "something else than a file" 1 "not a plain file" watch --prometheus "$work/fifo"

rules '9 *: 0'
is "$(run watch -i 0.01 --csv | head -n 1 | cut -c1-8)" time,pmu "a closed pipe ends it"
is "$(LD_PRELOAD=$work/mock_perf.so timeout --preserve-status 1 fwpmu watch -i 1000; echo $?)" 143 \
	"and so does a signal, with its status"
has "$(fwpmu watch -i 0.01 2>&1 >/dev/full)" "No space left" "and a full disk"
# shellcheck disable=SC3045 # dash has -n
has "$(ulimit -n 200 && run watch --lpar 1)" "takes 16484 open files, and their hard limit is 200" \
	"too few descriptors"

new_machine
pmu_24x7 hv_24x7 9 hardware
ln -sf "$work/failures" "$PMUS/hv_24x7/fwpmu/failures"
# cores UNANSWERED RULE...: cycles by core, where core 0 stands still while the PMU counts a failure
cores() {
	put "$work/failures" 0
	put "$PMUS/hv_24x7/fwpmu/unanswered" "$1"
	shift
	rules "$@" '9 *0000002 *: 0 0!' '9 *: 0 9'
	rows cycles | sed 's/core:.=//g'
}
is "$(cores 2 '9 2000020002 *: 0')" "outage 9.0 9.0 9.0" "an absent core is no gap of one with an idle counter"
is "$(cores 2 '9 *00010002 *: 0' '9 1800000002 *: 0 x1' '9 1800000002 *: FAIL')" \
	"outage 0.0 9.0 9.0" "nor of one that is all idle"
is "$(cores 8 '9 *00010002 *: 0')" "outage outage 9.0 9.0" "a failure that is not explained spoils both"
rules '9 1800000002 *: 0 0! x1' '9 1800000002 *: FAIL' '9 *0000002 *: 0' '9 *00010002 *: 0' \
	'9 2000020002 *: 0 5 5' '9 *: 0 9 18 27'
put "$work/failures" 0
is "$(fwpmu watch -i 0.01 -n 3 --csv | awk -F, '$5 == "cycles" { print $6 $9 }' | tail -n 8 | xargs)" \
	"outage outage 9 9 outage 0 9 9" "another program's absent events spoil only what is idle, and not for long"

new_machine
pmu_24x7 hv_24x7 9
rules '9 *00020002 *: 0 1 EIO x2' '9 *00020002 *: FAIL' '9 *: 0 1 2 3 4 5 6 7 8 9'
is "$(fwpmu watch -i 0.01 -n 7 --csv | tail -n 12 | awk -F, '$5 == "cycles" { print $6 $9 }' | xargs)" \
	"1 1 outage 1" "an in-tree group that keeps failing is opened again without the absent core"

new_machine
pmu cpum_cf 7 hardware
put "$PROCFS_PATH/sysinfo" "Type: 3931"
for counter in CPU_CYCLES=0 INSTRUCTIONS=1 L1I_DIR_WRITES=2 L1D_DIR_WRITES=4; do
	event cpum_cf "${counter%=*}" "event=${counter#*=}"
done
number=200
for name in $(fwpmu metrics capacity --machine z16 | grep -o '[DI]*CW_[A-Z_]*' | sort -u); do
	event cpum_cf "$name" "event=$((number += 1))"
done
event cpum_cf DCW_REQ event=145
event cpum_cf DCW_ON_CHIP event=149
event cpum_cf DCW_ON_MODULE event=152
event cpum_cf DCW_OFF_DRAWER event=155
event cpum_cf DCW_ON_CHIP_MEMORY event=156
rules '7 0 *: 0 2500000' '7 1 *: 0 1000000' '7 2 *: 0 10000' '7 4 *: 0 30000' '7 91 *: 0 30000' \
	'7 95 *: 0 7200' '7 98 *: 0 1600' '7 9b *: 0 200' '7 9c *: 0 1000' '7 *: 0'
has "$(flat watch -i 0.01 -n 1 --view capacity)" "all 2.50 4.00 75.0 18.0 4.0 0.5 2.5 1.27 HIGH cpu 0" \
	"capacity, on a z16"
is "$(rows rni -M rni) $(rows lspr -M lspr)" "cpu:0=1.27305 cpu:1=1.27305 cpu:0=HIGH cpu:1=HIGH" "and in a log"
rules '7 ? *: 0' '7 *: ENOENT'
refuses "without the extended set" 1 "a counter set is not authorized" watch --view capacity

done_testing
