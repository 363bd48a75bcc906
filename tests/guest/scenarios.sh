#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: x86_64
# kernel: 6.12 7
# Rates and scenarios.
# shellcheck source=tests/guest/lib/machines.sh
. /tests/lib/machines.sh

CORE=hv_24x7/HPM_INST,domain=2,core=1/
VCPU=hv_24x7/HPM_INST,domain=3,core=0,lpar=2/
NEST=nest_phb0_imc/PM_PHB0_DMA_READS/
EVENTS=$CORE,$VCPU,$NEST,cpum_cf/INSTRUCTIONS/

counts() {
	perf_counts -C 0 -e $EVENTS fwpmu sim play "$1"
}

restart --cores 8
cat >/tmp/clean <<END
0 workload still
0 rate $CORE 1000
0 rate $VCPU 0.5
0 rate $NEST 3.2e9
0 rate cpum_cf/INSTRUCTIONS/ 7 --cpu 0
0 rate cpum_cf/INSTRUCTIONS/ 9 --cpu 1
10m rate $CORE 1
+500ms add $CORE 42
30m freeze
40m thaw
1h end
END
want="602442 1500 9600000000000 21000"
is "$(counts /tmp/clean)" "$want" "an hour passes at once, and the counts are rate times time"
{
	printf '\357\273\277# A comment\r\n\r\n'
	sed 's/ /  \t/g; s/,/ , /g; s/=/ = /; s/rate/RATE/; s/^/ /; s/$/  # 5 stop 1\r/' /tmp/clean
} >/tmp/messy
is "$(counts /tmp/messy)" "$want" "CRLF, comments, capitals and stray spaces make no difference"
first=$(counts busy-hour)
is "$(counts busy-hour)" "$first" "workloads give the same counts on every run"

must fwpmu sim rate kvm-hv/host_heap/ 4096
must fwpmu sim set kvm-hv/host_heap/ 1
play '2 end'
is "$(perf_counts -e kvm-hv/host_heap/ true)" 8193 "sim rate makes a level rise"
fails "a rate is not negative" "must be a number from 0" fwpmu sim rate $CORE -1

# wrong LINE TEXT
wrong() {
	fails "refused: $1" "line 3: $2" play '# first' '1 absent 3' "$1"
}

wrong '0 end' "0 is before the line above"
wrong '1,5 end' "'1,5' is not a time"
wrong '2' "a command is missing"
wrong '2 migrat lower' "there is no command 'migrat' (did you mean migrate?)"
wrong '2 migrate sideways' "'sideways' is none of lower|higher"
wrong '2 stop 4' "'4' is not a list of partitions from 1 to 3"
wrong '2 room 8' "'8' is not a whole number from 32 to 4096"
wrong '2 topology 2 2' "topology takes"
wrong '2 quirks reply-v2' "there is no quirk"
wrong '2 lose-data 99' "there is no CPU 99"
wrong '2 engine 1 restart' "there is no chip 1"
wrong '2 fail hv24x7 1' "there is no PMU"
wrong '2 workload lazy' "'lazy' is none of the workloads"
wrong "2 rate $CORE fast" "'fast' is not a number"
wrong '2 add hv_24x7/HPM_INST,domain=2,core=8/ 1' \
	"hv_24x7/HPM_INST,domain=2,core=8/: the simulated machine has no such counter"
is "$(cat $SIM_DIR/hv_24x7/absent)" 65535 "nothing of them was played"

cat >/tmp/all <<END
0 partitions 9
0 vcpus 4-9 2
0 add hv_24x7/HPM_INST,domain=3,core=1,lpar=9/ 1
0 stop 2,5-7
0 start 6
0 migrate higher config catalog
0 reconfigure
0 topology 2 2 010
0 absent 3
0 privileged 0
0 privileged 1
0 quirks never-complete reply-v1
0 room 2048
0 refresh_us 5
0 latency-us 1
0 version 1
0 version 2
0 threads 2
0 thread-groups 3
0 engine 8 stalled 1
0 chips 4 5
0 chipless 0
0 engine 5 mode 1
0 lose-data 0
0 lose-mt-data 1
0 authorization 2e
0 alerts 0
0 lcctl-traps 1
0 speed 4000
0 missing 2
0 smt 0
0 stcctm 0
0 machine 3931
0 facility 3.7
0 damage 2
0 fail kvm-hv 1 -1 2
0 fail-rate imc 0
END
ok "every control has a line" fwpmu sim play /tmp/all
is "$(cd $SIM_DIR && cat hv_24x7/stopped hv_24x7/vcpus hv_24x7/topology imc/chips cpum_cf/smt \
	cpum_cf/version kvm-hv/damage | xargs)" "2,5,7 1-3 0 4-9 2 2 2 10 4 5 0 3.7 2" "and they take effect"
ok "the driver knows the new machine" test -e $PMU_DIR/cpum_cf/events/DCW_REQ

restart --cores 8
for scenario in migration data-loss nest-outage noisy-neighbour; do
	ok "$scenario plays" fwpmu sim play $scenario
done

# Only a lower bound holds on a loaded host.
echo 0 >$SIM_DIR/frozen
must fwpmu sim rate $CORE 1000
echo 0.3 end >/tmp/live
at_most 300 "$(perf_counts -e $CORE fwpmu sim play /tmp/live)" "on a running machine it takes its time"

must fwpmu sim stop
done_testing
