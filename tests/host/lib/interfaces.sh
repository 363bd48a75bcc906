#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Print what the fwpmu on the path offers, one thing a line, in no order and with repeats.
# Run it at the top of the checkout.
. tests/host/lib/mock_perf.sh

STORED=tests/host/data/release-7c7f950
DAY=Documentation/examples/z16-day.csv

# as FUNCTION ARGUMENT...: standard input, through that function of interfaces.py
as() {
	python3 -IS tests/host/lib/interfaces.py "$@"
}

# takes COMMAND FLAG NAME: list FLAG as NAME if the command takes it, with VALUE if it needs one.
# The command ends at one of two unknown flags, and so never runs.
takes() {
	# shellcheck disable=SC2086 # a command may be two words
	case $(run $1 "$2" --first --second) in
	*"bad option $2"*) ;;
	*"bad option --first"*) echo "flag $1 $3" ;;
	*) echo "flag $1 $3 VALUE" ;;
	esac
}

# flags COMMAND: those of its help.  A short one is listed with what it stands for: -i=--interval.
flags() {
	# shellcheck disable=SC2086
	fwpmu $1 --help | grep -oE -- '(-[a-zA-Z], )?--[a-z][-a-z]*' | sed 's/, /=/' >"$work/flags"
	cut -d= -f2 "$work/flags" | sort -u | while read -r flag; do
		takes "$1" "$flag" "$flag"
	done
	grep '=' "$work/flags" | while read -r pair; do
		takes "$1" "${pair%=*}" "$pair"
	done
}

# choices KIND ARGUMENT...: the names that this command line is told to choose from
choices() {
	kind=$1
	shift
	run "$@" | sed -n "s/.*none of the ${kind}s: //p" | tr -d , | xargs -r printf "name $kind %s\n"
}

# machine NAME: the release's machine as mock files, with one partition of one virtual CPU.
# In each interval, every event counts 100.
machine() {
	new_machine
	sh tests/guest/lib/interfaces.sh expand <tests/guest/data/release-7c7f950/machines |
		sed -n "s/^$1 //p" >"$work/events"
	cut -d/ -f1 "$work/events" | sort -u | while read -r name; do
		case $name in
		hv_24x7) pmu_24x7 "$name" 9 simulator && rm "$PMUS/$name"/events/* ;;
		*) pmu "$name" 8 simulator ;;
		esac
		mkdir -p "$PMUS/$name/events"
		[ "$name" = cpum_cf ] || put "$PMUS/$name/cpumask" 0
		put "$PMUS/$name/fwpmu/unanswered" 0
	done
	while IFS=: read -r file text; do
		echo "$text" >"$PMUS/$file"
	done <"$work/events"
	put "$SYSFS_PATH/devices/system/cpu/cpu0/topology/physical_package_id" 0
	[ "$1" != z16 ] || put "$PROCFS_PATH/sysinfo" "Type: 3931"
	rules '9 *000[0-3]000[12] *: 0 100' '9 *0000000[3-6] 1 *: 0 100' '9 * ffff *: 0' '8 *: 0 100'
}

once() {
	fwpmu watch -i 0.01 -n 1 "$@"
}

series() {
	rm -f "$work/out.prom"
	once --prometheus "$work/out.prom" "$@"
	as series <"$work/out.prom"
}

# own MACHINE OPTION...
own() {
	name=$1
	shift
	once --json --metrics $STORED/metrics.json "$@" | as own_readings "$name"
}

# The command line
fwpmu --help | sed -n 's/^  \([a-z]*\( [a-z]\+\)\?\)  .*/\1/p' | while read -r command; do
	echo "command $command"
	flags "$command"
done
for flag in -h --help --version; do
	fwpmu $flag >/dev/null && echo "flag $flag"
done

fwpmu sim machines | awk '{ print "name machine", $1 }'
choices workload sim start --workload nosuch
choices scenario sim play nosuch
cp -r tests/guest/data/release-7c7f950/profile "$work/profile"
put "$work/profile/hv_24x7/events" "include nosuch"
choices catalog sim start --profile "$work/profile"

# What needs no PMU
for name in power10 z13 z14 z15 z16 z17; do
	fwpmu metrics --machine $name --json | as metrics $name
done
fwpmu metrics --json | as members metrics

fwpmu catalog "$PROFILE" --all --json | as members catalog
# With the formulas beyond its end
cp "$PROFILE/hv_24x7/catalog" "$work/damaged"
printf '\002' | dd of="$work/damaged" bs=1 seek=$((0x5b)) conv=notrunc status=none
fwpmu catalog "$work/damaged" --json 2>/dev/null | as members catalog

for log in power10.csv z16.json; do
	fwpmu report --json $STORED/$log >"$work/report"
	as log $log <"$work/report"
	as members report <"$work/report"
done
fwpmu report --json --machine z16 $DAY | as members report
fwpmu report --json $DAY | as members report
fwpmu report --json --machine z16 --compare $DAY $DAY | as members "report --compare"
fwpmu report --json --metrics $STORED/metrics.json $STORED/power10.csv | as own_view

# What needs one
machine power10
series --view memory,pools,cycles,affinity,neighbours,fabric -M link_data,pump_retries \
	--metric Memory_BW --lpar 1
series --view cycles
series -e hv_24x7/PM_PAU_CYC,chip=0/
own power10 -M my_power --lpar 1
own power10 --view mine --lpar 1
echo "columns $(once --csv | head -n 1)"
once --json | as members watch
rules '8 *: 0 EIO'
once --json --pmu kvm-hv 2>/dev/null | as members watch

fwpmu status --json | as members status
put "$PMUS/kvm-hv/fwpmu/last_error" "it failed"
put "$PMUS/kvm-hv/fwpmu/last_read" 1
put "$PMUS/kvm-hv/fwpmu/unanswered_at" "CPU 0"
rm "$PMUS/kvm-hv/fwpmu/unanswered"
pmu cpum_cf 7
fwpmu status --json | as members status

machine powernv9
series --view memory
own powernv9 -M my_nest

machine z16
series --view capacity,cycles -M prbstate,finite_cpi,est_cpi,scpl1m,tlb_percent,tlb_miss
own z16 -M my_z
once --json -M lspr | as members watch
