#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: x86_64
# kernel: 6.12 7
# Logs that perf and watch write while a scenario plays, and playing them again.
# shellcheck source=tests/guest/lib/report.sh
. /tests/lib/report.sh
cd /tmp || exit

# by_perf LOG EVENTS OPTION...
by_perf() {
	perf_log=$1 events=$2
	shift 2
	record "$perf_log" perf stat -a -I 1000 -o "$perf_log" -e "$events" "$@"
}

# by_watch LOG OPTION...
by_watch() {
	watch_log=$1
	shift
	# shellcheck disable=SC2016 # for the inner shell
	record "$watch_log" sh -c 'exec fwpmu watch "$@" >"$0"' "$watch_log" "$@"
}

restart --machine z16 --workload still
{ worked 0; worked 1; echo 10 end; } >scenario
Z=$(for n in 0 1 2 4 $(seq 145 183); do echo "cpum_cf/event=$n/"; done | xargs | tr ' ' ,)
by_perf comma "$Z" -x,
by_perf by-cpu "$Z" -x';' -A
by_perf json "$Z" -j --per-core
by_watch capacity --view capacity --csv
recorded fwpmu sim play scenario
for log in comma by-cpu json capacity; do
	is "$(figures $log cpi l1mp memp rni lspr)" "$WORKED_FIGURES" "the scenario's figures in '$log'"
done
has "$(fwpmu report capacity)" "LSPR class overall: HIGH" "a log of watch names its machine"

by_perf again "$Z" -x, -A
recorded fwpmu sim play by-cpu
has "$(totals again)" "event=0:50000000" "a log of perf is played again"
is "$(totals again)" "$(totals by-cpu)" "with the same totals"
by_perf again "$Z" -x,
recorded fwpmu sim play - <capacity
is "$(totals again)" "$(totals comma)" "and so is one of watch, whose figures add nothing"

cat >parts <<END
1.000000000,100,,cycles:u,/,1000000000,100.00,,
1.000000000,700,,cycles,/,1000000000,100.00,,
1.000000000,300,,cycles,web,1000000000,100.00,,
1.000000000,50,,instructions:u,web,1000000000,100.00,,
END
is "$(perf_counts -a -e cpum_cf/event=0/,cpum_cf/event=1/ fwpmu sim play parts 2>notes)" "700 50" \
	"neither a cgroup in another nor a part of the work is played twice"

# Partitions, chips, nest units with a scale, and a level
restart --workload memory
POWER=hv_24x7/HPM_PCYC,domain=4,core=0,lpar=2/,hv_24x7/HPM_PCYC,domain=4,core=1,lpar=2/
POWER=$POWER,hv_24x7/HPM_INST,domain=2,core=1/,hv_24x7/PM_PB_CYC,chip=1/
POWER=$POWER,nest_xlink0_imc/PM_XLINK0_PACKETS_OUT/
by_perf power "$POWER" -x,
recorded play "0 set kvm-hv/host_heap/ 4096" "3 end"
is "$(totals power | tr ' ' '\n' | grep -c ':[1-9]')" 4 "four kinds of Power counter have counted"
by_perf again "$POWER" -x,
recorded fwpmu sim play power
is "$(totals again)" "$(totals power)" "they are played again with the same totals"

cat >usual <<END
time,pmu,scope,id,metric,value,unit,seconds,gap
2026-03-22T13:09:10.000Z,hv_24x7,chip,1,memory_read,819.2,MB/s,1.000000000,
2026-03-22T13:09:10.000Z,kvm-hv,pool,heap,pool_used,8192,bytes,1.000000000,
2026-03-22T13:09:10.000Z,hv_24x7,lpar,3,cycles,3000,1/s,1.000000000,
2026-03-22T13:09:11.000Z,hv_24x7,lpar,3,cycles,1001,1/s,1.000000000,
2026-03-22T13:09:11.000Z,hv_24x7,lpar,999,cycles,5,1/s,1.000000000,
END
USUAL=hv_24x7/PM_MCS01_128B_RD_DISP_PORT01,chip=1/,hv_24x7/HPM_PCYC,domain=3,core=0,lpar=3/
fwpmu sim stop
must fwpmu sim start --workload still
start=$(date +%s)
is "$(perf_counts -C 0 -e $USUAL,kvm-hv/host_heap/ fwpmu sim play usual 2>notes)" "50000 4001 8192" \
	"a log of figures alone is played on a running machine"
at_most 2 $(($(date +%s) - start)) "which takes its time"
has "$(cat notes)" "leaving out 1 of the log's 4 counters" "a partition that is not there is named"

sed -i '$s/,5,/,x,/' usual
fails "a damaged log is refused" "usual: line 6: 'x' is no number" fwpmu sim play usual
is "$(perf_counts -C 0 -e $USUAL sh -c 'fwpmu sim play usual 2>/dev/null; true')" "0 0" \
	"before anything is played"

must fwpmu sim stop
done_testing
