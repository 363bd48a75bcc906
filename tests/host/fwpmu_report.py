#!/usr/bin/python3
# SPDX-License-Identifier: GPL-2.0
"""fwpmu report, on logs whose figures are known."""

import itertools
import json
import re
import statistics
import subprocess
import tempfile
from pathlib import Path

from lib import lshwc
from lib.tap import check, done_testing

LOGS = Path("tests/host/data/logs")
WORKED = {0: 2500000, 1: 1000000, 2: 10000, 4: 30000, 145: 30000, 149: 7200, 152: 1600, 155: 200,
          156: 1000}
LIGHT = {0: 1000000, 1: 1000000, 2: 10000, 145: 10000}
# The hour from 09:00 has two light minutes, and the next the worked example on two CPUs.
DAY = [{0: LIGHT, 1: {}}, {0: {}, 1: LIGHT}, {0: WORKED, 1: WORKED}]
WHOLE = {"cpi": 1.75, "l1mp": 2.5, "memp": 2, "rni": 1.01844, "lspr": "AVERAGE",
         "cycles": 38888.9}


def run(text, *arguments):
    done = subprocess.run(["fwpmu", "report", *arguments], capture_output=True, check=False,
                          input=text if isinstance(text, bytes) else text.encode())
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def report(text, *arguments):
    status, output, errors = run(text, "-", "--json", *arguments)
    assert (status, errors) == (0, ""), errors
    return json.loads(output, parse_float=lambda number: float(f"{float(number):.6g}"))


def some(figures, wanted):
    return {name: figures.get(name) for name in wanted}


def gives(name, text, wanted, *arguments):
    check(name, some(report(text, *arguments)["summary"], wanted), wanted)


def z16(name, text, wanted=WHOLE, *arguments):
    gives(name, text, wanted, "--machine", "z16", *arguments)


def refused(name, text, cause, *arguments):
    status, output, errors = run(text, "-", *arguments)
    check(name, (status, output, errors.count("\n"), cause if cause in errors else errors),
          (1, "", 1, cause))


def gaps(text):
    return [(gap["cause"], gap["where"], gap["seconds"]) for gap in report(text)["gaps"]]


def forms_of_lshwc():
    for form, options in itertools.product(["csv", "json", "jsonl", "json-seq", "pairs"],
                                           ["", "ad", "sq", "ax", "dX"]):
        z16(f"lshwc -f {form} -{options}", lshwc.log(DAY, options, form))
    for form in ("csv", "json", "jsonl", "pairs"):
        text = lshwc.log([*DAY, {0: WORKED, 1: WORKED}], "", form)
        z16(f"{form} that is cut off", text[:-80])
    z16("the worked example", lshwc.log([{0: WORKED}]),
        {"cpi": 2.5, "l1mp": 4, "l2p": 75, "l3p": 18, "l4lp": 4, "l4rp": 0.5, "memp": 2.5,
         "rni": 1.27305, "lspr": "HIGH"})
    gives("a single read", "Date,Time,CPU,B0,B1\n2026-03-22,10:00:00,Total,30,10\n",
          {"cpi": 3, "cycles": None})
    gives("hexadecimal that does not show", "Date,Time,CPU,B0,B1\n2026-03-22,10:00:00,Total,20,8\n",
          {"cpi": 4}, "--hex")


def figures():
    text = lshwc.log(DAY, "a")
    whole = report(text, "--machine", "z16")
    check("median, 95th percentile and peak",
          some(whole["sections"][0]["figures"]["cpi"], ["median", "p95", "peak", "peak_time"]),
          {"median": 1, "p95": 2.5, "peak": 2.5, "peak_time": "2026-03-22T10:01:00"})
    check("each CPU", whole["sections"][0]["places"]["1"]["l1mp"], 2.5)
    check("the text ends with the class", run(text, "-", "--machine", "z16")[1].splitlines()[-2:],
          ["LSPR class overall: AVERAGE (L1MP 2.50, RNI 1.02)",
           "LSPR class in the busiest hour, 2026-03-22 10:00: HIGH (L1MP 4.00, RNI 1.27)"])

    unknown = report(text)
    check("without a machine, only what holds on all", sorted(unknown["summary"]),
          ["cpi", "cycles", "instructions", "l1mp"])
    check("and it asks", "--machine" in unknown["notes"][0], True)
    refused("a machine that the names rule out", text, "no log of a z15", "--machine", "z15")

    values = [1000 + n * 7919 % 20011 for n in range(20000)]
    many = report("Date,Time,CPU,B0,B1\n2026-03-01,00:00:00,Total,0,0\n" + "".join(
        f"2026-03-01,{n // 3600}:{n // 60 % 60}:{n % 60},Delta,{value},1000\n"
        for n, value in enumerate(values, 1)))["sections"][0]["figures"]["cpi"]
    check("percentiles of more values than are kept",
          [abs(many[key] * 1000 / exact - 1) < 0.002 for key, exact in
           (("median", statistics.median(values)), ("p95", sorted(values)[18999]))], [True, True])


def as_people_save_it():
    text = lshwc.log(DAY, "a")
    header, _, rows = text.partition("\n")
    thousands = re.sub(r"(?<=;)\d{4,}", lambda n: f"{int(n[0]):,}".replace(",", "."),
                       text.replace(",", ";"))
    for name, variant in {
        "semicolons, and points between thousands": thousands,
        "tabs and CRLF": text.replace(",", "\t").replace("\n", "\r\n"),
        "a BOM, and CR alone": "\ufeff" + text.replace("\n", "\r"),
        "lower case, and no last line end": text.lower().rstrip(),
        "a title and empty rows": "LPAR 7, March\n,,,\n" + text.replace("\n", "\n,,,\n\n"),
        "a repeated header": text.replace("\n2026-03-22,10:00:00,CPU0",
                                          f"\n{header}\n2026-03-22,10:00:00,CPU0"),
        "no sums": "".join(line for line in text.splitlines(True) if "Total" not in line),
        "sums that are too large": re.sub(r"Total,\d+", "Total,99999999999", text),
        **{date: f"{header}\n{rows.replace('2026-03-22', date)}"
           for date in ("22.03.2026", "3/22/26", "22/03/2026", "22-Mar-2026", '"March 22, 2026"')},
    }.items():
        z16(name, variant)
    refused("an ambiguous date", text.replace("2026-03-22", "03/04/2026"), "line 2: '03/04/2026")
    check("which --dates settles", report(text.replace("2026-03-22", "03/04/2026"), "--dates",
                                          "dmy")["end"], "2026-04-03T10:01:00")
    refused("a rounded count", text.replace("1000077", "1.00008E+06"), "rounded by a spreadsheet")
    refused("a damaged count", text.replace("3500077", "35x0077"), "line 11: '35x0077'")
    refused("a short row", text.replace(",0\n", "\n", 1), "line 2: it has 48 columns")
    refused("rows in another order", header + "\n" + "".join(reversed(
        lshwc.log(DAY, step=300).splitlines(True)[1:])), "the time goes back")


def changing_machines():
    for options in ("", "a", "d", "ad"):
        first = lshwc.log(DAY[:2], options)
        second = lshwc.log(DAY[2:], options).replace("09:5", "10:1")
        z16(f"a restart, with -{options}", first + second)
        check("is a gap", gaps(first + second), [("reset", "cpum_cf", 1080)])
    leaves = lshwc.log([{0: WORKED, 1: WORKED}, {0: WORKED}, {0: WORKED}], "a")
    z16("a CPU that leaves", leaves, {"rni": 1.27305})
    check("is a gap of its own", gaps(leaves), [("outage", "cpum_cf, cpu 1", 60)])

    text = lshwc.log(DAY, "a")
    for name, before, after in (("forward", "01:5", "03:0"), ("back", "02:5", "02:0")):
        z16(f"the clock goes {name}", text.replace("09:5", before).replace("10:0", after))
    night = "Date,Time,CPU,B0,B1\n" + "".join(
        f"2026-03-29,{minute // 60:02}:{minute % 60:02}:00,Total,{2 * read},{read}\n"
        for read, minute in enumerate([*range(60, 120), *range(180, 421)]))
    check("and stays forward after the night", report(night)["seconds"], 300 * 60)
    check("an hour without a read by day is no such thing",
          report(text.replace("10:0", "11:0"))["seconds"], 3780)
    small = (LOGS / "lshwc.csv").read_text()
    gives("a last count that is cut off", re.sub(r".*CPU0.*\n", "", small)[:-3], {"l1mp": 4})


def perf_stat():
    text = (LOGS / "perf.csv").read_text()
    wanted = {"cpi": 2, "cycles": 750, "pool_used": 6144, "PM_MCS01_BUSY": 1}
    gives("perf -x, with commas in its events", text, wanted)
    check("an event that was not counted", gaps(text), [("outage", "hv_24x7, core 0", 10)])
    check("the date", report(text)["end"], "2026-03-02T10:00:20")
    decimal_comma = re.sub(r"\.(\d0)\b", r",\1", text)
    gives("and a decimal comma", decimal_comma, wanted)
    for separator in ";: ":
        gives(f"-x '{separator}'", re.sub(r",(?!domain|core)", separator, text), wanted)
    gives("saved again with semicolons", text.replace(",", ";"), wanted)
    gives("a count that fell", text.replace("<not counted>", str(2**64 - 5)), wanted)
    gives("an event that two groups count", re.sub(r"(.*INST.*\n)", r"\1\1", text), wanted)
    gives("a last interval that is cut off", text[:-200], {"cpi": 4})
    gives("two runs", text + text.replace("10:00:00", "11:00:00"), wanted)
    check("have no data between them",
          gaps(text + text.replace("10:00:00", "11:00:00")).count(("no data", "hv_24x7", 3580)), 1)

    text = (LOGS / "perf.json").read_text()
    gives("perf -j -A --summary", text, {"cpi:u": 1.5})
    gives("with a decimal comma", text.replace("100.00,", "100,00,"), {"cpi:u": 1.5})
    gives("with what looks like a member in a string",
          text.replace('"unit" : ""', '"unit" : "\\"a\\": 1,2}", "x" : ": 3"'), {"cpi:u": 1.5})
    whole = report(text[:text.index('"event"', len(text) // 2)])
    for name, end in (("a line end", "\n"), ("NULs", "\0" * 5000)):
        check(f"cut off in a string, and then {name}",
              report(text[:text.index('"event"', len(text) // 2) + 3] + end), whole)
    refused("but not with more after it", text[:len(text) // 2] + "\n" + text, "this is not JSON")
    refused("a damaged record", text.replace('"event" :', '"event"', 1), "this is not JSON")
    gives("partitions", "".join(
        f"1.000,{domain * 10},,hv_24x7/HPM_PCYC,domain={domain},core={vcpu},lpar=7/,1,100.00,,\n"
        for domain in range(3, 7) for vcpu in range(2)), {"cycles": 360, "elsewhere": 33.3333})
    check("cgroups have rows, also where no view fits",
          re.findall(r"(?m)^  (/|a|a/b) .* (\d+)$", run("", str(LOGS / "perf-cgroups.csv"))[1])[:3],
          [("/", "900"), ("a", "300"), ("a/b", "0")])
    refused("perf's table", "#           time             counts unit events\n", "-x, or with -j")


def watch():
    wanted = {"cpi": 1.5, "memory_read": 4000, "pool_used": 2000}
    for name in ("watch-v1.csv", "watch-v1.json"):
        text = (LOGS / name).read_text()
        gives(name, text, wanted)
        check("has its gap", gaps(text), [("outage", "imc, chip 8", 2)])
        gives("and may be cut off", text[:-20], {"cpi": 3})
    text = (LOGS / "watch-v1.csv").read_text()
    gives("with decimal commas", text.replace(",", ";").replace(".", ","), wanted)
    gives("a gap in a chip's first interval", text.replace("4000.5", ""), {"memory_read": 2999.5})
    stops = text.splitlines(True)[0] + "".join(
        f"2026-03-22T13:0{n}:00Z,hv_24x7,lpar,1,cycles,100,1/s,60.0,\n"
        f"2026-03-22T13:0{n}:00Z,hv_24x7,lpar,2,cycles,{',1/s,,outage' if n else '100,1/s,60.0,'}\n"
        for n in range(10))
    check("a partition that stays away has stopped",
          some(report(stops)["sections"][0]["figures"]["cycles"], ["value", "median", "gaps"]),
          {"value": 130, "median": 100, "gaps": 2})
    check("a rate of part of the machine is no figure",
          some(report(text)["sections"][0]["figures"]["memory_read"], ["median", "gaps"]),
          {"median": 5000.5, "gaps": 1})


def refusals():
    refused("an empty file", "\n", "is empty")
    refused("another file", "a,b\n1,2\n", "no log of lshwc")
    refused("a scenario", "20  fail-rate hv_24x7 30 1\n1 stop 3 # a 5 6\n", "no log of lshwc")
    refused("other JSON", '{"a": 1}', "no log of lshwc")
    refused("a header alone", "Date,Time,CPU,B0\n", "holds no whole reading")
    refused("UTF-16", "Date,Time,CPU,B0\n".encode("utf-16"), "not UTF-8")
    refused("a long line", "x" * 300000, "line 1: it is longer than 262144 bytes")
    refused("a long record", '{"a": "' + "x" * 300000, "longer than 262144 bytes")
    refused("many columns", "Date,Time,CPU" + ",B0" * 3000 + "\n", "more than 2048 columns")
    refused("many partitions", "".join(f"1.0,1,,hv_24x7/A,domain=3,lpar={n}/,1,100.00,,\n"
                                       for n in range(5000)), "more than 4096 places")


def comparison(work):
    before = work / "before.csv"
    before.write_text(lshwc.log([{0: LIGHT}]))
    arguments = ["--compare", str(before), "-", "--machine", "z16"]
    changes = json.loads(run(lshwc.log([{0: WORKED}]), *arguments, "--json")[1])["changes"]
    check("--compare", [changes["cpi"], changes["lspr"]],
          [{"before": 1, "after": 2.5, "change": 1.5, "percent": 150},
           {"before": "LOW", "after": "HIGH", "change": None, "percent": None}])
    check("as text", "cpi 1.00 2.50 +1.50 +150.0%"
          in " ".join(run(lshwc.log([{0: WORKED}]), *arguments)[1].split()), True)
    check("--html does not overwrite a log",
          (run("", "--html", str(before), str(before))[0], before.read_text()[:4]), (2, "Date"))


def own_verdict(work):
    metrics = work / "metrics.json"
    metrics.write_text(json.dumps([
        {"MetricName": "pace", "MetricExpr": "cpi > 2", "Classes": "QUICK;SLOW"},
        {"MetricName": "lspr", "MetricExpr": "rni > 3", "Classes": "LOW;HIGH"},
        {"ViewName": "mine", "Scopes": "cpu", "Metrics": "pace", "Verdict": "pace;cpi",
         "Heading": "Pace"}]))
    check("a user's own LSPR class needs a machine too", "--machine" in
          report(lshwc.log([{0: WORKED}]), "--metrics", str(metrics))["notes"][0], True)
    check("a user's view may have a verdict",
          run(lshwc.log([{0: WORKED}]), "-", "--metrics", str(metrics))[1].splitlines()[-1],
          "Pace class overall: SLOW (CPI 2.50)")
    check("999,990 is rounded up to the next prefix",
          re.findall(r"cycles /s +(\S+)", run(lshwc.log([{0: {0: 999990 * 60, 1: 1}}]), "-")[1]),
          ["1.000M"])


def page():
    def chart(spike, restart):
        text = "Date,Time,CPU,B0,B1\n" + "".join(
            f"2026-03-{1 + n // 1440:02},{n // 60 % 24}:{n % 60}:00,"
            f"{'Total' if n in (0, restart) else 'Delta'},{900 if n == spike else 100},100\n"
            for n in range(10080))
        svg = re.findall(r"<svg.*?</svg>", run(text, "-", "--html", "-")[1], re.DOTALL)[1]
        return " ".join(re.findall(r"d='([^']*)'", svg[svg.index("gnuplot_plot_1"):])[:1])

    line = chart(5000, None)
    heights = [float(y) for y in re.findall(r",([\d.]+)", line)]
    check("a week is thinned", len(heights) < 1000, True)
    check("but keeps a peak of one minute", sum(y < max(heights) - 100 for y in heights), 1)
    check("a gap of one minute breaks the line", chart(5000, 777).count("M") - line.count("M"), 1)

    text = (LOGS / "watch-v1.csv").read_text()
    html = run(text.replace(",8,", ",<script>`id`,").replace("imc", "<b>'x"), "-", "--html", "-")[1]
    check("names stay text", ("<script" in html, "<b>'" in html, "&#60;script&#62;" in html),
          (False, False, True))
    check("the page loads nothing", re.findall(r"https?:|src=", html), [])
    check("and has its formulas", "<h2>Formulas" in html, True)


forms_of_lshwc()
figures()
as_people_save_it()
changing_machines()
perf_stat()
watch()
refusals()
with tempfile.TemporaryDirectory() as directory:
    comparison(Path(directory))
    own_verdict(Path(directory))
page()
done_testing()
