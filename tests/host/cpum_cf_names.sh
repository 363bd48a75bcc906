#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The extended counters' names that we ship, against perf's lists in Linux 6.12.
# shellcheck source=tests/guest/lib/tap.sh
. tests/guest/lib/tap.sh

linux=$(tools/lab path linux-source) || exit

# Linux 6.12 is older than the z17.
is "$(tools/cpum-cf-names "$linux")" \
	"$(sed '/cf_z17_names\[/,/^$/d; /cf_z17_names/d' src/cpum_cf/extended_names.c)" \
	"the names of z10 to z16 are perf's"
fails "a tree without the lists is refused" mapfile.csv tools/cpum-cf-names tests

done_testing
