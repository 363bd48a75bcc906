#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Read or write a big-endian word of a PowerNV guest's IMC memory.
# Usage: imc_window.sh AREA OFFSET [VALUE], with an area of the imc_window module

area=/sys/kernel/debug/imc_window/$1
if [ $# = 2 ]; then
	echo $((0x$(dd if="$area" bs=8 skip=$(($2 / 8)) count=1 status=none | xxd -p)))
else
	printf '%016x' "$3" | xxd -r -p | dd of="$area" bs=8 seek=$(($2 / 8)) conv=notrunc status=none
fi
