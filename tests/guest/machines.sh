#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: x86_64
# kernel: 6.12 7
# The simulated machines: their numbers add up, and a capture gives the same machine.
# shellcheck source=tests/guest/lib/machines.sh
. /tests/lib/machines.sh

# counts EVENT...: in one second
counts() {
	perf_counts -C 0 -e "$(echo "$@" | tr ' ' ,)" sh -c 'echo 1 end | fwpmu sim play -'
}

sum() {
	tr ' ' '\n' | awk '{ sum += $1 } END { printf "%.0f", sum }'
}

# vcpus EVENT LPAR COUNT: a partition's event, in all its places
vcpus() {
	for vcpu in $(seq 0 $(($3 - 1))); do
		for domain in 3 4 5 6; do
			echo "hv_24x7/$1,domain=$domain,core=$vcpu,lpar=$2/"
		done
	done
}

# shellcheck disable=SC2046
{
	restart --machine power9 --workload noisy-neighbour
	noisy=$(counts $(vcpus HPM_INST 2 8) | sum)
	others=$(counts $(vcpus HPM_INST 1 10; vcpus HPM_INST 3 6; vcpus HPM_INST 4 4) | sum)
	is "$(counts $(seq 0 19 | sed 's|.*|hv_24x7/HPM_INST,domain=2,core=&/|') | sum)" \
		$((noisy + others)) "the cores run the partitions' instructions"
	at_most "$(counts $(vcpus HPM_PCYC 1 10; vcpus HPM_PCYC 2 8; vcpus HPM_PCYC 3 6
		vcpus HPM_PCYC 4 4) | sum)" $((20 * $(counts hv_24x7/HPM_PCYC,domain=2,core=0/))) \
		"the partitions' cycles fit into the cores'"
	loads=$(counts $(vcpus CPM_CS_FROM_MEM_LDATA 2 8) | sum)
	is "$(counts $(vcpus CPM_CS_FROM_MEM_LOCAL 2 8; vcpus CPM_CS_FROM_MEM_NON_LOCAL 2 8) | sum)" \
		"$loads" "local and remote loads are all loads"
	at_most $((10 * $(counts $(vcpus CPM_CS_FROM_MEM_LDATA 1 10) | sum))) "$loads" \
		"the noisy partition has ten times the memory traffic of a larger one"
	is "$(counts $(vcpus HPM_PCYC 1 10) | tr ' ' '\n' | sort -u | wc -l)" 40 \
		"each counter has a rate of its own"

	restart --machine power10
	echo 'busy = 1; cpi = 0.01; l1_miss = 1; local = 0' | tr ';' '\n' >/tmp/flood
	play '0 workload /tmp/flood'
	is "$(counts $(for link in 0 3 7; do for kind in DATA TOTAL_UTIL AVLBL_CYCLES; do
		echo "hv_24x7/PM_XLINK${link}_OUT_ODD_$kind,chip=1/"; done; done) |
		awk '{ for (i = 1; i < NF; i += 3) printf "%d", ($i < $(i + 1) &&
			$(i + 1) < $(i + 2) && $(i + 1) > 0.7 * $(i + 2)) }')" 111 \
		"a flood fills the links, but not past 100%"

	restart --machine z17
	is "$(counts $(seq 145 183 | sed 's|.*|cpum_cf/event=&/|' | sed '/=18/d') | sum)" \
		"$(counts cpum_cf/L1I_DIR_WRITES/ cpum_cf/L1D_DIR_WRITES/ | sum)" \
		"z17's sources add up to its misses"
}

# All that a tool can see of the machine, and how fast an event of it runs
portrait() {
	(cd $PMU_DIR && find kvm-hv/ hv_24x7/ nest_*/ cpum_cf/ -type f \
		\( -path '*/event*/*' -o -path '*/interface/*' \) 2>/dev/null | sort | xargs cat | md5sum)
	(cd $SIM_DIR && cat hv_24x7/vcpus hv_24x7/threads hv_24x7/version imc/chips cpum_cf/speed)
	(cd $SIM_DIR && cat processor cpum_cf/machine cpum_cf/version)
	counts "$1"
}

same_after_capture() {
	restart --machine "$1"
	before=$(portrait "$2")
	rm -rf /tmp/profile
	must fwpmu capture /tmp/profile >/dev/null
	restart --profile /tmp/profile
	is "$(portrait "$2")" "$before" "a capture of $1 is the same machine"
}

for machine in ${MACHINES:-power8 e1080 powernv10 z13}; do
	case $machine in
	z*) same_after_capture "$machine" cpum_cf/CPU_CYCLES/ ;;
	powernv*) same_after_capture "$machine" nest_xlink0_imc/PM_XLINK0_OUT_ODD_DATA/ ;;
	*) same_after_capture "$machine" hv_24x7/HPM_INST,domain=4,core=1,lpar=3/ ;;
	esac
done

fails "exec tells a missing command" "cannot run nosuch" fwpmu sim exec -- nosuch
# shellcheck disable=SC2016
is "$(fwpmu sim exec -- sh -c 'echo $0; exit 7' --help; echo $?)" "--help
7" "exec passes on the arguments and the status"

must fwpmu sim stop
done_testing
