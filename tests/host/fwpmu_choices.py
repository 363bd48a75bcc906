#!/usr/bin/python3
# SPDX-License-Identifier: GPL-2.0
"""fwpmu report with --from, --to, --only, --each, --csv and --compare."""

import csv
import json
import random
import tempfile
from pathlib import Path

from lib import lshwc
from lib.minutes import link, log, report, run, work
from lib.tap import check, done_testing

WORKED = {0: 2500000, 1: 1000000, 2: 10000, 4: 30000, 145: 30000, 149: 7200, 152: 1600, 155: 200,
          156: 1000}


def varied(minute):
    dice = random.Random(minute)
    return [*(row for place in range(1, 7) for row in work(
        place, None if dice.random() < 0.05 else dice.randint(1, 999) * 1e6, dice.randint(1, 4))),
            *(row for chip in range(2) for row in link(chip, 0, dice.randint(1, 70)))]


def figures(whole):
    return [
        whole[member] for member in ("start", "end", "intervals", "summary", "sections", "gaps")
    ]


def refused(name, cause, status, *arguments):
    done = run(log(30, varied), *arguments, "-")
    check(name, (done[0], done[1], cause if cause in done[2] else done[2]), (status, "", cause))


def against_a_log_of_that_part():
    wrong = []
    for seed in range(60):
        dice = random.Random(seed)
        start, end = sorted(dice.sample(range(31), 2))
        places = dice.sample("123456", dice.randint(2, 5)) if seed % 2 else None
        spell = dice.choice(["10:{:02}", "10:{:02}:00", "2026-06-10 10:{:02}", "+0:{:02}",
                             "2026-06-10T12:{:02}:00+02:00", "2026-06-10T10:{:02}:00Z"]).format
        arguments = ["--from", spell(start), "--to", spell(end),
                     *(["--only", "lpar=" + ",".join(places)] if places else [])]
        part = log(range(start, end), lambda minute, places=places: [
            row for row in varied(minute) if not places or (row[1] == "lpar" and row[2] in places)])
        got, want = report(log(30, varied), *arguments), report(part)
        if (got["summary"], got["intervals"]) != (want["summary"], want["intervals"]) or (
                not places and figures(got) != figures(want)):
            wrong.append(arguments)
    check("a part is as a log of that part alone, in 60 draws", wrong, [])


def choices(directory):
    text = log(30, varied)
    (directory / "names").write_text("4,db1\n")
    check(
        "--only takes ranges, names and whole kinds",
        [
            sorted(section["places"])
            for section in report(
                text, "--names", directory / "names", "--only", "lpar=1-2,DB1", "--only", "chip"
            )["sections"]
        ],
        [["1", "2", "4"], ["0", "1"]],
    )
    check("and says what the log lacks", report(text, "--only", "lpar=1,77")["notes"],
          ["The log has no lpar 77."])
    days = log(72, varied, step=3600)
    check("times of day may pass midnight",
          [report(days, "--from", "22:00", "--to", "02:00")[end] for end in ("start", "end")],
          ["2026-06-10T22:00:00Z", "2026-06-11T02:00:00Z"])
    check("a date is its whole day",
          report(days, "--from", "2026-06-11", "--to", "2026-06-11")["intervals"], 24)
    refused(
        "a time outside the log", "it runs from 2026-06-10 10:00:00 to", 1, "--from", "2027-01-01"
    )
    refused("an end before the start", "is not after", 2, "--from", "+0:10", "--to", "+0:05")
    refused("no time", "--from: 'noon'", 2, "--from", "noon")
    refused("no such place", "has no core 1", 1, "--only", "core=1")
    refused("two outputs", "only one of", 2, "--csv", "--json")


def spreadsheet(directory):
    (directory / "names").write_text("4,=evil()\n")
    text = log(30, varied)
    whole = report(text)["sections"][0]
    rows = list(
        csv.DictReader(run(text, "--csv", "--names", directory / "names", "-")[1].splitlines())
    )
    check(
        "--csv has the figures of --json",
        {
            (row["id"], row["metric"]): float(f"{float(row['value']):.6g}")
            for row in rows
            if row["scope"] == "lpar"
        },
        {("all", name): figure["value"] for name, figure in whole["figures"].items()}
        | {
            (place, name): value
            for place, own in whole["places"].items()
            for name, value in own.items()
        },
    )
    check("and no formula", {row["name"] for row in rows}, {"", "'=evil()"})

    paths = [directory / f"lpar{number}.csv" for number in (1, 2)]
    for number, path in enumerate(paths, 1):
        path.write_text(lshwc.log([{0: {**WORKED, 0: 1000000 * number}}] * number, "s"))
    each = ["--each", "--machine", "z15,z16", *paths]
    check("--each has a row for each log",
          [(Path(row["file"]).name, row["machine"], row["seconds"], row["cpi"])
           for row in csv.DictReader(run("", "--csv", *each)[1].splitlines())],
          [("lpar1.csv", "z15", "60", "1"), ("lpar2.csv", "z16", "120", "2")])
    check("and in JSON, each log's own report", json.loads(run("", "--json", *each)[1])["each"][1],
          json.loads(run("", "--json", "--machine", "z16", paths[1])[1]))
    check("a model too many", run("", "--each", "--machine", "z15,z16,z17", *paths)[0], 2)


def comparison(directory):
    before = directory / "before.csv"

    def compared(first, second, *arguments):
        before.write_text(first)
        return report(second, "--compare", *arguments, before)

    def machine(slow):
        return lambda minute: [row for place in range(1, 30)
                               for row in work(place, 1e9 * (8 if place == 17 else 1),
                                               slow if place == 17 else 1)]

    whole = compared(log(5, machine(1)), log(9, machine(4)))
    check("--compare names the partition that did it",
          [(place["id"], place["before"], place["after"], place["verdict"])
           for place in whole["places"] if place["metric"] == "cpi"], [("17", 1, 4, "worse")])
    check("and judges only what has a direction", whole["verdicts"], {"cpi": "worse"})
    text = " ".join(run(log(9, machine(4)), "--compare", before, "-")[1].split())
    check(
        "in words too",
        [
            part in text
            for part in (
                f"Before: {before},",
                "After: standard input,",
                "is in lpar 17: from 1.00 to 4.00",
            )
        ],
        [True] * 3,
    )

    jumps = log(
        9, lambda minute: work(1, 9e9 if minute == 6 else 1e9, 1) + work(2, 1e9, 1 + (minute == 6))
    )
    check(
        "a grave finding of either log comes before the tables",
        "! After: In lpar 1, cycles/s jumped" in run(jumps, "--compare", before, "-")[1][:400],
        True,
    )

    cores = log(5, lambda minute: work(0, 1e9, 2, "core"))
    whole = compared(cores, log(5, machine(1)))
    check("cores are not set against partitions",
          (whole["changes"]["cpi"]["change"], "not compared" in whole["notes"][0]), (None, True))
    check("but against cores, wherever those stand",
          compared(cores, log(5, lambda minute: machine(1)(0) + work(0, 1e9, 2, "core")))
          ["changes"]["cpi"]["change"], 0)

    (directory / "amount.json").write_text('[{"MetricName": "amount", "MetricExpr": "CPU_CYCLES"}]')
    check("amounts are taken to one length",
          compared(lshwc.log([{0: WORKED}] * 2), lshwc.log([{0: WORKED}] * 7), "--metrics",
                   directory / "amount.json")["changes"]["amount"]["percent"], 0)
    one = lshwc.log([{0: WORKED}], "s")
    change = compared(one, one, "--machine", "z15,z17")["changes"]["rni"]
    check("each log has its model", [change["before"], change["after"]],
          [report(one, "--machine", model)["summary"]["rni"] for model in ("z15", "z17")])


def rows_that_repeat():
    """A row whose words were seen takes a short way, unless it has semicolons."""
    wrong = []
    for seed in range(40):
        dice = random.Random(seed)

        def rows(minute, dice=dice):
            return [
                (
                    *row[:4],
                    row[4]
                    and dice.choice(["{:.12g}", "{:.3e}", "{:.0f}", "{:.9f}", "{:E}"]).format(
                        row[4] * 10 ** dice.uniform(-9, 9)
                    ),
                    row[5],
                )
                for row in varied(minute)
                if row[1] == "chip" or int(row[2]) != minute // 3
            ]

        text = log(20, rows)
        if run(text, "--json", "-") != run(text.replace(",", ";"), "--json", "-"):
            wrong.append(seed)
    check("the short way through a watch log gives each digit of the long one", wrong, [])


with tempfile.TemporaryDirectory() as temporary:
    against_a_log_of_that_part()
    choices(Path(temporary))
    spreadsheet(Path(temporary))
    comparison(Path(temporary))
    rows_that_repeat()
done_testing()
