#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: x86_64
# kernel: 5.10 6.1 6.12 7 debug DIR
# lab: --smp 4 --append cpu0_hotplug --timeout 1800
# All of tests/ways/.  With four CPUs a chip's owner has an heir, and up to
# Linux 6.1 CPU 0, which owns the other events, can go offline too.
WAYS=${WAYS:-*} exec /tests/ways
