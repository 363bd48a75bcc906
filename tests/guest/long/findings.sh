#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: x86_64
# kernel: 6.12
# The report finds the simulator's workloads in what watch logs while a job sets them.
# shellcheck source=tests/guest/lib/report.sh
. /tests/lib/report.sh
cd /tmp || exit

# grave WORKLOAD: the rule and place of each grave finding, when that is on for a while
grave() {
	printf '%s\n' "0 workload mixed" "12 workload $1" "18 workload mixed" "22 end" >scenario
	fwpmu watch --view entitlement,neighbours -i 1 --csv -- fwpmu sim play scenario >log 2>/dev/null
	fwpmu report --json log | awk -F'"' '
		$2 == "id" { id = $4 }
		$2 == "rule" { rule = $4 }
		$2 == "grave" && /true/ { print rule, id }'
}

must fwpmu sim start --machine power10 --workload mixed
is "$(grave starved | head -n 1)" "starved 1" "our partition is starved"
# The capped partition also runs out of entitlement then.
has "$(grave crowded)" "crowded 1" "the pool is crowded"
is "$(grave noisy-neighbour | head -n 1)" "noisy_neighbour 2" "partition 2 is noisy"
is "$(grave mixed)" "" "an even load has nothing grave"

must fwpmu sim stop
done_testing
