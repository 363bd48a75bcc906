#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: s390x
# Unmodified lshwc, lscpumf and perf on the emulated instructions.
# shellcheck source=tests/guest/lib/guest.sh
. /tests/lib/guest.sh

# QEMU does not call itself IBM, so perf would find no z15 metrics.
export PERF_CPUID=IBM,8561,703,T01,3.6,002f
COUNTERS="$(seq 0 5) 32 33 $(seq 64 83) $(seq 128 287) $(seq 448 495)"

# steer set|add CPU FACTOR: counter N gets (N + 1) * FACTOR
steer() {
	for counter in $COUNTERS; do
		echo "$1 $counter 0 $2 $(((counter + 1) * $3))" >$SIM_DIR/cpum_cf/counter
	done
}

# values FACTOR [COUNTERS]: what steer gave them, as lshwc prints it
values() {
	for counter in ${2:-$COUNTERS}; do
		printf ',%d' $(((counter + 1) * $1))
	done
}

# lshwc's rows, without the heading, the date and the time
rows() {
	cut -d, -f3- | sed 1d
}

must modprobe fwpmu_sim frozen=1
must modprobe fwpmu_cpum_cf
cd /tmp || exit

steer set 0 1000000007
steer set 1 3
lshwc -a >all.csv
is "$(rows <all.csv)" "CPU0$(values 1000000007)
CPU1$(values 3)
Total$(values 1000000010)" "lshwc prints all sets of all CPUs"
has "$(head -n 1 all.csv)" "ECC_BLOCKED_CYCLES_COUNT(83),L1D_RO_EXCL_WRITES(128)" "... with names"

steer set 1 5
is "$(lshwc -a 1:bp | rows)" "CPU1$(values 5 '0 1 2 3 4 5 32 33')
Total$(values 5 '0 1 2 3 4 5 32 33')" "lshwc takes a CPU list and sets"

# Hold a looping lshwc after its first READ, while a second one comes and goes.
stcctm_count() {
	awk '$1 == 0 { print $7 }' $SIM_DIR/cpum_cf/cpus
}
# On a busy host the signal can come too late, and then needs a longer interval.
for interval in 2 10 60; do
	steer set 0 1
	before=$(stcctm_count)
	lshwc -l 2 -i $interval 0:p >loop.csv &
	loop=$!
	while [ "$(stcctm_count)" = "$before" ] && kill -0 $loop; do
		sleep 0.05
	done
	kill -STOP $loop
	[ "$(stcctm_count)" = $((before + 1)) ] && break
	kill -CONT "$loop"
	wait "$loop"
done
steer add 0 10
is "$(lshwc 0:p | rows)" "Total$(values 11 '32 33')" "a second lshwc runs beside the first"
kill -CONT "$loop"
wait "$loop"
is "$(rows <loop.csv)" "Total$(values 1 '32 33')
Total$(values 11 '32 33')" "lshwc loops, undisturbed"

info=$(lscpumf -i 2>&1)
has "$info" "Version: 3.6" "lscpumf shows the version"
is "$(echo "$info" | grep -c 'counter Set')" 5 "... five authorized sets"
has "$(lscpumf -c)" "$(cat $PMU_DIR/cpum_cf/type):265	DFLT_CCFINISH" "... and the counters"
echo 6 >$SIM_DIR/cpum_cf/authorization
is "$(lscpumf -i 2>&1 | grep 'counter Set' | xargs)" \
	"Basic counter Set Problem-State counter Set" "lscpumf follows the authorization"
echo 2f >$SIM_DIR/cpum_cf/authorization

cat >work.sh <<EOF
for counter in 1 33 83 265 449; do
	echo "add \$counter 0 0 \$((counter + 16))" >$SIM_DIR/cpum_cf/counter
done
EOF
ok "perf record takes diag samples" \
	perf record -o perf.data -B -N --no-bpf-event -R -e cpum_cf_diag/CF_DIAG/ -- taskset 1 sh work.sh
perf report -i perf.data -D >report.txt 2>&1
is "$(grep -o 'Counterset:.*' report.txt | sort -u | xargs)" "Counterset:0 Counters:6 \
Counterset:1 Counters:2 Counterset:2 Counters:20 Counterset:3 Counters:160 \
Counterset:4 Counters:48" "perf report -D decodes every set"
is "$(awk '/Counter:.*Value:0x/ { sub("Value:", "", $3); print toupper($2), $3 }' report.txt |
	sort | while read -r name value; do printf '%s=%d ' "$name" "$value"; done)" \
	"DFLT_CCFINISH=281 ECC_BLOCKED_CYCLES_COUNT=99 INSTRUCTIONS=17 \
MT_DIAG_CYCLES_TWO_THR_ACTIVE=465 PROBLEM_STATE_INSTRUCTIONS=49 " "... with names and values"
has "$(cat report.txt)" "Cfvn:3 Csvn:6" "... and the trailer"

cat >work.sh <<EOF
for order in '0 0 0 3000' '1 0 0 1000' '2 0 0 10' '4 0 0 30' '0 0 1 500' '1 0 1 400' '4 0 1 2'; do
	echo "add \$order" >$SIM_DIR/cpum_cf/counter
done
EOF
is "$(perf stat -a -A -M cpi,l1mp sh work.sh 2>&1 | awk '/#/ { print $1, $NF, $(NF - 1) }' |
	sort | xargs)" "CPU0 cpi 3.00 CPU0 l1mp 4.00 CPU1 cpi 1.25 CPU1 l1mp 0.50" \
	"perf's own metrics, by CPU"

done_testing
