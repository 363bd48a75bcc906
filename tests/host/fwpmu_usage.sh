#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The command line of fwpmu: help, the man page, and mistakes.
. tests/host/lib/mock_machine.sh

manual=$(sed 's/\\-/-/g' tools/fwpmu/fwpmu.1)
fwpmu --help | sed -n 's/^  \([a-z]*\( [a-z]\+\)\?\)  .*/\1/p' >"$work/commands"
is "$(wc -l <"$work/commands")" "$(grep -r '^[a-z ]*struct command .* = {' tools/fwpmu* | grep -c .)" \
	"--help lists the commands"

# shellcheck disable=SC2086 # a command may be two words
while read -r command; do
	help=$(run $command --help)
	has "$help" "Usage: fwpmu $command" "$command has --help"
	is "$(echo "$help" | awk 'length > 80 || /^status/')" "" "which succeeds, and fits a terminal"
	missing=
	for word in "fwpmu $command" $(echo "$help" | grep -o -- '--[a-z-]*'); do
		case $manual in
		*"$word"*) ;;
		*) missing="$missing $word" ;;
		esac
	done
	is "$missing" "" "the man page has it, with its options"
	refuses "it refuses an unknown option" 2 "bad option --bogus" $command --bogus
done <"$work/commands"

is "$(cat "$work/modules.log")" "" "none of that loaded a module"
is "$(run help sim add)" "$(run sim add x -h)" "help COMMAND and -h are the same"
has "$(run sim --help)" "  calls " "sim has a list of its own"
is "$(run --version)" "fwpmu $(sed -n 's/^PACKAGE_VERSION="\(.*\)"/\1/p' dkms.conf)" "--version"

refuses "no command" 2 "Usage: fwpmu COMMAND"
refuses "a mistyped command" 2 "did you mean status?" stauts
refuses "a missing operand" 2 "usage: fwpmu sim set" sim set kvm-hv/host_heap/
refuses "an extra operand" 2 "unexpected argument 'x'" status x
refuses "a missing value" 2 "--interval needs a value" watch --interval
refuses "a bad interval" 2 "not 'nan'" watch -i nan
refuses "a bad list" 2 "not '4-2'" watch --lpar 4-2
for by in cpu CORE chip; do
	refuses "--by $by" 2 "core or lpar" watch --by $by
done
refuses "two formats" 2 "choose one" watch --csv --json
has "$(fwpmu status 2>&1 >/dev/full || echo failed)" "failed" "a full disk is a failure"

bin=$(dirname "$(command -v fwpmu)")
is "$(readelf -d "$bin/fwpmu" | grep -c libcsv) $(readelf -d "$bin/fwpmu-report" | grep -c libcsv)" "0 1" \
	"the server's program needs no libcsv"
mkdir "$work/alone"
cp "$bin/fwpmu" "$work/alone"
# shellcheck disable=SC2086
for command in report "sim start"; do
	program=${command% *}
	is "$(PATH=$work/alone "$work/alone/fwpmu" $command --help 2>&1 || echo "status $?")" \
		"fwpmu: 'fwpmu $command' is not installed; install the package fwpmu-$program, or fwpmu-tools for all commands
status 1" "without fwpmu-$program, it names the package"
	is "$("$work/alone/fwpmu" help $command)" "$(run $command --help)" "one on the path will do"
done
is "$(PATH=/nowhere "$bin/fwpmu" sim machines | wc -l)" "$(run sim machines | wc -l)" "so will one beside it"

done_testing
