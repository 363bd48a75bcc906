#!/usr/bin/python3
# SPDX-License-Identifier: GPL-2.0
"""What the lab makes of its options and its environment. Nothing is booted."""

import os
import tempfile
from pathlib import Path
from unittest import mock

from lib.tap import check, done_testing, refusal

from labkit import host, modules, options, own_kernel, qemu
from testkit import in_guest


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


def test_tree(tree: Path) -> None:
    def parse(*words: str) -> options.Options:
        return options.parse(["--kernel", str(tree), *words])

    def configure(names: str) -> None:
        (tree / "include/config/auto.conf").write_text(
            "".join(f"CONFIG_{name}=y\n" for name in names.split()))

    (tree / "include/config").mkdir(parents=True)
    (tree / "include/config/kernel.release").write_text("4.18.0\n")
    check("a source tree is refused", "is not a built kernel tree" in refusal(parse), True)
    configure("PPC64")
    check("so is a big-endian Power kernel", refusal(parse),
          f"{tree} was built for none of x86_64, ppc64le, s390x")
    configure("S390 PERF_EVENTS")
    check("a tree brings its architecture", parse().arch, "s390x")
    check("and takes no other", refusal(lambda: parse("--arch", "x86_64")),
          f"{tree} was built for s390x, not for x86_64")
    check("it needs modules", refusal(lambda: own_kernel.kernel(tree)),
          f"{tree} was built without CONFIG_MODULES")
    configure("S390 PERF_EVENTS MODULES")
    check("and an image", refusal(lambda: own_kernel.check_bootable(tree)),
          f"there is no {tree}/arch/s390/boot/bzImage to boot: build the kernel first")
    before = own_kernel.state(tree)
    (tree / "Module.symvers").touch()
    check("building it again is noticed", own_kernel.state(tree) != before, True)


def test_page_size() -> None:
    configs = [modules.kernel(cell).headers / ".config" for cell in in_guest.COVERING_CELLS
               if cell.arch.name == "ppc64le"]
    check("make check boots 64 KiB pages",
          any("CONFIG_PPC_64K_PAGES=y" in config.read_text() for config in configs), True)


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
test_page_size()
with tempfile.TemporaryDirectory() as work:
    test_tree(Path(work).resolve())
with tempfile.TemporaryDirectory() as work, mock.patch.object(host, "CHECKOUT", Path(work, "a")):
    test_real_data(Path(work).resolve())
done_testing()
