#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# What the command of release 7c7f950 offered is all still there, and reads what users stored.
. tests/host/lib/mock_machine.sh

# still KIND WHAT
still() {
	must grep "^$1 " tests/host/data/release-7c7f950/interfaces >"$work/released"
	is "$(grep -vxFf "$work/interfaces" "$work/released")" "" \
		"each of $(wc -l <"$work/released") lines on $2 still holds"
}

sh tests/host/lib/interfaces.sh >"$work/interfaces"

still command "commands"
still flag "flags"
still name "the names of machines, workloads, scenarios and catalogs"
still metric "metrics and their units"
still group "groups of metrics"
still class "classes"
still alias "names for several events"
still view "views"
still member "JSON members"
still series "Prometheus series"
still columns "the columns of a log"
still log "the release's logs"
still own "a user's metric file"

done_testing
