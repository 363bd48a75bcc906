#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: x86_64
# kernel: 6.12 7 DIR
# The simulated partitions obey their machine, and watch tells why one is slow.

# shellcheck source=tests/guest/lib/machines.sh
. /tests/lib/machines.sh

TIME=entitled_capped_uncapped_donated_idle_timebase_by_partition
WAITS=partition_hypervisor_queuing_times_time_waiting_for

# One second of the frozen machine.  A line for each partition: its id, and in cores what 24x7
# counts, its entitlement, its use within and beyond that, what it gave away, and both waits.
second() {
	events=$(while read -r lpar vcpu; do
		for domain in 3 4 5 6; do echo "hv_24x7/HPM_PCYC,domain=$domain,core=$vcpu,lpar=$lpar/"; done
		[ "$vcpu" = 0 ] || continue
		for event in entitled_cycles consumed_capped_cycles consumed_uncapped_cycles cycles_donated; do
			echo "hv_gpci/${TIME}_$event,sibling_part_id=$lpar/"
		done
		for event in entitlement phys_processor; do echo "hv_gpci/${WAITS}_$event,partition_id=$lpar/"; done
	done <$PMU_DIR/hv_gpci/firmware/virtual_cpus | xargs | tr ' ' ,)
	perf stat -x' ' -C 0 -e "$events" sh -c 'echo 1 end | fwpmu sim play -' 2>&1 | awk '
		{ lpar = $2; sub(/.*=/, "", lpar); lpar += 0 }
		$2 ~ /^hv_24x7/ { cycles[lpar] += $1; next }
		{ line[lpar] = line[lpar] sprintf(" %.6f", $1 / 512e6) }
		END { for (lpar = 1; lpar in line; lpar++) printf "%d %.6f%s\n", lpar, cycles[lpar] / 3.9e9, line[lpar] }'
}

# laws CORES: print each that the lines of `second` break.  Partition 4 is capped and 6 dedicated.
laws() {
	awk -v cores="$1" '
		function differ(a, b) { return a - b > 0.00001 || b - a > 0.00001 }
		differ($2, $4 + $5) { print $1 ": 24x7 disagrees" }
		$4 > $3 + 0.00001 || ($5 > 0.00001 && differ($4, $3)) { print $1 ": capped and uncapped" }
		($1 == 4 || $1 == 6) && $5 > 0.00001 { print $1 ": beyond its cap" }
		$7 > 0 && differ($4, $3) && $8 < 0.1 { print $1 ": waits for what it has" }
		$1 == 6 && (differ($4 + $6, 2) || $7 + $8 > 0) { print "6 is not dedicated" }
		{ used += $2; entitled += $3 }
		END { if (NR != 6 || used > cores || entitled > cores) print NR " partitions use " used }'
}

restart --machine power10
for workload in idle mixed compute memory noisy-neighbour starved crowded; do
	play "0 workload $workload"
	second >"/tmp/$workload"
	is "$(laws 24 <"/tmp/$workload")" "" "$workload obeys the machine"
done
is "$(awk '$1 != 6 { used += $2 } END { print (used > 21) }' /tmp/crowded)" 1 "crowded fills the pool"

# figures OPTION...: as "ID METRIC VALUE"
figures() {
	fwpmu watch --view entitlement -i 1 -n 1 --csv "$@" | awk -F, '{ print $4, $5, $6 }'
}

# verdict: of our partition, by the rules of the manual's page
verdict() {
	figures | awk '{ is[$1 " " $2] = $3 }
		END {
			print (is["1 wait_entitlement"] > 100 && is["1 entc"] < 110 ? "starved" : \
				is["1 wait_processor"] > 100 ? "crowded" : \
				is["2 entc"] > 150 ? "noisy-neighbour" : "mixed")
		}'
}

play '0 workload starved'
echo 0 >$SIM_DIR/frozen
is "$(figures | awk '$1 == 1 && $2 ~ /^(physc|entitlement|entc|wait_entitlement)$/ {
	want = $2 == "entc" ? 100 : $2 ~ /^wait/ ? waits * 1000 : 4
	print $2, ($3 > 0.8 * want && $3 < 1.2 * want) }' waits="$(awk '$1 == 1 { print $7 }' /tmp/starved)" | xargs)" \
	"physc 1 entitlement 1 entc 1 wait_entitlement 1" "watch gives cores, percent and milliseconds"
for workload in starved crowded noisy-neighbour mixed; do
	play "0 workload $workload"
	is "$(verdict)" $workload "its figures tell $workload"
done

printf '2,db1\n3,"web, front"\n' >/tmp/names
table=$(fwpmu watch --view entitlement -i 0.1 -n 1 --names /tmp/names)
has "$table" "lpar 1 sim-lpar*" "ours is marked, and has the machine's name for it"
has "$table" "lpar 3 web, front " "others have the file's"
is "$(figures -i 0.1 --names /tmp/names --lpar DB1,self,sim-lpar,5 | awk '$2 == "physc" { print $1 }' | xargs)" \
	"1 2 5 self" "--lpar takes names and self"
has "$(fwpmu watch -i 0.1 -n 1 --json --lpar self --view cycles)" '"name":"sim-lpar","self":true' "JSON has both"
has "$(fwpmu watch -i 0.1 -n 1 --names /tmp/names -e "hv_gpci/${TIME}_entitled_cycles,sibling_part_id=db1/")" \
	"sibling_part_id=2/" "an event takes a name"
fwpmu watch --view entitlement -i 0.2 -n 2 --names /tmp/names --prometheus /tmp/file.prom --csv >/tmp/log
for series in 'place_info{pmu="hv_gpci",scope="lpar",id="2",name="db1"} 1' 'wait_seconds_total{' \
	'place_self{pmu="hv_gpci",scope="lpar",id="1"} 1' 'entc_ratio{'; do
	has "$(cat /tmp/file.prom)" "fwpmu_$series" "Prometheus has ${series%%\{*}"
done
has "$(fwpmu report --names /tmp/names /tmp/log | awk '$1 == 2 { print $2, $5 }')" "db1 4." \
	"a report of the log has the view and the names"

play '0 entitlement 6 dedicated' '0 gpci-quirks dedicated-unentitled service-partitions'
is "$(figures -i 0.1 --lpar 6 | awk '$2 ~ /^ent(c|itlement)$/' | xargs)" "6 entitlement 6 entc" \
	"an entitlement that firmware does not tell is not 0"
is "$(fwpmu watch --by lpar --view cycles -i 0.1 -n 1 --csv | awk -F, '$5 == "cycles" { print $4 }' | xargs)" \
	"1 2 3 4 5 6" "partition 0 is not taken for ours"
play '0 gpci-quirks none' '0 privileged 0'
is "$(figures -i 0.1 2>/tmp/said | awk '$2 == "physc" { print $1 }')" self "without privilege there is ours"
has "$(cat /tmp/said)" "switched off on the HMC" "... and the reason"
play '0 gpci-quirks own-refused'
fails "or only the reason" "switched off on the HMC" fwpmu watch --view entitlement

# A Power10 with none of the older events
rm -rf /tmp/profile
must fwpmu capture /tmp/profile >/dev/null
rm /tmp/profile/hv_24x7/catalog
echo include power10-core >/tmp/profile/hv_24x7/events
restart --profile /tmp/profile
echo 0 >$SIM_DIR/frozen
is "$(fwpmu watch --view affinity,neighbours --lpar 2 -i 0.5 -n 1 --csv |
	awk -F, '$5 == "local_memory" { print $5, int($6 + 0.5) } $5 ~ /^(cpi|memory_loads)$/ { print $5, ($6 > 0) }' |
	xargs)" "local_memory 85 memory_loads 1 cpi 1" "the views work on Power10's likely names alone"
restart --machine power8
echo 0 >$SIM_DIR/frozen
is "$(fwpmu watch --view memory -i 0.5 -n 1 --csv | grep -c ',memory_[a-z]*,[1-9]')" 4 "POWER8 has memory traffic"

must fwpmu sim stop
done_testing
