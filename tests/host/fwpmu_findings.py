#!/usr/bin/python3
# SPDX-License-Identifier: GPL-2.0
"""What fwpmu report finds, and the peaks of each place."""

import json
import random
import re
import tempfile
from pathlib import Path

from lib import lshwc
from lib.minutes import link, log, pool, report, run, waits, work
from lib.tap import check, done_testing

MEMBERS = ("metric", "scope", "id", "value", "from", "to")


def first(text, *arguments):
    finding = report(text, *arguments)["findings"][0]
    return [finding[member][11:16] if member in ("from", "to") else finding[member]
            for member in MEMBERS]


def texts(text, *arguments):
    return [finding["text"] for finding in report(text, *arguments)["findings"]]


def full_link(minute):
    return link(0, 3, 5) + link(1, 3, 96 if 7 <= minute < 10 else 5)


def full_pool(minute):
    return pool("heap", 1e9, 1e10) + pool("pagetable", 1.98e9 if minute == 11 else 3e8, 2e9)


def noisy(minute, instructions_of_3=1):
    now = 20 <= minute < 22
    return (work(1, 8e9, 1) + work(2, 9e9 if now else 1e9, 1) +
            work(3, 2e9 * (1.8 * instructions_of_3 if now and instructions_of_3 > 1 else 1),
                 1.8 if now else 1))


def limits():
    check("a link that was full", first(log(20, full_link)),
          ["XLINK3_OUT_TOTAL_UTILIZATION", "chip", "1", 96, "10:07", "10:10"])
    check("a pool that was full", first(log(20, full_pool)),
          ["pool_share", "pool", "pagetable", 99, "10:11", "10:12"])
    both = log(20, lambda minute: full_link(minute) + full_pool(minute))
    wanted = ["The pool pagetable was up to 99% full from 10:11 to 10:12.",
              "Link X3 of chip 1 was up to 96% busy from 10:07 to 10:10."]
    check("the gravest comes first, and no milder rule repeats it", texts(both), wanted)
    check(
        "the text begins with them", re.findall(r"(?m)^  ! (.*)", run(both, "-")[1][:300]), wanted
    )
    check(
        "and so does the page",
        re.findall(r'class="grave">(.*?)<', run(both, "-", "--html", "-")[1].split("<h2")[0]),
        wanted,
    )
    check("a log as JSON has the same",
          texts(log(20, lambda minute: full_link(minute) + full_pool(minute), "json")), wanted)
    check("a partition that waits",
          first(log(9, lambda minute: waits(1, 1, 0, 0) + waits(2, 0.5, 400 * (minute > 5), 0))),
          ["wait_entitlement", "lpar", "2", 400, "10:06", "10:09"])
    check("the same wait is nothing to a partition of 20 cores",
          texts(log(9, lambda minute: waits(2, 20, 400, 0))), [])
    quiet = log(20, lambda minute: full_link(0) + full_pool(0) + noisy(0))
    check("a quiet log", (texts(quiet), "Nothing stands out." in run(quiet, "-")[1]), ([], True))


def jumps(directory):
    check("a jump, and whose CPI rose", texts(log(40, noisy)),
          ["In lpar 2, cycles/s jumped to 9.000G (usually 1.000G) from 10:20 to 10:22. "
           "Meanwhile CPI rose in lpar 3 (1.00 to 1.80)."])
    check("what changed during a gap did not go together",
          [finding["rule"] for finding in
           report(log([*range(12), *range(20, 30)], noisy))["findings"]],
          ["missing", "jump"])
    tail = log(20, lambda minute: work(1, {9: 20e9, 10: 20e9, 11: 3e9}.get(minute, 1e9), 1))
    check("the rest of it in the next interval is not another", texts(tail),
          ["In lpar 1, cycles/s jumped to 20.00G (usually 1.000G) from 10:09 to 10:11."])
    check(
        "a jump may last to the log's end", first(log(21, noisy))[2:], ["2", 9e9, "10:20", "10:21"]
    )
    check("or begin where --from does", first(log(40, noisy), "--from", "10:20")[2:],
          ["2", 9e9, "10:20", "10:22"])
    check(
        "a CPI that rises with more work of its own makes none grave",
        {
            finding["grave"]
            for finding in report(log(40, lambda minute: noisy(minute, 2)))["findings"]
        },
        {False},
    )
    (directory / "names").write_text("2,batch\n3,db\n")
    check("findings have names",
          re.findall(r"batch|db", texts(log(40, noisy), "--names", directory / "names")[0]),
          ["batch", "db"])


def missing():
    def steady(minute):
        return work(1, 1e9, 1) + work(2, None if minute in (4, 5) else 1e9, 3)

    check(
        "time without rows", first(log([0, 1, 2, 8, 9], noisy))[2:], ["all", 300, "10:03", "10:08"]
    )
    check("is in the first lines", "(10 min with 5 min missing"
          in " ".join(run(log([0, 1, 2, 8, 9], noisy), "-")[1].split()), True)
    whole = report(log(12, steady))
    check("one partition's gap is its own", (first(log(12, steady))[2:], whole["missing_seconds"]),
          (["2", 120, "10:04", "10:06"], 0))
    without_the_slow = report(log(12, lambda minute: [(*row[:4], row[4] and row[4] * (
        1 if row[2] == "2" or row[3] == "cycles" else 0.1), row[5]) for row in steady(minute)]))
    cpi = without_the_slow["sections"][0]["figures"]["cpi"]
    check("and makes no peak for the machine", cpi["peak"], cpi["median"])


def limits_against_a_model():
    """Any run of values: the finding is the longest, fullest stretch from 90 until below 85."""
    wrong = []
    for seed in range(60):
        dice = random.Random(seed)
        values = [[dice.choice([10, 84, 85, 89, 90, 99]) + dice.random() / 2 for _ in range(30)]
                  for _ in range(3)]
        stretches = []
        for chip, own in enumerate(values):
            marks = "".join("F" if value >= 90 else "f" if value >= 85 else "." for value in own)
            stretches += [(sum(own[slice(*one.span())]), chip, *one.span())
                          for one in re.finditer("F[Ff]*", marks)]
        _, chip, start, end = max(stretches)
        whole = report(log(30, lambda minute, values=values: [
            row for chip, own in enumerate(values) for row in link(chip, 0, own[minute])]))
        finding, peaks = whole["findings"][0], whole["sections"][0]["peaks"]
        got = [
            finding["id"],
            finding["from"][14:16],
            finding["to"][14:16],
            round(finding["value"], 2),
            [peaks[str(chip)]["XLINK0_OUT_TOTAL_UTILIZATION"]["time"][14:16] for chip in range(3)],
        ]
        if got != [str(chip), f"{start:02}", f"{end:02}", round(max(values[chip][start:end]), 2),
                   [f"{own.index(max(own)) + 1:02}" for own in values]]:
            wrong.append((seed, got))
    check("stretches and each place's peak are a model's, in 60 random logs", wrong, [])


def ranking():
    text = run(log(20, lambda minute: link(0, 0, 60) + link(0, 3, 60) + link(1, 0, 5) +
                   full_link(minute)[4:]), "-")[1]
    check("a view ranks by the worst, not by the mean",
          re.findall(r"(?m)^  (\d) +(\d+ on X\d) +(\S+)", text),
          [("1", "96 on X3", "10:08"), ("0", "60 on X0", "10:01")])


def own_rules(directory):
    rules = directory / "rules.json"

    def with_rules(*entries):
        rules.write_text(json.dumps(entries))
        return "--metrics", rules

    slow = {"FindingName": "slow", "Gravity": "9", "Metrics": "cpi", "Above": "1.5",
            "Text": "{place}: {heading} {value} for {duration} {odd} %s <b>"}
    check("a user's rule", texts(log(40, noisy), *with_rules(slow))[0],
          "lpar 3: CPI 1.80 for 2 min {odd} %s <b>")
    page = run(log(40, noisy), *with_rules(slow), "--html", "-", "-")[1]
    check(
        "is shown, and stays text", ("cpi at 1.5 or more" in page, "%s <b>" in page), (True, False)
    )
    check("one of ours is turned off", [finding["rule"] for finding in report(
        log(20, full_link), *with_rules({"FindingName": "link_full", "Gravity": "0"}))["findings"]],
          ["link_busy"])
    for change, cause in (
        ({"Gravity": "12"}, "Gravity from 0 to 9"),
        ({"Times": "2"}, "either Above or"),
        ({"Until": "2"}, "Until is more"),
        ({"Text": ""}, "needs a Text"),
        ({"Above": "many"}, "Above"),
        ({"With": "cycles"}, "With needs Times"),
    ):
        status, _, errors = run(log(2, noisy), *with_rules(slow | change), "-")
        check(f"a rule with {change} is refused", (status, errors.count("\n"), cause in errors),
              (1, 1, True))


def units_of_z():
    counts = {0: 1000000, 1: 500000, 64: 60, 69: 10000, 77: 20000, 79: 5000, 81: 4000, 83: 1000,
              267: 180, 269: 3000, 270: 9000, 448: 300, 449: 900}
    numbers = [0, 1, *range(64, 84), *range(240, 272), 448, 449]
    wanted = {"crypto_busy": 3, "crypto_wait": 0.5, "crypto_calls": 1, "ecc_busy": 0.4,
              "ecc_wait": 0.1, "deflate_busy": 7, "deflate_wait": 0.2, "deflate_calls": 2,
              "ai_busy": 0.9, "ai_wait": 0.3, "ai_calls": 3, "smt_one": 25, "smt_two": 75}
    for machine, lacks in (("z17", ()), ("z16", ()), ("z15", ("ai",)), ("z14", ("ai", "deflate"))):
        deflate = {number + (machine > "z15"): count
                   for number, count in {247: 2000, 252: 70000, 264: 120}.items()}
        rows = [
            (lshwc.START, "total", {}),
            (lshwc.START.replace(minute=59), "delta", counts | deflate),
        ]
        summary = report(lshwc.render(rows, "", "csv", numbers), "--machine", machine)["summary"]
        check(f"accelerators and SMT of a {machine}", {name: summary.get(name) for name in wanted},
              {name: None if name.startswith(lacks) else value for name, value in wanted.items()})


with tempfile.TemporaryDirectory() as temporary:
    limits()
    jumps(Path(temporary))
    missing()
    limits_against_a_model()
    ranking()
    own_rules(Path(temporary))
    units_of_z()
done_testing()
