#!/usr/bin/python3
# SPDX-License-Identifier: GPL-2.0
"""Text that others wrote, on its way to a terminal, JSON and a page, in any locale."""

import json
import os
import subprocess
import tempfile
import unicodedata
from pathlib import Path

from lib.tap import check, done_testing

NAMES = ["März", "三月", "Ma\u0308rz", "\U0001f4c8", "plain"]
BIDI = [0x61c, 0x200e, 0x200f, *range(0x202a, 0x202f), *range(0x2066, 0x206a)]
HARMFUL = [chr(c).encode()
           for c in (*range(1, 32), *range(0x7f, 0xa0), 0x2028, 0x2029, 0xfeff, *BIDI)]
# Latin-1, a lone C1, a cut character, too long a form, a surrogate, and beyond Unicode
HARMFUL += [b"\xe4", b"\x9b", b"\xe4\xb8", b"\xc0\x9b", b"\xed\xa0\x80", b"\xf4\x90\x80\x80"]
LOG = "".join(f"1.000000000,CPU{cpu},{count},,{event},1000000000,100.00,,\n" for cpu in (0, 1)
              for event, count in (("cycles", 6), ("instructions", 4), ("Zähler", 5)))


def fwpmu(locale, *arguments):
    done = subprocess.run(["fwpmu", *arguments], capture_output=True, check=False,
                          env={**os.environ, "LC_ALL": locale})
    return (done.stdout + done.stderr).decode()


def width(text):
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) == "W" else 1
               for c in text)


def in_locale(locale, work):
    metrics, log = work / "Maße.json", work / "März 三月.csv"
    log.write_text(LOG)
    metrics.write_text(json.dumps([{"MetricName": name, "MetricExpr": "cpi",
                                    "BriefDescription": "größer " * 30} for name in NAMES]))
    report = ["report", log, "--metrics", metrics]
    lines = fwpmu(locale, *report).splitlines()
    check(f"{locale}: a file's name stays", lines[0], str(log))
    ends = [width(line.partition("1.500")[0])
            for line in lines if line and line.split()[0] in NAMES][:len(NAMES)]
    check("columns line up", (len(ends), len(set(ends))), (len(NAMES), 1))
    check("lines are filled by characters",
          fwpmu(locale, "metrics", "plain", "--metrics", metrics).splitlines()[1],
          " " + " größer" * 11)
    result = json.loads(fwpmu(locale, *report, "--json"))
    check("JSON has the names", (result["files"], {*NAMES, "Zähler"} - result["summary"].keys()),
          ([str(log)], set()))
    page = fwpmu(locale, *report, "--html", "-")
    check("and so has the page",
          [name for name in (*NAMES, str(log)) if f">{name}<" not in page], [])


def harmful(work):
    files = [os.fsencode(work) + f"/{index}ä".encode() + text for index, text in enumerate(HARMFUL)]
    for file in files:
        Path(os.fsdecode(file)).write_text(LOG)
    shown = [fwpmu("C.UTF-8", "report", file).splitlines()[0] for file in files]
    check("controls, bidi marks and invalid UTF-8 become question marks", shown,
          [f"{work}/{index}ä{'?' * len(text)}" for index, text in enumerate(HARMFUL)])

    metrics = work / "cut.json"
    metrics.write_text(json.dumps([{"MetricName": "x" + "ä" * 40, "MetricExpr": "1 x" + "ä" * 40}]))
    check("a message cuts no character in two",
          fwpmu("C", "metrics", "--metrics", metrics).count("ä?"), 2)


with tempfile.TemporaryDirectory() as directory:
    for one in ("C", "C.UTF-8", "xx_XX.ISO-8859-1"):
        in_locale(one, Path(directory))
    harmful(Path(directory))
done_testing()
