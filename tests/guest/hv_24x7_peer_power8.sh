#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: ppc64le
# kernel: 6.12
# lab: --in-tree
# Beside the in-tree driver on interface version 1, with POWER8's catalog.
exec /tests/hv_24x7_peer power8
