#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# fwpmu catalog.
. tests/host/lib/mock_machine.sh

catalog=$PROFILE/hv_24x7/catalog

names() {
	run catalog "$catalog" --json "$@" |
		json '*(e["name"] for k in ("events", "groups", "formulas") for e in j[k])'
}

commands() {
	run catalog "$@" | sed -n 's/^  perf stat -a -e \(.*\) sleep 1$/\1/p' | paste -sd' '
}

list=$(flat catalog "$catalog")
has "$list" "version 4294967298, built 2026-01-01: 13 events, 2 groups, 1 formula 2 more" "the summary"
has "$list" "CPM_TLB_MISS__1 core 0x60 Misses of the instruction TLB" "a repeat has its sysfs name"
is "$(flat catalog "$PROFILE")" "$list" "a profile will do for the file"
is "$(flat catalog /dev/stdin <"$catalog")" "$list" "and so will standard input"

is "$(names --search 'tlb DATA')" CPM_TLB_MISS "a search wants all its words, in any case"
is "$(names -s idles)" CPM_PCYC "and looks in long descriptions"
is "$(names --groups --formulas)" "CORE_BASE MEMORY_READS CPI" "kinds can be chosen"
is "$(names --all -s planned)" PM_PLANNED "--all has events without a counter"
has "$(flat catalog "$catalog" --show RESERVED_1)" "Cannot be counted: its name is reserved" \
	"and --show says why"
has "$(flat catalog "$catalog" --show cpi)" "Postfix: CPM_PCYC CPM_INST / Unit: cycles Group: CORE_BASE" \
	"a formula"
has "$(flat catalog "$catalog" --show CPM_PCYC)" "core. They go on while it idles. Groups: CORE_BASE" \
	"an event"

own=core=0,lpar=0xffff/
is "$(commands "$catalog" --show CPM_INST)" "hv_24x7/CPM_INST,domain=2,core=0/ \
hv_24x7/CPM_INST,domain=3,$own hv_24x7/CPM_INST,domain=4,$own hv_24x7/CPM_INST,domain=5,$own \
hv_24x7/CPM_INST,domain=6,$own" "a core event has a command for five domains"
has "$(commands "$catalog" --show VCPU_DISPATCHES)" "domain=6,vcpu=0,lpar=0xffff/" "a vcpu event"

refuses "a profile without a catalog" 1 "only a list of events" catalog tools/fwpmu-sim/data/machines/power9
refuses "no PMU and no file" 1 "name a saved catalog" catalog
pmu_24x7 fw_hv_24x7 9 hardware
is "$(commands -v -s 'reads controller mc2')" "fw_hv_24x7/PM_MCS_128B_RD_DATA_BLOCKS_MC2_CHAN01,chip=0/" \
	"the live catalog's commands name the live PMU"
refuses "a mistyped event" 1 "did you mean CPM_INST?" catalog --show CPM_ISNT
refuses "a search that finds nothing" 1 "nothing in the catalog matches" catalog -s planned

sed 's/CPM_INST/\x1b]0;\x07\x9b\/\n/g; s/controller/\x1b[2J\r\x7f\xff\xc2\x9b\x08/g; s/20260101/\x1b[31mabc/' \
	"$catalog" >"$work/hostile"
for form in --all -av '-a --json'; do
	# shellcheck disable=SC2086 # two options
	output=$(run catalog "$work/hostile" $form)
	has "$output" "?[2J" "control bytes become question marks with $form"
	is "$(printf %s "$output" | tr -d '\n -~')" "" "and none is left"
done

# damaged OFFSET BYTES
damaged() {
	cp "$catalog" "$work/damaged"
	printf %b "$2" | dd of="$work/damaged" bs=1 seek="$1" conv=notrunc status=none
}

damaged $((0x4d)) '\020'
refuses "a malformed entry" 1 "damaged from event 16 of 16" catalog "$work/damaged"
has "$(run catalog "$work/damaged")" CPM_INST "leaves those before it"
damaged $((0x4b)) '\377'
refuses "a bad header" 1 "events lie beyond its end" catalog "$work/damaged"
damaged $((0x51)) '\004'
refuses "groups beyond the end" 1 "group 1 of 2: its section lies beyond" catalog "$work/damaged"
has "$(run catalog "$work/damaged")" CPM_INST "leave the events"
damaged $((0x5b)) '\002'
is "$(fwpmu catalog "$work/damaged" --json 2>/dev/null | json '*j["damage"]')" \
	"formula 1 of 1: its section lies beyond the catalog's end" "formulas beyond the end, in JSON"
damaged $((0x2010)) '\177'
is "$(run catalog "$work/damaged" --json | json '*j["groups"][0]["events"]')" CPM_INST \
	"a group's slot may point nowhere"

is "$(run catalog "$catalog" --json | json 'j["formulas"][0]["notation"]')" postfix "a formula's notation"
sed 's|CPM_PCYC CPM_INST /|(CPM_PCYC/CPM_INST)|' "$catalog" >"$work/infix"
has "$(flat catalog "$work/infix" --show CPI)" "Infix: (CPM_PCYC/CPM_INST)" "IBM's own are infix"

# The later layout: the chip events begin at some byte, and their groups count from there.
python3 - "$catalog" "$work/sections" <<'END'
import struct, sys
data = bytearray(open(sys.argv[1], "rb").read())
data[0x60:0x6c] = struct.pack(">3I", 0, 0xffffffff, data.index(b"PM_PLANNED") - 0x16 - 0x1000)
chip_group = 0x2000 + struct.unpack_from(">H", data, 0x2000)[0]
struct.pack_into(">4H", data, chip_group + 0x10, 1, 2, 3, 4)
open(sys.argv[2], "wb").write(data)
END
is "$(run catalog "$work/sections" -v --groups)" "$(run catalog "$catalog" -v --groups)" \
	"groups of a catalog with a section for each domain"

# wrong TEXT COMMAND...: the command's output is refused with TEXT
wrong() {
	text=$1
	shift
	"$@" >"$work/wrong"
	refuses "$text" 1 "$text" catalog "$work/wrong"
	refuses "also by sim start" 1 "$text" sim start --catalog "$work/wrong"
}

wrong "is truncated: it has 9000 of 16384 bytes" head -c 9000 "$catalog"
wrong "header is truncated" head -c 20 "$catalog"
wrong "it is empty" true
wrong "If it is compressed, unpack it" gzip -c "$catalog"
wrong "run 'fwpmu sim start --imc-dtb FILE'" cat "$PROFILE/imc/fdt"
wrong "does not begin with '24x7'" head -c 99 /dev/zero
refuses "no such file" 1 "No such file" catalog "$work/absent"
refuses "a file without end" 1 "File too large" catalog /dev/zero
is "$(cat "$work/modules.log")" "" "no module was loaded for any of them"

if [ -n "${FWPMU_DATA:-}" ]; then
	has "$(flat catalog "$FWPMU_DATA/24x7/power8.catalog")" \
		"253 events, 128 groups, 0 formulas 993 more" "POWER8's catalog"
	has "$(flat catalog "$FWPMU_DATA/24x7/empty.catalog")" ": 0 events" "an empty catalog"
else
	skip "no real catalogs" "POWER8's catalog"
fi

done_testing
