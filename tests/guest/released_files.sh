#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: x86_64
# kernel: 6.12 7
# Scenarios, a workload and a profile written for release 7c7f950 still do what they did.

# shellcheck source=tests/guest/lib/machines.sh
. /tests/lib/machines.sh

STORED=/tests/data/release-7c7f950

# state FILE...: of the simulator, on one line
state() {
	(cd $SIM_DIR && cat "$@" | xargs)
}

# cpi LPAR: of its first virtual CPU on its home core, rounded to an even number
cpi() {
	place=domain=3,core=0,lpar=$1
	perf_counts -C 0 -e "hv_24x7/HPM_PCYC,$place/,hv_24x7/HPM_INST,$place/" \
		sh -c 'echo 1 end | fwpmu sim play -' | awk '{ print 2 * int($1 / $2 / 2 + 0.5) }'
}

restart
is "$(perf_counts -C 0 -e hv_24x7/HPM_INST,domain=2,core=1/,hv_24x7/HPM_INST,domain=3,core=0,lpar=2/ \
	-e cpum_cf/INSTRUCTIONS/ perf stat -x, -o /tmp/second -C 1 -e cpum_cf/INSTRUCTIONS/ \
	fwpmu sim play $STORED/counts.scenario)" "602400 1500 21000" "a scenario's times and rates"
has "$(cat /tmp/second)" "27005,,cpum_cf" "its counts on another CPU"
is "$(perf_counts -e kvm-hv/host_heap/ true)" 4138 "and the level that it sets"

ok "a scenario with every control plays" fwpmu sim play $STORED/controls.scenario
is "$(state hv_24x7/partitions hv_24x7/vcpus hv_24x7/stopped hv_24x7/topology hv_24x7/absent)" \
	"9 1-3 0 4-9 2 2,5,7 2 2 3 3" "it shapes the PowerVM machine"
is "$(state hv_24x7/room hv_24x7/refresh_us hv_24x7/latency_us hv_24x7/version hv_24x7/threads \
	hv_24x7/thread_groups hv_24x7/privileged) $(grep -F '[' $SIM_DIR/hv_24x7/quirks | sort | xargs)" \
	"2048 5 1 1 2 3 0 [never-complete] [reply-v1]" "and its firmware"
has "$(state imc/chips) $(grep '^5 ' $SIM_DIR/imc/control)" \
	"4 5 5 status 3 command 0 speed 7 mode 1 stalled" "the nest engines"
is "$(state cpum_cf/smt cpum_cf/stcctm cpum_cf/machine cpum_cf/version cpum_cf/authorization \
	cpum_cf/alerts cpum_cf/lcctl_traps cpum_cf/missing cpum_cf/speed kvm-hv/damage)" \
	"0 0 3931 3.7 002e N Y 2 4000 2" "the Z machine and kvm-hv"

restart --profile $STORED/profile --workload $STORED/workload
is "$(state processor hv_24x7/topology hv_24x7/threads hv_24x7/partitions imc/chips)" \
	"0x0082 1 2 2 8 5 0 8" "a profile gives its machine"
has "$(state hv_24x7/vcpus)" "1-1 2 2-2 3 3-3 1 4-5 3" "with its partitions"
is "$(cd $PMU_DIR/hv_24x7/events && cat PM_MY_LINK[01]_IN PM_MY_LINK[01]_OUT PM_PAU_CYC MY_CYCLES |
	cut -d, -f1 | xargs)" "domain=1 domain=1 domain=1 domain=1 domain=1 domain=?" \
	"its 24x7 events, own and included"
is "$(cat $PMU_DIR/nest_mine_imc/events/*.scale $PMU_DIR/nest_powerbus0_imc/events/PM_PB_CYC.scale |
	xargs)" "64 64 256" "and its nest events"
is "$(cpi 1) $(cpi 2)" "4 8" "a workload with every variable drives it, and its noisy partition"

must fwpmu sim stop
done_testing
