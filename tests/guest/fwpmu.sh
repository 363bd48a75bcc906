#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The fwpmu command on the real modules.  Its host tests have the rest.

# shellcheck source=tests/guest/lib/watch.sh
. /tests/lib/watch.sh

profile=/tests/data/profile-v1
reads=PM_MCS_128B_RD_DATA_BLOCKS_MC0_CHAN01

flat() {
	fwpmu "$@" 2>&1 | tr -s ' \n' ' '
}

# amount ROW: its rates times their intervals
amount() {
	grep ",$1," $log | awk -F, '{ sum += $6 * $8 } END { printf "%.2f", sum }'
}

has "$(su nobody -c 'fwpmu sim start --help')" --frozen "help needs no privilege"
fails "start does" "needs root" su nobody -c 'fwpmu sim start'
# A good name in itself, and too long only with a PMU's behind it
fails "a start that the kernel refuses says why" "no name for a PMU" \
	fwpmu sim start --prefix "$(printf %0255d 0)"
is "$(grep fwpmu /proc/modules)" "" "and leaves nothing loaded"

must fwpmu sim start --frozen --profile $profile
has "$(su nobody -c 'fwpmu status' | tr -s ' \n' ' ')" "not authorized: crypto" \
	"status shows anybody the profile's authorization"
fails "steering needs root" "only root" su nobody -c 'fwpmu sim calls imc'
fails "and so does watching" "run as root" su nobody -c 'fwpmu watch'
fails "a counter that the machine lacks" "no such counter" fwpmu sim add cpum_cf/event=400/ 1
fails "a CPU that it lacks" "no CPU 99" fwpmu sim add --cpu 99 cpum_cf/CPU_CYCLES/ 1

must fwpmu capture /tmp/captured >/dev/null
ok "capture gives back the profile that is played" diff -r $profile /tmp/captured
rm -r /tmp/captured

events=$(fwpmu catalog -v | sed -n "s/^  perf stat -a -e '*\([^']*\)'* sleep 1$/-e \1/p")
set -f
# shellcheck disable=SC2086 # many options
is "$(perf_counts -a $events true | tr ' ' '\n' | grep -cx 0)" 38 "perf takes each command of catalog"
set +f

start_watch
await ',cpu,1,cpi,'
fwpmu sim add hv_24x7/$reads,chip=1/ 1000
fwpmu sim add --cpu 1 nest_mcs01_imc/$reads/ 1000
fwpmu sim add hv_24x7/CPM_PCYC,domain=2,core=3/ 12345
fwpmu sim add --cpu 1 cpum_cf/INSTRUCTIONS/ 678
fwpmu sim set kvm-hv/host_heap/ 4096
await ',cpu,1,cpi,'
fails "stop is refused meanwhile" "fwpmu (pid $watcher)" fwpmu sim stop
stop_watch
is "$(amount hv_24x7,chip,0,memory_read) $(amount hv_24x7,chip,1,memory_read)" "0.00 524.29" \
	"watch shows the traffic of a socket's second chip"
is "$(amount imc,chip,2,memory_read) $(amount imc,chip,6,memory_read)" "0.00 524.29" "and the nest's"
is "$(amount core,3,cycles) $(amount cpu,1,instructions)" "12345.00 678.00" "cycles and instructions"
is "$(grep heap,pool_used $log | tail -n 1 | cut -d, -f6)" 4096 "and a level"
is "$(grep -c 'outage$\|reset$' $log)" 0 "counters that stand still are no gap"

# calls_for INTERVALS
calls_for() {
	before=$(fwpmu sim calls hv_24x7)
	fwpmu watch -i 0.01 -n "$1" --pmu hv_24x7 >/dev/null
	echo $(($(fwpmu sim calls hv_24x7) - before))
}
is $(($(calls_for 11) - $(calls_for 1))) 10 "an interval costs one hypercall for 24 counters"

echo 0 >$SIM_DIR/frozen
start_watch --pmu hv_24x7,kvm-hv,imc
await 'core,3,cycles,[1-9]'
for pmu in hv_24x7 kvm-hv; do fwpmu sim fail $pmu 1000000; done
echo 6 status 3 >$SIM_DIR/imc/control
for row in core,3,cycles heap,pool_used imc,chip,6,memory_read; do await "$row,,.*outage"; done
for pmu in hv_24x7 kvm-hv; do fwpmu sim fail $pmu 0; done
echo 6 restart >$SIM_DIR/imc/control
for row in core,3,cycles heap,pool_used imc,chip,6,memory_read; do await "$row,[1-9]"; done
echo lower >$SIM_DIR/hv_24x7/migrate
await 'core,3,cycles,[1-9]'
stop_watch
is "$(grep -c 'core,3,cycles,,.*reset' $log)" 1 "a migration is one gap"
is "$(grep -c 'hv_24x7,.*,0,[^,]*/[^,]*,' $log)" 0 "neither that nor an outage shows as zero"
is "$(grep -c 'imc,chip,2,.*outage' $log)" 0 "and the other chip goes on"

has "$(flat selftest -i 0.01)" "6 passed, 0 failed, 0 skipped" "selftest passes on moving counters"
echo 50 >$SIM_DIR/kvm-hv/fail_rate
fails "and fails on failing firmware" "last error: H_GUEST_GET_STATE" fwpmu selftest -i 0.01
must fwpmu sim stop

must fwpmu sim start --prefix fw_
is "$(fwpmu watch -i 0.1 -n 1 --by lpar --csv | grep 'cpi,[0-9]' | cut -d, -f2-4 | xargs)" \
	"fw_hv_24x7,lpar,1 fw_hv_24x7,lpar,2 fw_hv_24x7,lpar,3" "watch finds the partitions"
echo 0 >$SIM_DIR/hv_24x7/privileged
has "$(flat status)" "switched off for this partition on the HMC" "status sees collection go off"
has "$(flat watch -i 0.1 -n 1 --by lpar)" "lpar self" "and watch keeps to this partition"
ok "stop" fwpmu sim stop
is "$(grep fwpmu /proc/modules)" "" "unloads everything"

done_testing
