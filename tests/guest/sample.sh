#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# lab: --module squatter --module released_driver --module samples/acme
# The example PMU, which neither the command nor the simulator has heard of.

# shellcheck source=tests/guest/lib/guest.sh
. /tests/lib/guest.sh

firmware=/sys/module/fwpmu_acme_sim/parameters

fails "it does not load without a back end" "No such device" modprobe fwpmu_acme
must modprobe fwpmu_acme_sim counters=1,2,3
ok "it does with one" modprobe fwpmu_acme

is "$(perf_counts -e '{acme/requests/,acme/retries/,acme/bytes/}' \
	sh -c "echo 11,2,4099 >$firmware/counters")" "10 0 4096" "perf counts its events"
is "$(cat $PMU_DIR/acme/fwpmu/calls)" 2 "with one call for the start, and one for the stop"
is "$(perf_counts -e acme/event=3/ true 2>/dev/null)" "<not supported>" "there is no fourth"
has "$(fwpmu status | tr -s ' ')" "acme fwpmu simulator 3 2 0 " "fwpmu status shows it"

echo -2 >$firmware/failure
perf_counts -e acme/requests/ true >/dev/null
has "$(fwpmu status)" "ACME_READ returned -2" "and its last error"

fails "it holds its back end" "in use" rmmod fwpmu_acme_sim
ok "until it unloads" rmmod fwpmu_acme fwpmu_acme_sim

done_testing
