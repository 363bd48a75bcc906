#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: x86_64
# kernel: 6.12 7
# Each machine of release 7c7f950 still has its events, with their encodings.

# shellcheck source=tests/guest/lib/guest.sh
. /tests/lib/guest.sh

MACHINES="power8 power9 power10 power11 e1080 powernv9 powernv10 z13 z14 z15 z16 z17"

interfaces() {
	sh /tests/lib/interfaces.sh "$@"
}

interfaces expand </tests/data/release-7c7f950/machines >/tmp/all
# shellcheck disable=SC2086 # a list of words
interfaces machines $MACHINES | interfaces expand >/tmp/present
for machine in $MACHINES; do
	must grep "^$machine " /tmp/all >/tmp/released
	is "$(awk 'FILENAME == "/tmp/present" { has[$0]; next } !($0 in has)' \
		/tmp/present /tmp/released)" "" \
		"each of $(wc -l </tmp/released) files of $machine's events still holds"
done

done_testing
