#!/usr/bin/python3
# SPDX-License-Identifier: GPL-2.0
"""fwpmu report on some logs of the real perf that long/perf_draws.py has drawn."""

import json
from pathlib import Path

from lib.tap import check, done_testing
from lib.totals import judge

KEPT = Path("tests/host/data/perf")

for truth in map(json.loads, (KEPT / "truth.jsonl").read_text().splitlines()):
    cause, faults = judge(KEPT / truth["log"], truth)
    check(f"{truth['log']}: {truth['command']}", (bool(cause), faults), (truth["refused"], []))
    if cause:
        print(f"# refused: {cause}")
done_testing()
