#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# lab: --smp 4
# A taste of `make stress`.
OPS=20000 exec /tests/stress
