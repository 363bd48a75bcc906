# SPDX-License-Identifier: GPL-2.0
"""Logs in each of lshwc's forms, for versions that Debian does not have yet."""

import datetime
import json
import re

NUMBERS = [*range(6), *range(144, 184)]
NAMES = {0: "CPU_CYCLES", 1: "INSTRUCTIONS", 145: "DCW_REQ"}
START = datetime.datetime(2026, 3, 22, 9, 58, tzinfo=datetime.timezone(datetime.timedelta(hours=1)))


def reads(intervals, options, step=60):
    """Rows of (time, CPU, counts), from each interval's increases by CPU."""
    totals = {}
    for index, rises in enumerate([{cpu: {0: 77} for cpu in intervals[0]}, *intervals]):
        time = START + datetime.timedelta(seconds=step * index)
        totals = {cpu: {n: totals.get(cpu, {}).get(n, 0) + rise.get(n, 0) for n in NUMBERS}
                  for cpu, rise in rises.items()}
        delta = "d" in options and index
        shown = rises if delta else totals
        if "a" in options:
            yield from ((time, cpu, counts) for cpu, counts in shown.items())
        yield (time, "delta" if delta else "total",
               {n: sum(counts.get(n, 0) for counts in shown.values()) for n in NUMBERS})


def _number(value, options):
    return f"{value:x}" if "x" in options else f"{value:#x}" if "X" in options else str(value)


def _csv(rows, options, numbers):
    headings = [f"{'B' if n < 32 else 'E'}{n}" if "s" in options
                else f"{NAMES.get(n, 'Counter')}({n})" for n in numbers]
    lines = [["Date", "Time", "CPU", *headings]]
    lines += [[f"{time:%F}", f"{time:%T}", cpu.title() if isinstance(cpu, str) else f"CPU{cpu}",
               *(_number(counts.get(n, 0), options) for n in numbers)]
              for time, cpu, counts in rows]
    quote = '"' if "q" in options else ""
    return "".join(",".join(quote + cell + quote for cell in line) + "\n" for line in lines)


def _measurements(rows, options, numbers):
    return [{"date_time": f"{time:%F %T%z}", "time_epoch": int(time.timestamp()), "cpu": cpu,
             "counters": [{**({"name": NAMES[n].lower()} if n in NAMES else {}),
                           "id": f"<{_number(n, options)}>",
                           "value": f"<{_number(counts.get(n, 0), options)}>"} for n in numbers]}
            for time, cpu, counts in rows]


def _pairs(measurements):
    yield "meta.api_level=1"
    for index, one in enumerate(measurements):
        path = f"lshwc.measurements[{index}].total"
        yield from (f"{path}.{key}={json.dumps(one[key])}"
                    for key in ("date_time", "time_epoch", "cpu"))
        yield from (f"{path}.counters[{at}].{key}={json.dumps(value)}"
                    for at, counter in enumerate(one["counters"]) for key, value in counter.items())


def render(rows, options="", form="csv", numbers=NUMBERS):
    """These rows of (time, CPU, counts), with a column for each of the counters."""
    if form == "csv":
        return _csv(rows, options, numbers)
    meta = {"meta": {"api_level": 1}}
    body = {"cpumcf info": {"counter first": 3},
            "measurements": _measurements(rows, options, numbers)}
    if form == "json":
        text = json.dumps({**meta, "lshwc": body}, indent=2)
    elif form == "pairs":
        text = "\n".join(_pairs(body["measurements"]))
    else:
        text = "\n".join(("\x1e" if form == "json-seq" else "") + json.dumps(part)
                         for part in (meta, body))
    return re.sub(r'"<(\w+)>"', r'"\1"' if "q" in options else r"\1", text) + "\n"


def log(intervals, options="", form="csv", step=60):
    """As from lshwc -f FORM with these one-letter options."""
    return render(reads(intervals, options, step), options, form)
