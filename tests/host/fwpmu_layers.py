#!/usr/bin/python3
# SPDX-License-Identifier: GPL-2.0
"""Each folder of the command uses only those below it, and nothing runs in a circle."""

import graphlib
import re
from pathlib import Path

from lib.tap import check, done_testing

TOP = Path("tools/fwpmu")
LAYERS = ["system", "family", "sim", "source", "metric", "output", "command", "main"]


def layer(unit: str) -> int:
    return LAYERS.index(unit.split("/")[0])


def circle(graph: dict[str, set[str]]) -> list[str] | None:
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return None


# A source and its header are one unit.
uses = {}
for path in TOP.rglob("*.[ch]"):
    name = str(path.relative_to(TOP).with_suffix(""))
    included = re.findall(r'^#include "(.*)\.h"', path.read_text(), re.MULTILINE)
    uses.setdefault(name, set()).update(set(included) - {name})

check("every include names its folder",
      [(unit, used) for unit in uses for used in uses[unit] if used not in uses], [])
check("the includes were found", "system/pmu" in uses["system/event"], True)
check("no folder uses one above it",
      [(unit, used) for unit in uses for used in uses[unit] if layer(used) > layer(unit)], [])
check("no files use each other in a circle", circle(uses), None)
done_testing()
