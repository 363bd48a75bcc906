#!/usr/bin/python3
# SPDX-License-Identifier: GPL-2.0
"""fwpmu report, on logs that mislead a reader who takes each row at its word."""

import datetime
import itertools

from lib import logs, lshwc
from lib.tap import check, done_testing

G = 10**9
MORNING = datetime.datetime(2026, 7, 21, 9, 30, tzinfo=datetime.UTC)


def gives(name, text, *arguments, or_refused=False, **wanted):
    report, failure = logs.report(text, *arguments)
    if report:
        figures = {**report["summary"], "gap_count": report["gap_count"]}
        got = {key: figures.get(key) and float(f"{figures[key]:.6g}") for key in wanted}
    else:
        got = wanted if or_refused and logs.is_refusal(failure) else failure
    check(name, got, wanted)


def line(event, rate, running=2, **rest):
    """A line of a two-second interval, for perf()."""
    return {"event": event, "count": rate and round(2 * rate), "running": running, **rest}


def pair(cycles, instructions, modifier="", **rest):
    return [line(f"cycles{modifier}", cycles, **rest),
            line(f"instructions{modifier}", instructions, **rest)]


def thread(name, cycles):
    return pair(cycles, cycles / 2, place={"thread": name})


def perf(intervals, form="csv"):
    return "".join(logs.perf_line(form, 2 * number, **one)
                   for number, lines in enumerate(intervals, 1) for one in lines)


def counters(reads, start=MORNING):
    """lshwc's CSV, from the seconds, label and cycles of each row. The CPI is 4."""
    return lshwc.render([(start + datetime.timedelta(seconds=seconds), label,
                          {0: cycles, 1: cycles // 4}) for seconds, label, cycles in reads],
                        numbers=(0, 1))


def steady(times, shown=None):
    """Totals at 3G cycles a second, read at these times, when the clock showed those."""
    return [(clock, "total", 3 * G * time)
            for time, clock in zip(times, shown or times, strict=True)]


def perf_stat():
    gives("one counter under two names",
          perf([[line("cycles", 5 * G), line("CPU_CYCLES", 5 * G), line("INSTRUCTIONS", 4 * G)]]
               * 5), "--machine", "z16", cycles=5e9, cpi=1.25)
    gives("cgroups add up",
          perf([pair(2 * G, G, cgroup="mail") + pair(5 * G, G, cgroup="shop")] * 5),
          cycles=7e9, cpi=3.5)
    awake, asleep = pair(3 * G, G), pair(None, None, running=0)
    gives("a task that sleeps counts nothing", perf([awake, asleep, asleep, asleep, awake]),
          cycles=1.2e9, gap_count=0)
    gives("the first copy of an event was multiplexed away",
          perf([[line("CPU_CYCLES", None, 0, percent=0), line("INSTRUCTIONS", G, 1, percent=50),
                 line("CPU_CYCLES", 3 * G, 1, percent=50)]] * 5), cpi=3)
    gives("pinned events after one that is not",
          perf([[line("cpu-clock", G), *pair(5 * G, 2 * G, ":D")]] * 5), cpi=2.5)
    gives("user-only counts before the whole ones",
          perf([pair(G, 2 * G, ":u") + pair(5 * G, 4 * G)] * 5), cycles=5e9, cpi=1.25)
    gives("a thread whose name begins with a digit",
          perf([thread("make-300", G) + thread("3proxy-301", 4 * G)] * 5), cycles=5e9)
    both = thread("java-300", 2 * G) + thread("gzip-301", 4 * G)
    gives("a thread that ends before the last interval", perf([both] * 4 + [both[:2]]),
          cycles=5.2e9)
    gives("the in-tree kvm-hv gives a level, and then its rises",
          perf([[line("kvm-hv/host_heap_max/", limit / 2), line("kvm-hv/host_heap/", used / 2)]
                for limit, used in [(6 * G, G), *[(0, 0)] * 4]]), pool_limit=6e9)
    core = {"core": "S0-D0-C0", "counters": 2}
    gives("--per-core in JSON that has 'counters'",
          perf([[line("CPU_CYCLES", 3 * G, place=core), line("INSTRUCTIONS", G, place=core)]] * 5,
               "json"), cpi=3)


def lshwc_csv():
    totals = itertools.accumulate(30 * G * rate for rate in (0, 3, 4, 2, 3, 5, 1, 3, 2, 4, 3))
    gives("the running sums of lshwc 2.17 to 2.23",
          counters((30 * read, "total", cycles)
                   for read, cycles in enumerate(itertools.accumulate(totals))),
          cycles=3e9, or_refused=True)
    gives("an hour is missing in a night in which no clock changes",
          counters(steady([*range(0, 3601, 900), *range(8100, 14401, 900)]),
                   datetime.datetime(2026, 10, 14, 1)), cycles=3e9, or_refused=True)
    gives("a second run after one of a single read",
          counters([(0, "total", 8)]) + counters([(900, "total", 96), (930, "total", 90 * G + 96)]),
          cycles=3e9)
    gives("two rows are swapped", counters(steady([0, 60, 30, 90])), cycles=3e9, or_refused=True)
    gives("the clock is set back",
          counters(steady(range(24), [*range(40, 52), *range(7, 19)])), cycles=3e9,
          or_refused=True)
    gives("rows of increases are filtered out",
          counters([(0, "total", 8), *((time, "delta", 90 * G) for time in (30, 60, 90, 600))]),
          cycles=3e9, or_refused=True)


def watch():
    rows = [logs.watch_lines("csv", MORNING + datetime.timedelta(seconds=30 * read),
                             [("hv_24x7", "chip", chip, "memory_read", rate, "MB/s", 30, None)])
            for read in range(5) for chip, rate in enumerate((1500, 2100))]
    gives("a log of watch that is cut between two chips", logs.WATCH_HEADER + "".join(rows[:-1]),
          memory_read=3600)


perf_stat()
lshwc_csv()
watch()
done_testing()
