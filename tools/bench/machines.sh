#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: x86_64
# What the largest simulated machine costs, beside the default one.
exec machine_cost
