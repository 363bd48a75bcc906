# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
#
# The last test of each guest on the debug kernel.

# shellcheck source=tests/guest/lib/tap.sh
. /tests/lib/tap.sh

KMEMLEAK=/sys/kernel/debug/kmemleak

scan() {
	echo scan >"$KMEMLEAK"
}

# An object is reported once it is five seconds old, and the same in two scans.
must scan
sleep 5
must scan
is "$(cat $KMEMLEAK)" "" "kmemleak finds nothing"
done_testing
