#!/usr/bin/python3
# SPDX-License-Identifier: GPL-2.0
"""What the charts of a report's page show."""

import re
import tempfile
from pathlib import Path

from lib.minutes import link, log, run, work
from lib.tap import check, done_testing


def page(text, *arguments):
    return run(text, "--html", "-", *arguments, "-")[1]


def charts(text, *arguments):
    """By their titles"""
    return {re.search("<b>(.*?)</b>", chart)[1]: chart
            for chart in re.findall(r"(?s)<figure>.*?</figure>", page(text, *arguments))}


def colours(chart):
    return {name: colour for colour, name in re.findall(r'color: (#\w+)"></i>([^<]*)', chart)}


def labels(chart):
    """Those of the scale, and those of the time"""
    texts = re.findall(r"<text>([^<]+)", chart)
    return [text for text in texts if ":" not in text], [text for text in texts if ":" in text]


def crowd(minute):
    """The smallest of 300 is noisy for two minutes, and another has a gap."""
    now = minute in (20, 21)
    return [
        row
        for place in range(1, 301)
        for row in work(
            place,
            None
            if place == 9 and minute == 5
            else 9e9
            if place == 1 and now
            else 1e9 + 1e6 * place,
            1.5 if place == 2 and now else 1,
        )
    ]


drawn = charts(log(40, crowd))
cycles, cpi = drawn["cycles (a second), by lpar"], drawn["cpi (cycles/instruction), by lpar"]
check("a short burst among 300 has a line, and so has its company",
      {"lpar 1", "lpar 2"} - colours(cycles).keys(), set())
check("each place keeps a colour of its own", (colours(cpi), len(set(colours(cpi).values()))),
      (colours(cycles), len(colours(cycles))))
check("the rest are a band", f"the other {300 - len(colours(cycles))}," in cycles, True)
check("one partition's gap is not shaded", "no readings" in cycles, False)
check(
    "the machine's chart has no partition in it",
    list(colours(drawn["cycles, instructions (a second), all together"])),
    ["cycles", "instructions"],
)

check("a link that is 5% busy is drawn against 100",
      [labels(chart)[0][-1] for chart in charts(log(9, lambda _: link(0, 3, 5))).values()], ["100"])

ends_blank = charts(log(10, lambda minute: work(1, 1e9 if minute < 7 else None, 1)))
check(
    "a gap at the end is shaded, and on the axis",
    {("no readings" in chart, labels(chart)[1][-1]) for chart in ends_blank.values()},
    {(True, "10:10")},
)

single = page(log(1, lambda _: work(1, 1e9, 1)))
check("one interval has no chart", ("<svg" in single, "<table" in single), (False, True))
check("the tab names the log and its day", re.findall("<title>(.*?)<", single)[0],
      "standard input, 2026-06-10")

with tempfile.TemporaryDirectory() as directory:
    before = Path(directory, "before.csv")
    before.write_text(log(9, lambda _: work(1, 1e9, 1)))
    pair = charts(log(9, lambda _: work(1, 1e9, 8)), "--compare", before)
    check(
        "a comparison has one scale",
        [labels(pair[f"{side}: cpi (cycles/instruction)"])[0][-1] for side in ("Before", "After")],
        ["8", "8"],
    )
done_testing()
