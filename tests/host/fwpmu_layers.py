#!/usr/bin/python3
# SPDX-License-Identifier: GPL-2.0
"""The shape of the command's source: its layers, and who may know of which PMU."""

import collections
import graphlib
import re
import shutil
import subprocess
from pathlib import Path

from lib.tap import check, done_testing

TOP = Path("tools")
OBJECTS = Path(shutil.which("fwpmu")).parent / "objects"
PROGRAMS = ["fwpmu", "fwpmu-report", "fwpmu-sim"]
# Each folder of the library uses only those before it.
LAYERS = ["base", "command", "system", "pmu", "profile", "model", "live", "log"]

# What gives a PMU away: its names, its events, its machines, its metrics and its kinds of place
NAMES = {
    "hv_24x7": r'24x7|pvm_|powervm|\b[CH]?PM_[A-Z]|"(lpar|vcpu|domain)"|delta-|_Freq',
    "hv_gpci": r"gpci|sibling_part_id|partition_id",
    "powervm": r"lparcfg",
    "kvm_hv": r'kvm.hv|host_(heap|pagetable)|"pool|pool_(used|limit)',
    "imc": r"imc\b|imc_|\bnest_|fdt_|\bopal",
    "cpum_cf": r'cpum_cf|hwctr|\bz_[a-z]|\bz1[3-7]\b|lspr|\b(rni|l1mp)\b|"event=[0-9]',
    "any": r'"(chip|core)"',
}
# Comments, help, options, and the members of perf's own JSON
TALK = re.compile(r'/\*.*?\*/|//[^\n]*|\.help = .*?,\n\t\.run|#define \w+_HELP\b(\\\n|[^\n])*'
                  r'|\{ "\w+", \.take|"cpu", "core", "cache"', re.DOTALL)

sources = {str(path.relative_to(TOP)): path.read_text()
           for top in ["lib", *PROGRAMS] for path in sorted((TOP / top).rglob("*.[ch]"))}


def symbols(name, option):
    listed = subprocess.run(["nm", "-jg", option, OBJECTS / f"{name[:-2]}.o"], check=True,
                            capture_output=True, text=True)
    return {symbol for symbol in listed.stdout.split() if not symbol.startswith("_")} - {"main"}


def circle(graph):
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return None


def may_use(name, used):
    mine, its = name.split("/"), used.split("/")
    if mine[0] == its[0] == "lib":
        return LAYERS.index(its[1]) <= LAYERS.index(mine[1])
    return its[0] in ("lib", mine[0])


def owner(name):
    """The two PMUs of PowerVM count one machine, and are one owner."""
    found = next((pmu for pmu in NAMES if pmu in name), None)
    return "powervm" if found in ("hv_24x7", "hv_gpci") else found


def is_list(name):
    return name.endswith("/list.c") and "/base/" not in name


def foreign_words(name):
    """A PMU's own files may say anything, such as that another PMU would do."""
    code = "" if owner(name) or is_list(name) else TALK.sub("", sources[name])
    return [(name, found[0]) for pattern in NAMES.values()
            for found in re.finditer(pattern, code, re.IGNORECASE)]


includes = {name: set(re.findall(r'^#include "(.*)"', text, re.MULTILINE))
            for name, text in sources.items()}
definers = {symbol: name for name in sources if name.endswith(".c")
            for symbol in symbols(name, "--defined-only")}
calls = {name: {definers[symbol] for symbol in symbols(name, "--undefined-only")
                if symbol in definers} for name in sources if name.endswith(".c")}
uses = [(name, used) for graph in (includes, calls) for name in graph for used in graph[name]]

check("includes and calls were found", ("lib/system/pmu.h" in includes["lib/system/event.h"],
                                        "lib/base/file.c" in calls["lib/system/event.c"]),
      (True, True))
check("every include names its folder", [pair for pair in uses if pair[1] not in sources], [])
check("no program uses another, and no folder one after it",
      [pair for pair in uses if not may_use(*pair)], [])
check("no files include each other in a circle", circle(includes), None)
check("or call each other in one", circle(calls), None)
check("only the lists of PMUs, of log formats and of commands use a PMU's files from outside",
      [(name, used) for name, used in uses if owner(used) not in (None, owner(name))
       and not is_list(name) and name not in ("lib/log/read.c", "fwpmu/main.c")], [])
check("and no other file names what is a PMU's",
      [word for name in sources if name != "lib/command/dispatch.c"
       for word in foreign_words(name)], [])
# "cycles" is also the metric that tells the busiest hour, and a PMU may have a file of the name.
check("no view is known by its name",
      [(name, view) for view in re.findall(r'"ViewName": (".*")',
                                           (TOP / "lib/metrics/views.json").read_text())
       for name, text in sources.items()
       if view in text and view != '"cycles"' and not owner(name)], [])
check("one file lays out tables", [name for name in sources if "scols_" in sources[name]],
      ["lib/base/table.c"])
defined = collections.Counter(tag for text in sources.values()
                              for tag in re.findall(r"\b(?:struct|enum) (\w+) \{", text))
check("no two types have one name", [tag for tag, count in defined.items() if count > 1], [])
done_testing()
