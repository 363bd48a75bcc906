#!/usr/bin/python3
# SPDX-License-Identifier: GPL-2.0
"""What the lab makes of its options and its environment. Nothing is booted."""

import os
import tempfile
from pathlib import Path
from unittest import mock

from lib.tap import check, done_testing, refusal

from labkit import host, options, qemu


def test_cpu() -> None:
    for words, want in (("--arch ppc64le", True), ("--arch ppc64le --cpu power10", True),
                        ("--arch ppc64le --cpu power8", False),
                        ("--arch ppc64le --cpu POWER8E", False), ("--arch s390x", False)):
        machine = " ".join(qemu.machine(options.parse(words.split())))
        check(f"{words} has {'the' if want else 'no'} nested API",
              "cap-nested-papr=on" in machine, want)
    check("PowerNV does not boot another CPU than was asked for",
          refusal(lambda: options.parse(["--machine", "powernv", "--cpu", "power8"])),
          "--machine powernv takes --cpu power9 or power10")


def test_real_data(top: Path) -> None:
    data = top / "shared/data"
    os.environ["FWPMU_DATA"] = ""
    check("without real data, tests skip", host.real_data(), None)

    os.environ["FWPMU_DATA"] = str(data)
    complaint = f"FWPMU_DATA is {data}, which has no "
    check("a FWPMU_DATA that names nothing is an error", refusal(host.real_data),
          complaint + ", ".join(host.REAL_CATALOGS))
    check("which stops the runner", host.attempt("tests/run", "--list", "unit")[0], 2)

    for name in host.REAL_CATALOGS:
        (data / name).parent.mkdir(parents=True, exist_ok=True)
        (data / name).touch()
    check("one with the catalogs is used", host.real_data(), data)
    with mock.patch.dict(os.environ, FWPMU_DATA=""):
        check("as is the usual place", host.real_data(), data)

    (data / "24x7/empty.catalog").unlink()
    check("a missing catalog is named", refusal(host.real_data), complaint + "24x7/empty.catalog")
    del os.environ["FWPMU_DATA"]
    check("unless nobody asked for that directory", host.real_data(), None)


test_cpu()
with tempfile.TemporaryDirectory() as work, mock.patch.object(host, "CHECKOUT", Path(work, "a")):
    test_real_data(Path(work).resolve())
done_testing()
