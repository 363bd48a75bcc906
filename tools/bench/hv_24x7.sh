#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: ppc64le
# kernel: 6.12 7
# lab: --in-tree --icount --timeout 1500
# Our hv_24x7 beside the in-tree driver, on the same simulated firmware.
exec /bench/hv_24x7
