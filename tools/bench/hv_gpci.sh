#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: ppc64le
# kernel: 6.12
# lab: --in-tree --module irq_watch --icount --smp 1 --timeout 1500
# Our hv_gpci beside the in-tree driver, on 1,000 simulated partitions.
exec /bench/hv_gpci
