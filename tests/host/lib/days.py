# SPDX-License-Identifier: GPL-2.0
"""Made-up days of a Power10 with one incident, and whether the report finds that first."""

import datetime
import json
import random
import subprocess
import tempfile
from pathlib import Path

KINDS = {"link": "link_full", "pool": "pool_full", "starved": "starved", "crowded": "crowded",
         "noisy": "noisy_neighbour", "outage": "missing", "hole": "missing"}
# Of partitions, in a day whose size is drawn
READINGS_MAX = 100000
_directory = tempfile.TemporaryDirectory()


def maker(name):
    """That program of tools/bench/report, built once."""
    program = Path(_directory.name, name)
    if not program.exists():
        subprocess.run(["gcc-12", "-O2", "-o", program, f"tools/bench/report/{name}.c", "-lm"],
                       check=True)
    return program


def draw(seed):
    """A day's size, as partitions and seconds. Each tenth has 1,000 partitions."""
    dice = random.Random(seed)
    partitions = 1000 if dice.random() < 0.1 else round(3 * 333 ** dice.random())
    return partitions, dice.choice([seconds for seconds in (60, 300, 900)
                                    if partitions * 86400 // seconds <= READINGS_MAX])


def day(seed, kind, size):
    """The findings, the words that say what was planted, and the length of an interval."""
    partitions, seconds = size or draw(seed)
    with subprocess.Popen([maker("make_power_log"), str(seed), str(partitions), str(seconds), kind,
                           "lean"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as log:
        done = subprocess.run(["fwpmu", "report", "--json", "-"], stdin=log.stdout, check=True,
                              stdout=subprocess.PIPE)
        return json.loads(done.stdout)["findings"], log.stderr.read().decode().split(), seconds


def is_found(seed, kind, size=None):
    """Whether the first finding has the rule, the place, and both times to within an interval."""
    findings, (scope, place, *times), seconds = day(seed, kind, size)
    for first in findings[:1]:
        off = [datetime.datetime.fromisoformat(first[end]).timestamp() - int(time)
               for end, time in zip(("from", "to"), times, strict=True)]
        if (
            (first["rule"], first["id"]) == (KINDS[kind], place)
            and scope in ("any", first["scope"])
            and max(map(abs, off)) <= seconds + 0.01
        ):
            return True
    when = [f"{datetime.datetime.fromtimestamp(int(time), datetime.UTC):%H:%M}" for time in times]
    print(f"# seed {seed}, {size or draw(seed)}: {kind} in {scope} {place}, {when}, but",
          [finding["text"] for finding in findings[:1]])
    return False


def grave_findings(seed, size=None):
    """Those of a day without an incident."""
    return [f"seed {seed}: {finding['text']}" for finding in day(seed, "none", size)[0]
            if finding["grave"]]
