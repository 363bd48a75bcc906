#!/usr/bin/python3
# SPDX-License-Identifier: GPL-2.0
"""--names takes the HMC's list however a person has saved it."""

import html
import itertools
import json
import subprocess
import tempfile
from pathlib import Path

from lib.tap import check, done_testing

NAMES = {"1": "vios1", "2": "db prod", "10": 'a,b;"c"', "11": "née #1", "12": "4711"}
LOG = "time,pmu,scope,id,metric,value,unit,seconds,gap\n" + "".join(
    f"2026-01-01T00:00:0{second}.000Z,hv_24x7,lpar,{lpar},{metric},5,1/s,1.0,\n"
    for second in (1, 2) for lpar in NAMES for metric in ("cycles", "instructions"))


def report(listing, *options):
    with tempfile.TemporaryDirectory() as work:
        Path(work, "names").write_bytes(listing)
        return subprocess.run(["fwpmu", "report", "--names", f"{work}/names", *options, "-"],
                              input=LOG, capture_output=True, text=True, check=False)


def names(listing):
    done = report(listing, "--json")
    return done.stderr or json.loads(done.stdout)["sections"][0].get("names")


def saved(separator, columns, header, title):
    line_end = "\r\n" if title == (separator == ",") else "\n"

    def cell(text):
        return '"' + text.replace('"', '""') + '"' if set(text) & set(',;" ') else text
    rows = [["Partitions of P10, 2026-12-01"], []] if title else []
    rows += [[header[column] for column in columns]] if header else []
    rows += [[(lpar, name, "Running")[column] for column in columns]
             for lpar, name in NAMES.items()]
    return "".join(separator.join(map(cell, row)) + line_end for row in [*rows, ["", ""]]).encode()


HEADERS = [None, ("lpar_id", "name", "state"), ("Partition ID", "Partition Name", "State")]
forms = [form for form in itertools.product(",;\t", [(0, 1), (1, 0), (0, 1, 2), (2, 1, 0)], HEADERS,
                                            (False, True))
         if form[2] or form[1][0] == 0]
check(f"{len(forms)} ways to save it give the same names",
      [form for form in forms if names(saved(*form)) != NAMES], [])
for what, listing in {
    "the name first": b"vios1,1\n",
    "spaces, and a byte order mark": b"\xef\xbb\xbf  1   vios1\n",
    "lssyscfg without -F": b'name=vios1,lpar_id=1,lpar_env=vioserver,"x=a,b"\n',
    "a number of a spreadsheet": b"1,0;vios1\n7;other\n",
    "old line ends, and a comment": b"# id,name\r1,vios1\r",
}.items():
    check(what, names(listing), {"1": "vios1"})

for cause, listing in {
    "line 2: partition 1 is both 'a' and 'b'": b"1,a\n1,b\n",
    "line 2: it is not an id and a name": b"1,a\nb,c\n",
    "has no line with an id and a name": b"vios1\ndb\n",
    "is not UTF-8": "1,a\n".encode("utf-16"),
    "70000 is no partition's id": b"70000,a\n",
}.items():
    check(f"refused: {cause}", cause in names(listing), True)

check("the text has them", "2 db prod" in report(b"2,db prod\n").stdout, True)
check("a name stays text", "2 ?[2J" in report(b"2,\x1b[2J\n").stdout, True)
page = report(b'2,"<xmp>""`id`"\n', "--html", "-").stdout
check("also in a page", ("<xmp>" in page, '2 <xmp>"`id`' in html.unescape(page)), (False, True))
done_testing()
