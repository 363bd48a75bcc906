# SPDX-License-Identifier: GPL-2.0
"""What can be asked of a guest, on the command line or in the header of a test."""

import argparse
from dataclasses import dataclass, fields
from pathlib import Path

from . import in_tree, own_kernel
from .cells import ARCHES, DEBUG, SUITES, X86_ONLY, Cell
from .host import CHECKOUT, LabError

_MACHINES = CHECKOUT / "tools/fwpmu-sim/data/machines"


@dataclass(frozen=True)
class Options:
    """One guest. The fields are the command line's options."""

    arch: str
    kernel: str
    machine: str | None
    cpu: str | None
    smp: int
    threads: int
    memory: int
    append: list[str]
    timeout: float
    copy: list[Path]
    save: list[tuple[str, Path]]
    module: list[str]
    packages: list[str]
    real_data: bool
    imc_dtb: Path | None
    built_in_imc: bool
    icount: bool
    in_tree: bool
    in_tree_source: Path | None

    @property
    def cell(self) -> Cell:
        """The architecture and kernel."""
        return Cell(ARCHES[self.arch], self.kernel)


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive number")
    return int(text)


def _existing(text: str) -> Path:
    if not Path(text).exists():
        raise argparse.ArgumentTypeError(f"{text} does not exist")
    return Path(text).absolute()


def _catalog(text: str) -> Path:
    shipped = _MACHINES / text / "imc"
    return shipped.parent if not Path(text).exists() and shipped.is_dir() else _existing(text)


def _saved(text: str) -> tuple[str, Path]:
    guest, _, host = text.partition(":")
    if not guest.startswith("/") or not host:
        raise argparse.ArgumentTypeError(f"{text!r} is not /GUEST/PATH:HOSTPATH")
    return guest, Path(host)


def _kernel(text: str) -> str:
    if text in (*SUITES, DEBUG):
        return text
    if not text or not Path(text).is_dir():
        raise argparse.ArgumentTypeError(
            f"{text!r} is neither a directory nor one of {', '.join(SUITES)}, {DEBUG}")
    return str(Path(text).resolve())


def cell_of(arch: str | None, kernel: str) -> Cell:
    """The cell that --arch and --kernel name. A tree brings its own architecture."""
    cell = Cell(ARCHES[arch or "x86_64"], kernel)
    if cell.tree:
        cell = Cell(own_kernel.arch(cell.tree), kernel)
        if arch not in (None, cell.arch.name):
            raise LabError(f"{kernel} was built for {cell.arch.name}, not for {arch}")
    if kernel in X86_ONLY and cell.arch.name != "x86_64":
        raise LabError(f"the lab has the {kernel} kernel for x86_64 only")
    return cell


def add_cell(parser: argparse.ArgumentParser) -> None:
    """Add the options that choose a cell."""
    parser.add_argument("--arch", choices=ARCHES, help="default: x86_64")
    parser.add_argument("--kernel", type=_kernel, metavar="|".join([*SUITES, DEBUG, "DIR"]),
                        help="DIR is a kernel tree that you have built (default: 6.12)")


def add_all(parser: argparse.ArgumentParser) -> None:
    """Add every option of a guest."""
    add_cell(parser)
    add = parser.add_argument
    add("--machine", choices=["powernv"], help="two bare POWER9 chips instead of pseries")
    add("--in-tree", action="store_true",
        help="also build Linux's own drivers for the simulator (default --arch: ppc64le)")
    add("--in-tree-source", type=_existing, metavar="DIR", help="the same, from this source tree")
    add("--imc-dtb", type=_catalog, metavar="FILE",
        help="PowerNV's IMC catalog: a .dtb, a .dts, a profile or a simulated machine's name")
    add("--built-in-imc", action="store_true", help="let PowerNV's own nest driver register")
    add("--cpu", metavar="MODEL", help="QEMU's CPU model")
    add("--smp", type=_positive, default=2, metavar="N", help="CPUs in all (default: 2)")
    add("--threads", type=_positive, default=1, metavar="N", help="threads of a core")
    add("--memory", type=_positive, default=1024, metavar="MIB", help="default: 1024")
    add("--icount", action="store_true", help="a nanosecond for each instruction, as the clock")
    add("--append", action="append", default=[], metavar="ARGS", help="more kernel arguments")
    add("--timeout", type=_positive, default=300, metavar="SECONDS", help="default: 300")
    add("--copy", type=_existing, action="append", default=[], metavar="FILE",
        help="put a file or directory in /data")
    add("--save", type=_saved, action="append", default=[], metavar="GUESTPATH:HOSTPATH",
        help="take a file or directory out afterwards")
    add("--module", action="append", default=[], metavar="DIR|NAME",
        help="also build the modules in a directory, or in tests/modules/NAME")
    add("--with", dest="packages", action="extend", type=lambda text: text.split(","), default=[],
        metavar="PACKAGE,...", help="add these Debian 12 packages, with their libraries")
    add("--real-data", action="store_true", help="put the real catalogs, if any, in /data")


def from_arguments(arguments: argparse.Namespace) -> Options:
    """Fill in the defaults that depend on other options, and refuse what cannot boot."""
    values = {field.name: getattr(arguments, field.name) for field in fields(Options)}
    source = arguments.in_tree_source
    theirs = arguments.in_tree or bool(source)
    kernel = arguments.kernel or (source and in_tree.series_for(source)) or "6.12"
    power = arguments.machine or (theirs and not kernel.startswith("/"))
    cell = cell_of(arguments.arch or ("ppc64le" if power else None), kernel)
    values.update(arch=cell.arch.name, kernel=cell.series, in_tree=theirs)
    if arguments.machine and not arguments.imc_dtb:
        own = next(CHECKOUT.glob("tests/**/imc-powernv.dts"), None)
        values["imc_dtb"] = _MACHINES / "powernv9" if theirs else own
    values["built_in_imc"] |= theirs and bool(arguments.machine)
    options = Options(**values)
    if theirs and options.arch == "x86_64":
        raise LabError("Linux's own drivers need --arch ppc64le or --arch s390x")
    if options.machine and options.arch != "ppc64le":
        raise LabError("--machine powernv is a ppc64le machine")
    if options.machine and options.cpu not in (None, "power9", "power10"):
        raise LabError("--machine powernv takes --cpu power9 or power10")
    if options.imc_dtb and not options.machine:
        raise LabError("--imc-dtb needs --machine powernv")
    if options.built_in_imc and (not options.machine or options.cpu == "power10"):
        raise LabError(f"{'--in-tree' if theirs else '--built-in-imc'} needs --machine powernv "
                       "with POWER9 chips")
    if options.smp % (options.threads * (2 if options.machine else 1)):
        raise LabError("--smp must be a whole number of cores on each chip")
    return options


def parse(words: list[str]) -> Options:
    """Options from a list of words."""
    parser = argparse.ArgumentParser(prog="lab")
    add_all(parser)
    return from_arguments(parser.parse_args(words))
