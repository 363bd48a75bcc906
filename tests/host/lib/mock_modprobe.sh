#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# modprobe and rmmod for mock_machine.sh.  A module fails to load if there is a
# file $MOCK/refuse/MODULE, which holds the driver's reason or is empty.
# As "modinfo -F FIELD MODULE" it prints $MOCK/FIELD.MODULE or else $MOCK/FIELD.
# It fails without either, and finds no module that has an empty refusal.

if [ "${0##*/}" = modinfo ]; then
	if [ -e "$MOCK/refuse/$3" ] && [ ! -s "$MOCK/refuse/$3" ]; then
		echo "modinfo: ERROR: Module $3 not found." >&2
		exit 1
	fi
	cat "$MOCK/$2.$3" 2>/dev/null || cat "$MOCK/$2"
	exit
fi
echo "${0##*/} $*" >>"$MOCK/modules.log"
if [ "${0##*/}" = rmmod ]; then
	exec rm -r "${SYSFS_PATH:?}/module/$1"
fi

mkdir -p "$SYSFS_PATH/module/fwpmu_core" "$SYSFS_PATH/kernel/fwpmu"
if [ -s "$MOCK/refuse/$1" ]; then
	cp "$MOCK/refuse/$1" "$SYSFS_PATH/kernel/fwpmu/$1"
	echo "modprobe: ERROR: could not insert '$1': No such device" >&2
	exit 1
elif [ -e "$MOCK/refuse/$1" ]; then
	echo "modprobe: FATAL: Module $1 not found in directory /lib/modules/6.12" >&2
	exit 1
fi
mkdir "$SYSFS_PATH/module/$1"

[ "$1" = fwpmu_sim ] || exit 0
for model in ${MOCK_MODELS:-kvm-hv hv_24x7 hv_gpci imc cpum_cf}; do
	mkdir -p "$DEBUGFS_PATH/fwpmu_sim/$model"
	(cd "$DEBUGFS_PATH/fwpmu_sim/$model" &&
		touch calls fail counter catalog topology version dtb chips authorization machine \
			threads partitions vcpus entitlement ../processor)
done
