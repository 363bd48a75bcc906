# SPDX-License-Identifier: GPL-2.0
"""Holding the report on a log of perf against what the simulator counted."""

import json
import math
import subprocess

# The counters of a z15 that are drawn, by number
Z_NAMES = {0: "CPU_CYCLES", 1: "INSTRUCTIONS", 2: "L1I_DIR_WRITES", 4: "L1D_DIR_WRITES",
           33: "PROBLEM_STATE_INSTRUCTIONS", 64: "PRNG_FUNCTIONS", 140: "TX_C_TEND",
           141: "TX_NC_TEND", 243: "TX_NC_TABORT", 244: "TX_C_TABORT_NO_SPECIAL",
           245: "TX_C_TABORT_SPECIAL"}
# The kernel's own events, which the simulator knows nothing of
SOFTWARE = ("task-clock", "context-switches", "duration_time")


def _key(section, column):
    number = column.removeprefix("event=")
    name = Z_NAMES.get(int(number), column) if number.isdecimal() else column
    # perf keeps the case that was typed.
    name = name.upper() if name.upper() in Z_NAMES.values() else name
    return f"{section['pmu']}/{name}/{section['modifiers']}"


def _faults(report, truth):
    columns = {}
    for section in report["sections"]:
        for column, total in section["totals"].items():
            if column not in SOFTWARE:
                sums = columns.setdefault(_key(section, column), {})
                sums[column] = sums.get(column, 0) + total
                if truth["scope"] not in (None, section["scope"]):
                    yield f"{column} is by {section['scope']}, not by {truth['scope']}"
    for key in sorted({*columns, *truth["totals"]}):
        # perf leaves out a thread that counted nothing.
        got = set(columns[key].values()) if key in columns else {0}
        want = truth["totals"].get(key, "absent")
        if got != {want}:
            yield f"{key} is {columns.get(key, 'absent')}, not {want}"
    for name, want in truth["figures"].items():
        got = report["summary"].get(name)
        if got is None or not math.isclose(got, want, rel_tol=1e-6):
            yield f"{name} is {got}, not {want}"


def judge(log, truth):
    """The cause of a refusal, or None; and a list of what is wrong."""
    done = subprocess.run(["fwpmu", "report", "--json", *truth["options"], log],
                          capture_output=True, text=True, errors="replace", check=False)
    if (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1):
        return done.stderr.strip(), []
    if done.returncode or done.stderr:
        return None, [f"status {done.returncode}: {done.stderr}"]
    return None, list(_faults(json.loads(done.stdout), truth))
