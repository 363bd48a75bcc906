#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: ppc64le
# kernel: 6.12 7
# lab: --icount --machine powernv --built-in-imc --module imc_window
# The built-in nest IMC driver and ours, on the same window in one PowerNV guest.
set -e

insmod imc_window.ko
modprobe fwpmu_imc prefix=fw_
event_cost nest_mcs01_imc fw_nest_mcs01_imc 0xd0
