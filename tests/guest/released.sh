#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# lab: --module squatter --module released_driver --module samples/acme
# What release 0.1.0 offered is all still there, and what the modules of 7c7f950 added.

# shellcheck source=tests/guest/lib/guest.sh
. /tests/lib/guest.sh

parameters=/sys/module/released_driver/parameters
counter=$PMU_DIR/released_counter

# keys: the names of all members of the JSON on standard input
keys() {
	grep -o '"[a-z_]*" *:' | tr -d '": ' | sort -u
}

# missing WORDS: those that are no line of standard input
missing() {
	cat >/tmp/present
	for word in $1; do
		grep -qx "$word" /tmp/present || echo "$word"
	done
}

must fwpmu sim start >/dev/null
sh /tests/lib/interfaces.sh >/tmp/interfaces
for kind in text sysfs parameter export debugfs quirk file tracepoint; do
	must grep -h "^$kind " /tests/data/release-0.1.0 /tests/data/release-7c7f950/interfaces \
		>/tmp/released
	is "$(grep -vxFf /tmp/interfaces /tmp/released)" "" \
		"each of $(wc -l </tmp/released) lines of kind $kind still holds"
done

has "$(cat $PMU_DIR/hv_24x7/format/lpar)" config1:0- "lpar= starts where it did"
at_most 31 "$(cut -d- -f2 $PMU_DIR/hv_24x7/format/lpar)" "and is no narrower"

# A command that gets to its surplus operands has taken all flags.
while read -r line; do
	# shellcheck disable=SC2086 # the line is a list of words
	fails "fwpmu $line" "unexpected argument" fwpmu $line 1 2 3 4
done <<END
status --json
catalog --search word -s word --verbose -v --all -a --json --events --groups --formulas
catalog --show NAME
watch --interval 0.5 --count 2 --by lpar --lpar 1,2 --pmu hv_24x7 --csv
watch -i 0.5 -n 2 --by core --json
capture
selftest --interval 1 -i 1
sim start --frozen --catalog FILE --imc-dtb FILE --cores 4 --profile DIR --prefix fw_
sim set --cpu 0
sim add --cpu 0
sim fail
sim calls
sim stop
END

fwpmu watch -i 0.2 -n 1 --csv >/tmp/log
is "$(head -n 1 /tmp/log)" time,pmu,scope,id,metric,value,unit,seconds,gap "the columns of a log"
is "$(cut -d, -f3,5,7 /tmp/log | missing "chip,memory_read,MB/s chip,memory_write,MB/s
	pool,pool_used,bytes pool,pool_limit,bytes pool,pool_reclaimed,bytes core,cycles,1/s
	core,instructions,1/s core,cpi,cycles/instruction cpu,cycles,1/s")" "" "its metrics and units"
is "$(fwpmu watch -i 0.2 -n 1 --json | keys |
	missing "time readings pmu scope id metric value unit seconds gap")" "" "its members in JSON"
is "$(fwpmu status --json | keys | missing "simulator pmus name family present driver backend
	events calls failures resets gaps busy_wait_us last_error last_read")" "" "those of status"
is "$(fwpmu catalog --json | keys | missing "version built size events name domain offset flags
	description long_description groups unusable commands domain_name command formulas
	damage")" "" "those of catalog"

ok "a driver of that release, which uses every exported function, loads" insmod released_driver.ko
is "$(perf_counts -e released_counter/event=0/ -e released_counter/triple/ \
	-e '{released_counter/event=1/,released_counter/event=3/}' \
	sh -c "cat $counter/hooks >/tmp/hooks; echo 100 >$parameters/value")" \
	"100 300 200 400" "it counts, alone and in a group"
is "$(cat /tmp/hooks $counter/hooks | xargs)" \
	"attached=1 opened=4 started=4 committed=1 attached=1 opened=0 started=0 committed=1" \
	"its hooks are called"
is "$(cat $counter/events/triple.unit $counter/cpumask $counter/fwpmu/backend | xargs)" \
	"a?b 0 hardware" "it has its files"
is "$(perf_counts -e released_gauge/event=1/ true)" 200 "its gauge shows a level"
is "$(perf_counts -a -C 0 -e released_own/event=0/ true)" 7 "its own callbacks are used"
ok "and keep accounts" test "$(cat $PMU_DIR/released_own/fwpmu/resets)" -gt 0

is "$(perf_counts -e released_counter/event=0/ sh -c "
	echo 1 >$parameters/epoch; echo 101 >$parameters/value") $(cat $counter/fwpmu/resets)" \
	"0 1" "a new epoch is a reset, though the counter rose"
echo -1 >$parameters/status
is "$(perf_counts -e released_counter/event=0/ true) $(cat $counter/fwpmu/gaps)" "0 2" \
	"a failed start and stop are gaps"
ok "it unloads" rmmod released_driver

done_testing
