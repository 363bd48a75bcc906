#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# lab: --smp 4
# A taste of `make stress`.  A turn of each family of tracepoints would triple it.
OPS=20000 TRACE=0 exec /tests/stress
