# SPDX-License-Identifier: GPL-2.0
"""Lines as perf stat and fwpmu watch log them, and what fwpmu report makes of a log."""

import datetime
import json
import re
import subprocess

WATCH_COLUMNS = ("pmu", "scope", "id", "metric", "value", "unit", "seconds", "gap")
WATCH_HEADER = f"time,{','.join(WATCH_COLUMNS)}\n"


def perf_line(form, time, event, count, running, *, percent=100, unit="", cgroup=None, place=None):
    """A line of -x, or of -j. The place is its members in JSON; a count of None was not counted."""
    place = place or {}
    value = "<not counted>" if count is None else f"{count}{'.000000' * (form == 'json')}"
    if form == "csv":
        where = [f"CPU{name}" if key == "cpu" else str(name) for key, name in place.items()]
        return ",".join([f"{time:16.9f}", *where, value, unit, event, *([cgroup] if cgroup else []),
                         str(round(running * 1e9)), f"{percent:.2f}", "", "\n"])
    members = {**place, "counter-value": value, "unit": unit, "event": event,
               **({"cgroup": cgroup} if cgroup else {}), "event-runtime": round(running * 1e9)}
    middle = json.dumps(members, separators=(", ", " : "))[1:-1]
    return f'{{"interval" : {time:.9f}, {middle}, "pcnt-running" : {percent:.2f}}}\n'


def watch_lines(form, time, readings):
    """Rows of --csv, or a line of --json. A reading has the values of WATCH_COLUMNS."""
    stamp = f"{time.astimezone(datetime.UTC):%FT%T.%f}"[:-3] + "Z"
    if form == "csv":
        return "".join(",".join([stamp, *("" if cell is None else str(cell) for cell in reading)])
                       + "\n" for reading in readings)
    members = [dict(zip(WATCH_COLUMNS, reading, strict=True)) for reading in readings]
    return json.dumps({"time": stamp, "readings": members}, separators=(",", ":")) + "\n"


def report(text, *arguments):
    """The report as JSON and None, or None and why there is none."""
    done = subprocess.run(["fwpmu", "report", "--json", *arguments, "-"], input=text, text=True,
                          capture_output=True, check=False, timeout=60)
    if done.returncode == 0:
        return json.loads(done.stdout), None
    return None, f"status {done.returncode}: {done.stderr}{done.stdout}"


def is_refusal(failure):
    """Whether that is status 1 and a single line, which ends in a cause of some words."""
    return bool(re.fullmatch(r"status 1: fwpmu\b.*(?:[a-z]{2,} .*){3}\n", failure or ""))
