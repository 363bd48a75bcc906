#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: s390x
# kernel: 6.12 7
# lab: --icount --in-tree
# Our cpum_cf beside the in-tree driver, on the same emulated instructions.
exec /bench/cpum_cf
