#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: s390x
# kernel: 6.12 6.1
# lab: --icount --module peer_cpum_cf --append facilities=67,142
# Our cpum_cf beside the in-tree driver, on the same emulated instructions.
exec /bench/cpum_cf
