# SPDX-License-Identifier: GPL-2.0
"""Run fwpmu's tests. With no name, run those of `make check`."""

import argparse
import functools
import shlex
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from labkit import host, initramfs, modules, options, programs
from labkit.cells import ALL_CELLS, ARCHES, DEBUG, Cell
from labkit.host import CHECKOUT, CORES, LabError

from . import catalog, in_guest, lint, on_host, tap
from .catalog import Test

_NAMES = """NAME is a test (kvm_hv, unit/counter, a path), a kind of test (unit, host, fuzz, guest,
long, install, bench), a linter (lint/sparse), or one of lint, build and stress."""
_CHECK = ["build", "lint", "guest", "host", "fuzz", "unit"]
_STRESS = Test("stress", CHECKOUT / "tests/stress")
_STRESS_GUEST = ("--smp", "4", "--timeout", "3600")
_STRESS_CELLS = [in_guest.DEBUG_CELL, Cell(ARCHES["ppc64le"], "6.12"),
                 Cell(ARCHES["s390x"], "6.12")]


@dataclass(frozen=True)
class Job:
    """Work for one core. It returns its verdict, unless it has reported several itself."""

    name: str
    work: Callable[[], tap.Verdict | None]

    def run(self, report: tap.Report) -> None:
        """Do the work. A build or a download that fails is a failed test."""
        started = time.monotonic()
        try:
            verdict = self.work()
        except LabError as error:
            verdict = tap.single(False, str(error), "could not be built or started")
        if verdict:
            report.add(self.name, verdict, time.monotonic() - started)


def _build(cell: Cell) -> tap.Verdict:
    modules.build(cell)
    programs.build(cell.arch)
    warnings = modules.warnings(cell) + programs.warnings(cell.arch)
    return tap.single(not warnings, warnings, "the build warned")


class Planner:
    """Turns the command line into jobs."""

    def __init__(self, arguments: argparse.Namespace, report: tap.Report) -> None:
        self._arguments = arguments
        self._report = report

    def _narrowed(self, usual: list[Cell]) -> list[Cell]:
        """The cells that --arch and --kernel leave of the usual ones, or else the one they name."""
        arch, series = self._arguments.arch, self._arguments.kernel
        return [cell for cell in usual if arch in (None, cell.arch.name)
                and series in (None, cell.series)] or [
            options.cell_of(arch, series or in_guest.DEFAULT_CELL.series)]

    def _cells(self, test: Test) -> list[Cell]:
        arguments = self._arguments
        if arguments.cells == "all" or (test.kind in ("long", "bench") and test.header("kernel")):
            return in_guest.allowed(test, self._narrowed(ALL_CELLS))
        if arguments.cells == "covering":
            return in_guest.covering(test)
        # The cheapest cell that the test and the options agree on.
        cells = sorted(self._narrowed([*ALL_CELLS, in_guest.DEBUG_CELL]),
                       key=lambda cell: cell.series != in_guest.DEFAULT_CELL.series)
        return in_guest.allowed(test, cells)[:1]

    def _guests(self, groups: Iterable[in_guest.Group]) -> list[Job]:
        preamble = "".join(f"\nexport {shlex.quote(setting)}" for setting in self._arguments.env)
        return [Job(" ".join([str(group.cell), *group.words]),
                    functools.partial(in_guest.run_group, group, self._report, preamble))
                for group in groups]

    def _on_host(self, test: Test) -> Job:
        if test.kind == "fuzz":
            return Job(str(test), lambda: on_host.fuzz(test, self._arguments.fuzz_seconds))
        return Job(str(test),
                   functools.partial(on_host.unit if test.kind == "unit" else on_host.script, test))

    def jobs(self, names: list[str]) -> list[Job]:
        """The jobs for these names: builds and linters, guests, then the short ones."""
        jobs: list[Job] = []
        tests: list[Test] = []
        for name in names:
            if linters := [Job(f"lint/{key}", linter) for key, linter in lint.LINTERS.items()
                           if name in ("lint", f"lint/{key}")]:
                jobs += linters
            elif name == "build":
                few = self._arguments.cells == "covering"
                jobs += [Job(f"build/{cell}", functools.partial(_build, cell))
                         for cell in self._narrowed(in_guest.COVERING_CELLS if few else ALL_CELLS)]
            elif name == "stress":
                jobs += self._guests(in_guest.Group(cell, _STRESS_GUEST, [_STRESS])
                                     for cell in self._narrowed(_STRESS_CELLS))
            else:
                tests += catalog.named(name)
        tests = list(dict.fromkeys(tests))
        booted = [test for test in tests if test.kind in ("guest", "long", "bench")
                  and test.header("arch") != ["host"]]
        groups = in_guest.groups((test, cell) for test in booted for cell in self._cells(test))
        # A script that starts the debug kernel says so, because that takes long to build.
        others = [test for test in tests if test not in booted
                  and (DEBUG not in test.header("kernel") or self._arguments.kernel == DEBUG)]
        # A guest that waits for another's build holds a core and does nothing with it.
        return [*jobs, *self._guests(groups), *map(self._on_host, others)]


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="tests/run", description=__doc__, epilog=_NAMES)
    options.add_cell(parser)
    add = parser.add_argument
    add("--cells", choices=["one", "covering", "all"],
        help="where a guest test runs: in one cell (the default with a NAME), in four that "
             "cover each architecture and kernel, or in all ten")
    add("--env", action="append", default=[], metavar="NAME=VALUE", help="set this in guests")
    add("--fuzz-seconds", type=int, metavar="N", help="instead of a short run from a fixed seed")
    add("--jobs", "-j", type=int, default=CORES, metavar="N", help="default: one for each core")
    add("--verbose", "-v", action="store_true", help="show the output of passing tests too")
    add("--list", action="store_true", help="show what would run")
    add("names", nargs="*", metavar="NAME")
    return parser


def _install_everything() -> None:
    """Ask once, at the start, and not piecemeal in the middle of the output."""
    host.need(*initramfs.HOST_PACKAGES, "xz-utils", "dpkg-dev", *on_host.PACKAGES,
              *on_host.FUZZ_PACKAGES, *lint.PACKAGES,
              *(name for arch in ARCHES.values() for name in arch.compiler_packages))


def _usual_names(kernel: str | None) -> list[str]:
    if kernel == DEBUG:
        return ["guest", "host/lab_debug"]
    if kernel and options.cell_of(None, kernel).tree:
        return ["guest", "build"]
    return _CHECK


def main() -> int:
    """The tests/run command."""
    arguments = _parser().parse_intermixed_args()
    everything = not arguments.names
    if everything and not (arguments.cells or arguments.arch or arguments.kernel):
        arguments.cells = "covering"
    report = tap.Report(verbose=arguments.verbose)
    try:
        # A wrong FWPMU_DATA is one message now, not a failure of each test.
        host.real_data()
        names = arguments.names or _usual_names(arguments.kernel)
        jobs = Planner(arguments, report).jobs(names)
        if not jobs:
            raise LabError("nothing to run: the tests' headers rule out that cell")
        if arguments.list:
            print("\n".join(job.name for job in jobs))
            return 0
        if everything:
            _install_everything()
    except LabError as error:
        host.say(str(error))
        return 2
    pool = ThreadPoolExecutor(max(arguments.jobs, 1))
    try:
        for future in [pool.submit(job.run, report) for job in jobs]:
            future.result()
    except KeyboardInterrupt:
        return 130
    finally:
        pool.shutdown(cancel_futures=True)
    return report.finish()
