#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: ppc64le
# kernel: 6.12 7
# lab: --in-tree --module irq_watch --icount --smp 1 --timeout 1500
# The longest time with interrupts off, beside the in-tree hv_24x7.
exec /bench/stalls
