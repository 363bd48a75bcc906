#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Profiles: reading version 1, edited or broken, and capturing with in-tree drivers.
. tests/host/lib/mock_machine.sh

copy=$work/copy

fresh_copy() {
	rm -rf "$copy"
	cp -r "$PROFILE" "$copy"
}

# played DIR: what the simulator is told, on one line
played() {
	new_machine
	run sim start --profile "$1"
	for file in hv_24x7/topology hv_24x7/version imc/chips cpum_cf/version cpum_cf/authorization \
		cpum_cf/machine; do
		printf '%s|' "$(cat "$SIM/$file")"
	done
	sed 's/modprobe fwpmu_//' "$work/modules.log" | xargs
}

want="1 2 2|2|2 6|3.7|0x27|0x3931|sim kvm_hv hv_24x7 imc cpum_cf"
is "$(played "$PROFILE")" "$want" "a profile of version 1 is played"
ok "with its catalog" cmp "$PROFILE/hv_24x7/catalog" "$SIM/hv_24x7/catalog"
ok "and its tree" cmp "$PROFILE/imc/fdt" "$SIM/imc/dtb"

# edited NAME SED-SCRIPT: on every text file
edited() {
	fresh_copy
	find "$copy" -type f ! -name catalog ! -name fdt -exec sed -i "$2" {} +
	is "$(played "$copy")" "$want" "$1 read the same"
}

edited "CRLF line ends" 's/$/\r/'
edited "blank lines" 's/.*/\n \n&\n/'
edited "stray spaces" 's/[ =]/ \t& /g; s/.*/  & \t/'
edited "comments" 's/$/ # was 7/; 1i# Type: 1234'
edited "byte order marks" '1s/^/\xef\xbb\xbf/'
edited "capitals" 's/.*/\U&/'
edited "long lines" "s/^/$(printf %2000s "")/"

fresh_copy
rm "$copy/imc/chips" "$copy/hv_24x7/interface_version"
printf 'imc, hv_24x7' >"$copy/pmus"
is "$(played "$copy")" "1 2 2||2 6||||sim hv_24x7 imc" "parts may be left out; the tree has the chips"

# broken FILE TEXT COMMAND...: with the command's output for FILE, it is refused with TEXT
broken() {
	file=$1 text=$2
	shift 2
	fresh_copy
	"$@" >"$copy/$file"
	refuses "$file: $text" 1 "$text" sim start --profile "$copy"
}

new_machine
broken version "version 2, and this fwpmu reads up to version 1" echo 2
broken version "'one' is not a whole number" echo one
broken version "version is empty" true
broken version "save it as ASCII or UTF-8" printf '\377\3761\0'
broken pmus "'hv24x7' is none of" echo hv24x7
broken hv_24x7/sockets "one number, but '4' follows '2'" echo 2 4
broken hv_24x7/coresperchip "'0' is not a whole number from 1" echo 0
broken hv_24x7/interface_version "from 1 to 2" echo 3
broken hv_24x7/catalog "catalog is truncated" head -c 5000 "$PROFILE/hv_24x7/catalog"
broken imc/chips "'?[2J' is not a whole number" printf '0 \033[2J'
broken imc/fdt "truncated: it has 200 of" head -c 200 "$PROFILE/imc/fdt"
broken imc/fdt "truncated: 8 bytes" head -c 8 "$PROFILE/imc/fdt"
broken imc/fdt "it is empty" true
broken imc/fdt "If it is compressed" xz -c "$PROFILE/imc/fdt"
broken imc/fdt "is not a flattened device tree" cat "$PROFILE/hv_24x7/catalog"
broken imc/fdt "compile it with" dtc -q -I dtb -O dts "$PROFILE/imc/fdt"
broken imc/fdt "has no IMC counters" sed s/opal-in-memory/opal-no-memory/ "$PROFILE/imc/fdt"
broken imc/fdt "damaged device tree" sed 's/\x00\x01imc-/\x00\x07imc-/' "$PROFILE/imc/fdt"
refuses "--imc-dtb checks as well" 1 "damaged device tree" sim start --imc-dtb "$copy/imc/fdt"
broken cpum_cf/service_levels "damaged line" echo "CPU-MF: Counter facility: version=3"
broken cpum_cf/sysinfo "no line like 'Type: 8561'" echo "Manufacturer: IBM"
fresh_copy
rm "$copy/hv_24x7/sockets"
refuses "a missing file" 1 "sockets: No such file" sim start --profile "$copy"
refuses "another directory" 1 "not a profile" sim start --profile "$work/bin"
tar -czf "$work/packed" -C "$PROFILE" .
refuses "an archive" 1 "if it is an archive, unpack it" sim start --profile "$work/packed"
is "$(cat "$work/modules.log")" "" "no module was loaded for any of them"

refuses "a laptop has nothing to capture" 1 "no firmware PMU" capture "$work/out"
ok "and no directory is left" test ! -e "$work/out"
refuses "capture overwrites nothing" 1 "not empty" capture "$copy"

in_tree_machine() {
	new_machine
	rm -rf "$work/out"
	pmu_kvm_hv kvm-hv 8
	pmu_24x7 hv_24x7 9
	put "$PROCFS_PATH/cpuinfo" "cpu : POWER8 (architected)" "revision : 2.2 (pvr 004e 0202)"
	cp "$PROFILE"/cpum_cf/* "$PROCFS_PATH"

	put "$PROCFS_PATH/device-tree/imc-counters/name" imc-counters
	mkdir "$SYSFS_PATH/firmware"
	cp "$PROFILE/imc/fdt" "$SYSFS_PATH/firmware/fdt"
	fdtput -ts "$SYSFS_PATH/firmware/fdt" / system-id SECRET
	fdtput -pts "$SYSFS_PATH/firmware/fdt" /chosen bootargs SECRET
}

in_tree_machine
has "$(run capture "$work/out")" "Saved kvm-hv, hv_24x7, imc, cpum_cf." "in-tree drivers are enough"
ok "the files are those of version 1" diff -r -x fdt "$PROFILE" "$work/out"
is "$(dtc -q -I dtb -O dts "$work/out/imc/fdt")" "$(dtc -q -I dtb -O dts "$PROFILE/imc/fdt")" \
	"the tree has the counters and nothing else"
is "$(grep -rl SECRET "$work/out")" "" "not even in its slack"

in_tree_machine
put "$PROCFS_PATH/cpuinfo" "revision : 2.1 (pvr 004b 0201)"
rm "$SYSFS_PATH/firmware/fdt"
homer=$PROCFS_PATH/device-tree/reserved-memory/ibm,homer-image@0
mkdir -p "$homer"
printf '\0\0\0\20' >"$homer/ibm,chip-id"
put "$homer/../other@1/key" SECRET
printf 'ibm,opal-in-memory-counters\0' >"$PROCFS_PATH/device-tree/imc-counters/compatible"
is "$(run capture "$work/out" | sed 1,2d)$(cat "$work/out/imc/chips")" 16 \
	"without the boot tree, /proc/device-tree will do"
is "$(grep -rl SECRET "$work/out")" "" "and is cut down too"
is "$(cat "$work/out/hv_24x7/interface_version")" 1 "a real POWER8 has version 1"

in_tree_machine
rm "$PROCFS_PATH/sysinfo"
refuses "a file cannot be read" 1 "sysinfo: No such file" capture "$work/out"
ok "and no half profile is left" test ! -e "$work/out"

done_testing
