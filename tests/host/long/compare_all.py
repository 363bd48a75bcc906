#!/usr/bin/python3
# SPDX-License-Identifier: GPL-2.0
# arch: host
"""Every row of the manual's tables of differences, on each kernel."""

from lib.tap import check, done_testing

from labkit import in_tree
from labkit.host import attempt

for series in in_tree.SERIES:
    status, output = attempt("tests/compare", "--kernel", series)
    check(f"Linux {series} is as the manual says", status and output.split("Changed:")[-1], 0)
done_testing()
