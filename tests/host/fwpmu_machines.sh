#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The machines that come with fwpmu, and what is refused before a module loads.
. tests/host/lib/mock_machine.sh

DATA=tools/fwpmu-sim/data
copy=$work/copy

is "$(run sim machines | awk '{ print $1 }' | xargs)" \
	"e1080 power8 power9 power10 power11 powernv9 powernv10 z13 z14 z15 z16 z17" \
	"every machine is listed, and so is a sound profile"

# started MACHINE FILE...: the modules, and what these files of the simulator were told
started() {
	new_machine
	run sim start --machine "$1"
	shift
	sed 's/modprobe fwpmu_//' "$work/modules.log" | xargs printf '%s '
	for file; do
		printf '|%s' "$(cat "$SIM/$file")"
	done
}

is "$(started power8 processor hv_24x7/version)" "sim hv_24x7 hv_gpci |77|1" "POWER8 has version 1"
is "$(started E1080 processor hv_24x7/topology hv_24x7/partitions)" \
	"sim kvm_hv hv_24x7 hv_gpci |128|16 1 15|1000" "the E1080 has its size, in any letter case"
is "$(run catalog "$SIM/hv_24x7/catalog" --json |
	json 'len({(e["domain"], e["offset"]) for e in j["events"]})')" 143 \
	"the driver's parser finds its events, each with a counter of its own"
is "$(started z17 cpum_cf/machine cpum_cf/version)" "sim cpum_cf |0x9175|3.8" "a Z has cpum_cf alone"
is "$(started powernv9 imc/chips)" "sim imc |0 8" "a bare-metal machine has IMC alone"
is "$(fdtget "$SIM/imc/dtb" /mcs23@118 scale /events-2/event@8 event-name | xargs)" \
	"256 PM_MCS23_128B_RD_DISP_PORT23" "with a tree that dtc's tools read"

new_machine
refuses "an unknown machine" 2 "'z18' is none of the machines: e1080, " sim start --machine z18
refuses "an unknown workload" 2 "none of the workloads: compute, crowded" sim start --workload lazy
refuses "two machines" 2 "does not go with --profile" sim start --machine z16 --profile "$PROFILE"

# broken MACHINE FILE TEXT CONTENTS
broken() {
	rm -rf "$copy"
	cp -r "$DATA/machines/$1" "$copy"
	printf '%b\n' "$4" >"$copy/$2"
	refuses "$2: $3" 1 "$3" sim start --profile "$copy"
}

broken power10 hv_24x7/sockets "hv_24x7: sockets x chipspersocket x coresperchip must be from 1 to 65535" 9999
broken power10 hv_24x7/threads "threads: '16' is not a whole number from 1 to 8" 16
broken power10 hv_24x7/interface_version "'1' is not a whole number from 2 to 2" 1
broken power10 processor "processor: 'ten' is not a whole number from 1 to 65535" ten
broken power10 hv_24x7/partitions "partitions, line 2: '2-1001' is not a list of partitions from 1 to 1000" '1 2\n2-1001 1'
broken power10 hv_24x7/partitions "line 1: '4096' is not a whole number from 0 to 2048" '1 4096'
broken power10 hv_24x7/partitions "leaves out partition 2" '1,3 4'
broken power10 hv_24x7/events "events, line 2: 'A/B' is not a name" '[X core]\nA/B'
broken power10 hv_24x7/events "line 1: an event needs a title" 'A'
broken power10 hv_24x7/events "not for 'thread'" '[X thread]\nA'
broken power10 hv_24x7/events "more than 2000 events" "[X core]\nA$(printf '{0,1,2,3}%.0s' 1 2 3 4 5 6)"
broken powernv9 imc/events "room for 15 units of 32 events" '[x 1]\nA{0,1,2,3,4,5}{0,1,2,3,4,5}'
broken powernv9 imc/chips "chips: chip 8 is there twice" '8 0 0x8'
broken powernv9 imc/chips "must be from 1 to 64, not 65" "$(seq 65)"
broken powernv9 imc/chips "from 0 to 2147483647" 0x80000000
broken z16 cpum_cf/sysinfo "with numbers from 0 to 0xffff" 'Type: 39310'

# workload TEXT CONTENTS
workload() {
	printf '%b\n' "$2" >"$work/load"
	refuses "workload: $1" 1 "$1" sim start --machine z16 --workload "$work/load"
}

workload "line 2: there is no variable 'bussy' (did you mean busy?)" 'cpi = 2\nbussy = 1'
workload "busy must be from 0 to 1, not 80" 'busy = 80'
workload "l2 + l3 + l4_local + l4_remote must be from 0 to 1" '[noisy]\nl2 = 0.99'
workload "cpi must be from 0" 'cpi = 1 / 0'
workload "line 1: a line is NAME = VALUE" 'busy 0.5'
is "$(cat "$work/modules.log")" "" "no module was loaded for any of them"

# The E1080 as the command sees it once it runs, for the rates of all its counters
run sim start --machine e1080
pmu_24x7 hv_24x7 9 simulator
rm "$PMUS"/hv_24x7/events/*
run catalog "$SIM/hv_24x7/catalog" --json | json '"\n".join(
	"{name} domain={},offset={offset:#x},{}=?,lpar=0x0".format(
		*((1, "chip") if e["domain"] == 1 else ("?", "core")), **e) for e in j["events"])' |
	while read -r name terms; do event hv_24x7 "$name" "$terms"; done
cp "$DATA/machines/e1080/hv_24x7/partitions" "$SIM/hv_24x7/vcpus"
put "$SIM/frozen" 1

# rates WORKLOAD EXPRESSION: r(EVENT, DOMAINS, LPAR) lists the rates in those places
rates() {
	: >"$SIM/hv_24x7/rates"
	echo "0 workload $1" | run sim play -
	python3 - "$SIM/hv_24x7/rates" "$PMUS/hv_24x7/events" <<END
import re, struct, sys
records = list(struct.iter_unpack("4Q", open(sys.argv[1], "rb").read()))
def r(event, domains, lpar=None):
    offset = int(re.search("offset=(\w+)", open(f"{sys.argv[2]}/{event}").read())[1], 16)
    return [rate // 1000 for config, config1, _, rate in records
            if config >> 32 == offset and config & 15 in domains and lpar in (None, config1)]
VCPU = (3, 4, 5, 6)
print($2)
END
}

for load in idle mixed compute memory noisy-neighbour; do
	is "$(rates $load 'len(r("HPM_PCYC", VCPU)), min(r("HPM_PCYC", VCPU)) > 0,
		sum(r("HPM_PCYC", VCPU)) < sum(r("HPM_PCYC", [2])),
		all(a < b for a, b in zip(r("HPM_NON_IDLE_PCYC", [2]), r("HPM_PCYC", [2]))),
		sum(r("HPM_INST", VCPU)) == sum(r("HPM_INST", [2])),
		all(a + b == c for a, b, c in zip(*(r("CPM_CS_FROM_MEM_" + kind, (2, *VCPU))
			for kind in ("LOCAL", "NON_LOCAL", "LDATA"))))')" \
		"8000 True True True True True" "$load: every virtual CPU runs, fits its core, and adds up"
done
is "$(rates noisy-neighbour '[sum(r(e, VCPU, 2)) > 2 * sum(r(e, VCPU, 3))
	for e in ("HPM_PCYC", "CPM_CS_FROM_MEM_LDATA")]')" "[True, True]" \
	"the noisy partition is far ahead of the largest"
is "$(rates still 'max(record[3] for record in records)')" 0 "still stops everything"

done_testing
