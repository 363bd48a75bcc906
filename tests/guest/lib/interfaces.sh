#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Print what the loaded modules offer, one thing a line.
#
# With "machines NAME...", start each of those and print its events instead.  An event
# stands once, below a title such as "[z16 z17]" with all the machines that have it.
# "expand" turns such a list on standard input into lines "MACHINE EVENT".

if [ "$1" = expand ]; then
	exec awk '
		/^#/ { next }
		/^\[/ { count = split(substr($0, 2, length($0) - 2), machines); next }
		{ for (i = 1; i <= count; i++) print machines[i], $0 }'
fi

cd /sys/bus/event_source/devices || exit

if [ "$1" = machines ]; then
	shift
	for machine; do
		fwpmu sim start --frozen --machine "$machine" --workload still >&2 || continue
		echo "@ $machine"
		for pmu in */fwpmu; do
			grep -Hs . "${pmu%/*}"/events/*
		done
		fwpmu sim stop >&2
	done | awk '
		$1 == "@" { machine = $2; next }
		{ machines[$0] = machines[$0] " " machine }
		END { for (event in machines) print "[" substr(machines[event], 2) "]\t" event }' |
		sort | awk -F'\t' '$1 != title { print title = $1 } { print $2 }'
	exit
fi

for pmu in */fwpmu; do
	pmu=${pmu%/*}
	grep -s . "$pmu"/format/* "$pmu"/events/* | sed 's/^/text /'
	find "$pmu/" -type f ! -path '*/events/*' ! -path '*/format/*' ! -path '*/power/*' \
		! -name uevent ! -name perf_event_mux_interval_ms -exec stat -c 'sysfs %a %n' {} +
done

cd /sys/module || exit
stat -c 'parameter %a %n' fwpmu_*/parameters/*
strings /modules/fwpmu_*.ko | sed -n 's/^__ksymtab_\(.*fwpmu_\)/export \1/p' | sort -u

cd /sys/kernel/debug || exit
find fwpmu_sim -type f -exec stat -c 'debugfs %a %n' {} +
sed 's/[][]//g; s/^/quirk /' fwpmu_sim/hv_24x7/quirks

stat -c 'file %a %n' /dev/hwctr /proc/service_levels /sys/kernel/fwpmu
sed -n 's/^\tfield:.*[ ]\([a-z_]*\)[][0-9]*;\toffset.*/tracepoint fwpmu_call \1/p' \
	/sys/kernel/tracing/events/fwpmu/fwpmu_call/format | grep -v common_
