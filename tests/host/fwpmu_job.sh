#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# fwpmu watch -- COMMAND, on scripted counters.
# shellcheck disable=SC2016 # for the job's shell
. tests/host/lib/mock_perf.sh

# status ARGUMENT...
status() {
	fwpmu watch "$@" >/dev/null 2>&1
	echo $?
}

pmu_24x7 hv_24x7 9
rules '9 18* *: 0 30 90 150' '9 20* *: 0 20 30 50'
totals=$(flat watch -- echo --csv)
has "$totals" "--csv Totals of echo:" "the job has its own options, and the totals come last"
has "$totals" "CPM_PCYC 120 CPM_INST 80" "one that is shorter than an interval is counted"
totals=$(flat watch -i 0.05 -- sleep 2)
has "${totals#*Totals of sleep}" "core 3 0.000 0.000 3.00" "a longer one has the ratio of the sums"
has "${totals#*Totals of sleep}" "CPM_PCYC 600 CPM_INST 200" "and all its counts"
is "$(fwpmu watch --csv -- echo job 2>"$work/aside" | grep -vc ,)" 0 "a log keeps standard output"
has "$(xargs <"$work/aside")" "job Totals of echo" "and the rest goes to standard error"

is "$(status -- true) $(status -- sh -c 'exit 7') $(status -- sh -c 'kill -USR1 $$')" "0 7 138" \
	"the job's status is passed on"
is "$(status -- "$work/none") $(status -- "$work")" "127 126" "as a shell would, if it cannot run"
is "$(status -- sh -c 'trap "exit 9" TERM; kill $PPID; while sleep 0.05; do :; done')" 9 \
	"a signal goes on to the job, which is waited for"
# shellcheck disable=SC3045 # dash has -n
is "$(ulimit -Sn 900 && fwpmu watch -- sh -c 'ulimit -Sn' | head -n 1)" 900 "it has the caller's limits"
refuses "--count" 2 "leave out --count" watch -n 1 -- true
rules '9 *: EACCES'
is "$(status -- touch "$work/ran") $(find "$work" -name ran)" "1 " "no job runs that cannot be counted"

rules '9 1800030002 *: 0 30 EIO 90 120' '9 18* *: 0 30 60 90 120' '9 20* *: 0 20 40 60 80'
has "$(flat watch -i 0.05 -- sleep 2)" "4 places had gaps" "totals tell of gaps"
done_testing
