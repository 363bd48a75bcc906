#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: s390x
# Logs of the real lshwc and of perf -M, and our metrics beside perf's.
# shellcheck source=tests/guest/lib/report.sh
. /tests/lib/report.sh
cd /tmp || exit

# Two runs of one read each, so that nothing depends on how long the scenario takes
# twice LOG SCENARIO OPTION...
twice() {
	log=$1 scenario=$2
	shift 2
	{ lshwc "$@" && fwpmu sim play "$scenario" && lshwc "$@"; } >"$log"
}

restart --machine z16 --workload still
{ worked 0; worked 1; echo 10 end; } >scenario

# Counters count only while somebody has their sets on: an lshwc that has read once, and sleeps.
stcctm_count() {
	awk '$1 == 0 { print $7 }' $SIM_DIR/cpum_cf/cpus
}
before=$(stcctm_count)
lshwc -l 2 -i 3600 >/dev/null &
holder=$!
while [ "$(stcctm_count)" = "$before" ] && kill -0 $holder; do
	sleep 0.1
done
twice sums scenario
twice cpus scenario -a :be
for log in sums cpus; do
	is "$(figures $log cpi l1mp memp rni lspr)" "$WORKED_FIGURES" "the scenario's figures in '$log'"
done
fails "lshwc's names rule out another model" "no log of a z15" fwpmu report --machine z15 sums
twice again cpus -a :be
has "$(totals again)" "event=0:50000000" "its log is played again"
is "$(totals again)" "$(totals cpus)" "with the same totals"
kill $holder
wait 2>/dev/null

record metrics fwpmu sim exec -- perf stat -a -I 1000 -x, -o metrics -M cpi,l1mp,l2p,l3p,l4lp,l4rp,memp
recorded fwpmu sim play scenario
is "$(figures metrics cpi l1mp memp rni lspr)" "$WORKED_FIGURES" "and in a log of perf -M"

# The counts of one read are a moment apart here, but no moment is long beside two seconds.
fwpmu sim stop
must fwpmu sim start --machine z16 --workload still
worked 0 | fwpmu sim play -
lshwc -a -l 3 -i 1 >loop
is "$(intervals loop) $(figures loop lspr)" "2 lspr HIGH" "lshwc's loop on a running machine"

# The manual's command, and watch, on the units of a z16
UNITS="crypto_busy deflate_busy ai_busy smt_two"
{
	worked 0
	for pair in 77:50000 253:250000 270:25000 448:1000 449:3000; do
		echo "0 rate cpum_cf/event=${pair%:*}/ ${pair#*:} --cpu 0"
	done
} | fwpmu sim play -
lshwc -a -i 1 -l 3 :bpcem >by-lshwc
fwpmu watch --view accelerators,smt -i 2 -n 1 --csv >by-watch
for log in by-lshwc by-watch; do
	# shellcheck disable=SC2086 # a list
	is "$(figures $log $UNITS | xargs printf '%s %.0f\n' | xargs)" \
		"crypto_busy 2 deflate_busy 10 ai_busy 1 smt_two 75" "accelerators and SMT, in '$log'"
done

for machine in z13 z14 z15 z16; do
	agrees_with_perf $machine 13
done

must fwpmu sim stop
done_testing
