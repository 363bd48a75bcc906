#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: ppc64le
# kernel: 6.12
# lab: --in-tree
# Beside the in-tree driver where a core has two thread groups.
exec /tests/hv_24x7_peer smt8
