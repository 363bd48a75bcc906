#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Print what the loaded modules offer, one thing a line.

cd /sys/bus/event_source/devices || exit
for pmu in */fwpmu; do
	pmu=${pmu%/*}
	grep -s . "$pmu"/format/* "$pmu"/events/* | sed 's/^/text /'
	find "$pmu/" -type f ! -path '*/events/*' ! -path '*/format/*' ! -path '*/power/*' \
		! -name uevent ! -name perf_event_mux_interval_ms -exec stat -c 'sysfs %a %n' {} +
done

cd /sys/module || exit
stat -c 'parameter %a %n' fwpmu_*/parameters/*

cd /sys/kernel/debug || exit
find fwpmu_sim -type f -exec stat -c 'debugfs %a %n' {} +

stat -c 'file %a %n' /dev/hwctr /proc/service_levels /sys/kernel/fwpmu
sed -n 's/^\tfield:.*[ ]\([a-z_]*\)[][0-9]*;\toffset.*/tracepoint fwpmu_call \1/p' \
	/sys/kernel/tracing/events/fwpmu/fwpmu_call/format | grep -v common_
