#!/usr/bin/python3
# SPDX-License-Identifier: GPL-2.0
"""The device tree that the lab gives a PowerNV guest, as dtc reads it."""

import importlib
import subprocess
import tempfile
from pathlib import Path
from unittest import mock

from lib.tap import check, done_testing, refusal

from labkit.host import need

need("device-tree-compiler", "python3-libfdt")
powernv = importlib.import_module("labkit.powernv")

CHIPS = "a { ibm,chip-id = <8>; }; b { ibm,chip-id = <0>; }; c { ibm,chip-id = <0>; };"


def dtc(data: bytes, source: str, target: str) -> bytes:
    return subprocess.run(["dtc", "-q", "-I", source, "-O", target], input=data,
                          stdout=subprocess.PIPE, check=True).stdout


def tree(body: str) -> bytes:
    return dtc(f"/dts-v1/; / {{ {body} }};".encode(), "dts", "dtb")


def check_graft(name: str, catalog: str, want: str, *, built_in: bool) -> None:
    whole = tree(f"""
        reserved-memory {{
            #address-cells = <2>; #size-cells = <2>; ranges;
            ibm,homer-image@38000000 {{ reg = <0 0x38000000 0 0x400000>; ibm,chip-id = <0>; }};
            ibm,homer-image@38400000 {{ reg = <0 0x38400000 0 0x400000>; ibm,chip-id = <8>; }};
        }};
        imc-counters {{ {want} }}; {CHIPS}""")
    check(name, dtc(powernv.graft(tree(CHIPS), tree(catalog), built_in), "dtb", "dts"),
          dtc(whole, "dtb", "dts"))


PLACED = "base-addr = <0 0x38000000 0 0x38400000>; chip-id = <0 8>;"
check_graft("a catalog keeps its order, and gets phandles and addresses",
            "e: list {}; nest { type = <0x10>; events = <&e>; }; core { type = <4>; };",
            f"""list {{ phandle = <0x10001000>; }};
                nest {{ type = <0x10>; events = <0x10001000>; {PLACED} }};
                core {{ type = <4>; }};""", built_in=False)

FITS = "type = <0x10>; offset = <0x3c0000>; size = <0x40000>;"
check_graft("the built-in driver gets no unit that it would oops on",
            f"""list {{}}; nest {{ {FITS} }}; core {{ type = <4>; }};
                past {{ type = <0x10>; offset = <0x3c0008>; size = <0x40000>; }};
                elsewhere {{ type = <0x10>; base-addr = <1 0>; }};""",
            f"list {{}}; nest {{ {FITS} {PLACED} }};", built_in=True)

with tempfile.TemporaryDirectory() as work, mock.patch.object(powernv, "run"):
    machine, catalog = Path(work, "machine"), Path(work, "catalog.dtb")
    machine.write_bytes(tree(CHIPS))
    for what, blob in (("a truncated tree", tree(CHIPS)[:100]), ("text", b"no tree" * 20),
                       ("an empty file", b"")):
        catalog.write_bytes(blob)
        check(f"{what} is refused", "is not a whole device tree" in
              refusal(lambda: powernv.with_catalog([], catalog, machine, False)), True)
done_testing()
