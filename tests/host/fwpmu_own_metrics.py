#!/usr/bin/python3
# SPDX-License-Identifier: GPL-2.0
"""fwpmu report with a user's metrics: each gets its figure, or a note that says why not."""

import json
import math
import re
import subprocess
import tempfile
from pathlib import Path

from lib.tap import check, done_testing

LINUX = subprocess.run(["tools/lab", "path", "linux-source"], check=True, stdout=subprocess.PIPE,
                       text=True).stdout.strip()
PERF = Path(LINUX, "tools/perf/pmu-events/arch")
MODELS = ["z13", "z14", "z15", "z16", "z17"]


def report(log, metrics, *arguments):
    """@metrics are entries, or formulas by name."""
    if isinstance(metrics, dict):
        metrics = [{"MetricName": name, "MetricExpr": text} for name, text in metrics.items()]
    with tempfile.NamedTemporaryFile("w") as file:
        json.dump(metrics, file)
        file.flush()
        done = subprocess.run(["fwpmu", "report", "-", "--json", "--metrics", file.name,
                               *arguments],
                              input=log, stdout=subprocess.PIPE, text=True, check=True)
    return json.loads(done.stdout)


def notes_of(result):
    return dict(found.groups() for note in result["notes"]
                if (found := re.fullmatch(r"(\S+) ((?:has no figure|is by the).*)\.", note)))


def perf_log(counts):
    return "".join(f"{time}.000000000;{count};;{event};1000000000;100.00;;\n"
                   for time in (1, 2) for event, count in counts.items())


def short(number):
    return "BPCEM"[sum(number >= first for first in (32, 64, 128, 448))] + str(number)


def lshwc_log(names, form="long"):
    """Each counter rises by 1,000 more than its number."""
    reads = [{number: read * (1000 + number) for number in sorted(names)} for read in (1, 2)]
    if form == "json":
        return json.dumps({"meta": {"api_level": 1}, "lshwc": {"measurements": [
            {"date_time": f"2026-03-02 10:0{minute}:00+0100", "cpu": "total",
             "time_epoch": 1772442000 + 60 * minute,
             "counters": [{"name": names[number].lower(), "id": number, "value": value}
                          for number, value in read.items()]}
            for minute, read in enumerate(reads)]}}, indent=2) + "\n"
    headings = [short(n) if form == "short" else f"{names[n]}({n})" for n in sorted(names)]
    return f"Date,Time,CPU,{','.join(headings)}\n" + "".join(
        f"2026-03-02,10:0{minute}:00,Total,{','.join(map(str, read.values()))}\n"
        for minute, read in enumerate(reads))


def counters(model):
    """By number, from perf's lists.  Linux 6.12 has none for the z17's extended set."""
    files = sorted((PERF / f"s390/cf_{min(model, 'z16')}").glob("[bce]*.json"))
    names = {int(event["EventCode"], 0): event["EventName"]
             for file in files for event in json.loads(file.read_text())}
    if model != "z17":
        return names
    table = Path("src/cpum_cf/extended_names.c").read_text()
    table = table.split("cf_z17_names[]")[1].split("};")[0]
    return {**{number: name for number, name in names.items() if number < 128},
            **{int(number): name for number, name in re.findall(r'(\d+), "(\w+)"', table)}}


COUNTERS = {model: counters(model) for model in MODELS}


def every_name(model):
    names = COUNTERS[model]
    everywhere = {n for n in names
                  if n < 128 or all(other.get(n) == names[n] for other in COUNTERS.values())}
    want = {f"m{n}": 1000 + n for n in names}
    # "instructions" is a metric.
    spellings = {"long": names, "short": {n: short(n) for n in names},
                 "json": {n: name.lower() if n != 1 else name for n, name in names.items()}}
    for form, spelled in spellings.items():
        log = lshwc_log(names, form)
        for words in (names, spelled):
            summary = report(log, {f"m{n}": word for n, word in words.items()},
                             "--machine", model)["summary"]
            check(f"{model}, {form}: all {len(names)} counters, as in {words[64]}",
                  {name: summary.get(name) for name in want}, want)
        result = report(log, {f"m{n}": name for n, name in names.items()})
        check("without --machine, those that the log names or no model changes; the rest ask",
              {name: result["summary"].get(name) or notes_of(result).get(name) for name in want},
              {f"m{n}": 1000 + n if n in everywhere or form != "short"
               else "has no figure: it needs --machine" for n in names})


def rates_and_counts():
    """In a minute, 1,000 cycles, 1,001 instructions and 1,004 writes."""
    want = {"cpu_cycles / instructions": 1000 / 1001, "100 * cycles / L1D_DIR_WRITES": 1e5 / 1004,
            "instructions - cpu_cycles": 1, "cycles / instructions": 1000 / 1001,
            "2 * cycles": 2000 / 60,
            "cycles * L1D_DIR_WRITES / INSTRUCTIONS": 1000 / 60 * 1004 / 1001,
            "L1D_DIR_WRITES / duration_time / instructions": 1004 / 1001,
            "cycles * duration_time": 1000}
    summary = report(lshwc_log(COUNTERS["z16"], "json"),
                     {f"m{n}": text for n, text in enumerate(want)})["summary"]
    check("beside events, cycles and instructions are counts where rates make no sense",
          [text for n, text in enumerate(want) if not math.isclose(summary[f"m{n}"], want[text])],
          [])


NAME = re.compile(r"(?<![\w.])[A-Za-z_](?:\\.|[\w.:@?])*")
WORDS = {"if": "if", "else": "else", "has_event": "bool", "min": "min", "max": "max",
         "duration_time": "2"}


def perf_file(path):
    """A log with all events of the file, and its formulas worked out by Python."""
    entries = json.loads(path.read_text())
    by_name = {entry["MetricName"]: entry for entry in reversed(entries)}
    counts = {}

    def value(name):
        def operand(found):
            word = found[0]
            if word in WORDS:
                return WORDS[word]
            if word in by_name:
                return f"({value(word)!r})"
            event = word.replace("\\", "").replace("@", "/").replace("?", "0")
            return str(2 * counts.setdefault(event, 1000 + len(counts) ** 2))
        try:
            return eval(NAME.sub(operand, by_name[name]["MetricExpr"]))
        except ZeroDivisionError:
            return math.nan

    want = {name: value(name) * float(re.match(r"[\d.]+(e-\d+)?", entry.get("ScaleUnit", "1"))[0])
            for name, entry in by_name.items()}
    result = report(perf_log(counts), entries)
    notes = notes_of(result)
    what = f"perf's {path.parent.name}/{path.name}"
    check(f"{what}: each metric is right, or has a note",
          {name: result["summary"].get(name) for name in want if name not in notes and
           not math.isclose(result["summary"].get(name, math.nan), want[name], rel_tol=1e-9)}, {})
    other = report(perf_log({"cpum_cf/event=500/": 1}), entries)
    check("and has one on a log without its events", want.keys() - notes_of(other).keys(), set())
    return {name: note for name, note in notes.items()
            if "too many" not in note and not math.isnan(want[name])}


def causes():
    z16 = lshwc_log({0: "CPU_CYCLES", 1: "INSTRUCTIONS", 145: "DCW_REQ"})
    power = perf_log({"hv_24x7/PM_PB_CYC,chip=0/": 5, "hv_24x7/HPM_INST,domain=2,core=0/": 7})
    for log, arguments, entry, want in [
        (z16, [], "CPU_CYCLES / AES_CYCLES", "it needs the event AES_CYCLES"),
        (z16, [], "DCW_REQ / CPU_CYCELS", "it needs the event CPU_CYCELS"),
        (z16, [], "DCW_REQ_IV", "it needs the event DCW_REQ_IV"),
        (z16, [], "X if has_event(X) else NaN", "it needs the event X"),
        (z16, [], "2 * l1mp", "it needs the event L1I_DIR_WRITES"),
        (z16.replace("DCW_REQ(", "Counter("), [], "DCW_REQ / cpi", "it needs --machine"),
        (z16, ["--machine", "z16"], "L1D_L2D_SOURCED_WRITES",
         "it needs the event L1D_L2D_SOURCED_WRITES"),
        (z16, [], "cpi + hv_24x7@A\\,chip\\=?@", "it needs the event hv_24x7/A,chip=?/"),
        (z16, [], "2 * retries", "it needs the metric retries"),
        (z16, [], "NaN", "its formula has no event"),
        (z16, [], {"Compat": "z16"}, "it needs --machine"),
        (z16, ["--machine", "z16"], {"Compat": "z14|z15"}, "it holds only for z14, z15"),
        (z16, [], {"Unit": "hv_24x7"}, "it holds only for hv_24x7"),
        (power, [], "HPM_INST / HPM_PCYC", "it needs the event HPM_PCYC"),
        (power, [], "HPM_INST / PM_PB_CYC", "its events are not all of one PMU and kind of place"),
    ]:
        more = {"MetricExpr": entry} if isinstance(entry, str) else entry
        result = report(log, [{"MetricName": "mine", "MetricExpr": "cpi", **more}], *arguments)
        check(f"{entry}: {want}", notes_of(result), {"mine": f"has no figure: {want}"})

    check("a formula that gives way to ours", notes_of(report(z16, {"cpi": "X / INSTRUCTIONS"})),
          {"cpi": "is by the built-in formula, not by yours: it needs the event X"})
    check("of several definitions, the machine's is explained", notes_of(report(z16, [
        {"MetricName": "mine", "MetricExpr": name, "Compat": name.lower()}
        for name in ("Z15", "Z16", "Z17")], "--machine", "z16")),
        {"mine": "has no figure: it needs the event Z16"})
    result = report(z16, {"yes": "CPU_CYCLES if cpi < 2 else NaN", "no": "cpi if cpi > 2 else NaN"})
    check("NaN is no event, and no figure", (result["summary"]["yes"], list(notes_of(result))),
          (1000, ["no"]))
    result = report(z16, [{"EventName": "E", "MetricName": "mine", "MetricExpr": "CPU_CYCLES"}])
    check("an EventName does not hide a metric", result["summary"].get("mine"), 1000)


def advice():
    rates = "".join(f"2026-03-22T13:09:10.000Z,cpum_cf,cpu,0,{event},5,1/s,1.000000000,\n"
                    for event in ("CPU_CYCLES", "INSTRUCTIONS"))
    logs = {"lshwc": lshwc_log({0: "CPU_CYCLES", 1: "INSTRUCTIONS"}),
            "perf stat": perf_log({"CPU_CYCLES": 5, "INSTRUCTIONS": 4}),
            "fwpmu watch": "time,pmu,scope,id,metric,value,unit,seconds,gap\n" + rates}
    for program, log in logs.items():
        note = next(note for note in report(log, [], "--machine", "z16")["notes"] if "LSPR" in note)
        check(f"without the LSPR class, a log of {program} gets a command of that program",
              [name for name in logs if name in note], [program])


def megabytes():
    """The same raw counts are the same bytes through either PMU.  perf logs the nest's scaled."""
    power9 = [f"PM_MCS{unit}_128B_{{}}_DISP_PORT{port}"
              for unit in ("01", "23") for port in ("01", "23")]
    power10 = [f"PM_MCS_{{}}_DATA_BLOCKS_MC{unit}_CHAN01" for unit in range(4)]
    for metric, events, kind, scale, size in [
            ("memory_read", power9, "RD", 256, 64), ("memory_write", power9, "WR", 256, 64),
            ("memory_read", power10, "128B_RD", 4096, 128),
            ("memory_write", power10, "64B_WR", 4096, 64)]:
        for pmu, count in ("hv_24x7/{},chip=0/", 250000), ("nest_mcs_imc/{}/", 250000 * scale):
            log = perf_log({pmu.format(event.format(kind)): count for event in events})
            check(f"a million counts of {pmu.format(events[0].format(kind))} and its like, in MB",
                  round(report(log, [])["summary"][metric], 6), scale * size)


for z in MODELS:
    every_name(z)
FILES = [path for arch in ("s390", "powerpc") for path in sorted((PERF / arch).glob("*/*.json"))
         if "MetricExpr" in path.read_text()]
check("perf's files were found", len(FILES), 10)
LEFT_OUT = {name: note for path in FILES for name, note in perf_file(path).items()}
check("of all that they define, one cannot be given: a log has a virtual CPU under its partition",
      list(LEFT_OUT), ["CPM_CS_32MHZ_CYC"])
causes()
advice()
megabytes()
rates_and_counts()
done_testing()
