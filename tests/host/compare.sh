#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The manual's tables of differences against the drivers, and its way from a patch to a row.
# Most rows of the nest driver take two boots each, and are left to make check-long.
. tests/guest/lib/tap.sh

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

ok "hv_24x7, hv_gpci and kvm-hv are as the manual says" tests/compare hv_24x7 hv_gpci kvm-hv
ok "so is cpum_cf" tests/compare --kernel 6.12 cpum_cf
fails "an unknown row is explained" "no row is called" tests/compare hv_24x7/nothing

# block FILE N: the Nth block of code on that page
block() {
	awk -v wanted="$2" '/^```/ { fences++; next } fences == 2 * wanted - 1' "$1"
}

tests/compare --kernel 6.12 hv_24x7/failed-read | sed -n "/^tools.lab/,/^'$/p" >"$work/row"
is "$(sh "$work/row" 2>/dev/null)" 18446744073704552448 "a row's commands run as they are shown"
is "$(block README.md 2 | sed -n 's/^\$ //p; /^ /p' | sh 2>/dev/null)" \
	"$(block README.md 2 | grep -v '^[$ ]')" "so do those of the README"

objects() {
	find "$(tools/lab path build --arch ppc64le)/../in-tree" -name '*.o' -newer "$work/before" |
		sed 's|.*/in-tree/||' | sort | xargs
}

touch "$work/before"
changed=$(block Documentation/patching-linux.md 1 | sed "s|~/linux|$work/linux|g" | sh -e 2>&1)
has "$changed" "disabled-time: in-tree gives '5', and the manual says '1005'" \
	"one line of a patch changes its row"
is "$(objects | sed 's/in_tree_hv_24x7.mod.o //')" "hv_24x7/driver.o in_tree_hv_24x7.o" \
	"and only that driver was built again"

page=Documentation/testing-a-collector.md
mkdir "$work/power10"
ln -s "$PWD" "$work/fwpmu"
block $page 2 >"$work/power10/collector"
block $page 3 >"$work/power10/scenario"
block $page 4 >"$work/power10/test"
is "$(block $page 1 | (cd "$work" && sh -e 2>/dev/null) | grep ^read | xargs)" \
	"read 62914560000 read 62914560000 read 62914560000 read gap" \
	"a collector's test runs as written on both sets of drivers"

done_testing
