# SPDX-License-Identifier: GPL-2.0
"""The tests that run in guests: where each runs, and with which others."""

import dataclasses
import re
import shlex
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from labkit import channel, guest, options
from labkit.cells import ALL_CELLS, ARCHES, DEBUG, Cell
from labkit.host import CHECKOUT, real_data, say
from labkit.options import Options

from . import tap
from .catalog import Test

_HERE = Path(__file__).resolve().parent
_KMEMLEAK = Test("guest", _HERE / "kmemleak.sh")
_DATA_VARIABLE = "$FWPMU_DATA"
# KASAN and lockdep make everything several times slower.
_DEBUG_SLOWDOWN = 4
# Verdicts come when a guest ends. One that takes longer than this says how far it is.
_QUIET_SECONDS = 120
_LINES_BEFORE = 30
_LINES_OF_REPORT = 300

DEBUG_CELL = Cell(ARCHES["x86_64"], DEBUG)
DEFAULT_CELL = Cell(ARCHES["x86_64"], "6.12")
# Each architecture and each kernel series. Like RHEL's, ppc64le's 6.1 has 64 KiB pages.
COVERING_CELLS = [Cell(ARCHES["x86_64"], "7"), Cell(ARCHES["ppc64le"], "6.1"),
                  Cell(ARCHES["s390x"], "6.12"), Cell(ARCHES["x86_64"], "5.10")]
# Emulating these is slow, and no such machine has the other's firmware.
_OTHER_FIRMWARE = {"ppc64le": ("cpum_cf",), "s390x": ("hv_24x7", "hv_gpci", "imc", "kvm_hv")}


def allowed(test: Test, cells: Iterable[Cell]) -> list[Cell]:
    """Those of the cells that the test's header lets it run in."""
    arches = ["ppc64le"] if "powernv" in test.header("lab") else test.header("arch")
    series = test.header("kernel")
    return [cell for cell in cells if (not arches or cell.arch.name in arches)
            and (not series or ("DIR" if cell.tree else cell.series) in series)]


def covering(test: Test) -> list[Cell]:
    """The cells of `make check`. A test that costs a boot of its own runs only once."""
    usual = [cell for cell in COVERING_CELLS
             if not test.path.name.startswith(_OTHER_FIRMWARE.get(cell.arch.name, ()))]
    cells = allowed(test, usual) or allowed(test, ALL_CELLS)[:1]
    return cells[:1] if test.header("lab") else cells


@dataclass
class Group:
    """Tests that share a guest."""

    cell: Cell
    words: tuple[str, ...]
    tests: list[Test]


def groups(runs: Iterable[tuple[Test, Cell]]) -> list[Group]:
    """Gather the tests that ask for the same guest; the largest groups come first."""
    found: dict[tuple[Cell, tuple[str, ...]], list[Test]] = {}
    for test, cell in runs:
        found.setdefault((cell, tuple(test.header("lab"))), []).append(test)
    return sorted((Group(*key, tests) for key, tests in found.items()),
                  key=lambda group: -len(group.tests))


def _command(test: Test) -> str:
    if test == _KMEMLEAK:
        return f"sh -c {shlex.quote(test.path.read_text())}"
    directory = "/bench" if test.kind == "bench" else "/tests"
    if test.path.suffix == ".sh":
        # By path, or setsid starts the static shell, which prefers its own commands.
        return f"/bin/sh {directory}/{test.path.name}"
    return f"{directory}/{test.path.stem}"


@dataclass
class Run:
    """What driver.sh has said of one test."""

    started: float
    seconds: float = 0
    output: str = ""
    status: int | None = None
    stuck: str = ""


class _Transcript:
    """Splits a guest's output by test, and gives each test the whole timeout."""

    def __init__(self, names: list[str]) -> None:
        self.channel = channel.Channel(self._feed)
        self.runs: list[Run] = []
        self._names = names
        self._pending = b""

    def _begin(self) -> None:
        self.channel.restart_clock()
        now = time.monotonic()
        if self.runs and now - self.runs[0].started > _QUIET_SECONDS:
            say(f"now at {self._names[len(self.runs)]}")
        self.runs.append(Run(now))

    def _feed(self, data: bytes) -> None:
        *lines, self._pending = (self._pending + data).split(b"\n")
        for line in (raw.decode(errors="replace") for raw in lines):
            if line.startswith("@@lab begin "):
                self._begin()
            elif self.runs:
                run = self.runs[-1]
                run.seconds = time.monotonic() - run.started
                if end := re.fullmatch(r"@@lab end (\d+) (.*)", line):
                    run.status, run.stuck = int(end[1]), end[2]
                elif line or run.output:
                    run.output += line + "\n"


def _logs_by_test(log: list[str]) -> dict[int, list[str]]:
    logs: dict[int, list[str]] = {}
    number = 0
    for line in log:
        if begin := re.search(r"@@lab begin (\d+)", line):
            number = int(begin[1])
        else:
            logs.setdefault(number, []).append(line)
    return logs


def _excerpt(log: list[str], report: str | None, stopped: bool) -> list[str]:
    """The part of a log that explains a failure. A stress run's has thousands of lines."""
    if report:
        at = log.index(report)
        return log[max(at - _LINES_BEFORE, 0):at + _LINES_OF_REPORT]
    return log[-(_LINES_OF_REPORT if stopped else _LINES_BEFORE):]


@dataclass(frozen=True)
class Outcome:
    """How one command went. With no run, the guest did not get as far as its first."""

    run: Run | None
    log: list[str]
    problem: str | None


def boot(chosen: Options, commands: dict[str, str], preamble: str = "") -> list[Outcome]:
    """Run named commands in one guest, which is tidied after each, until one spoils it."""
    script = (_HERE / "driver.sh").read_text() + preamble + "".join(
        f"\nrun_test {number} {command}" for number, command in enumerate(commands.values()))
    transcript = _Transcript([f"{chosen.cell} {name}" for name in commands])
    result = guest.run(chosen, script, transcript.channel)
    if not transcript.runs:
        return [Outcome(None, result.log, result.problem)]
    logs = _logs_by_test(result.log)
    # A report in the log goes to the command that caused it; anything else, to the last one.
    unexplained = None if channel.first_report(result.log) else result.problem
    return [Outcome(run, logs.get(number, []), unexplained if run is transcript.runs[-1] else None)
            for number, run in enumerate(transcript.runs)]


def _verdict(test: Test, run: Run, log: list[str], problem: str | None) -> tap.Verdict:
    output = run.output.rstrip() + "\n"
    verdict = (tap.single(run.status == 0, output) if test.kind == "bench"
               else tap.judge(output, run.status))
    if report := channel.first_report(log):
        problem = f"the kernel reported: {report}"
    if problem:
        verdict.failures.append(problem)
    if run.stuck:
        verdict.failures.append(f"cannot unload {run.stuck}")
    if verdict.failures:
        verdict.output += "kernel log:\n" + "\n".join(_excerpt(log, report, bool(problem)))
    return verdict


def _boot(chosen: Options, tests: list[Test], preamble: str, report: tap.Report) -> int:
    """Run tests in one guest until one spoils it; return how many were judged."""
    outcomes = boot(chosen, {str(test): _command(test) for test in tests}, preamble)
    for test, outcome in zip(tests, outcomes, strict=False):
        if not outcome.run:
            report.add(f"{chosen.cell} boot", tap.single(False, "\n".join(outcome.log),
                                                         outcome.problem or "no test began"), 0)
            return len(tests)
        report.add(f"{chosen.cell} {test}",
                   _verdict(test, outcome.run, outcome.log, outcome.problem), outcome.run.seconds)
    return len(outcomes)


def _resolve(word: str) -> str:
    """Paths in a header are relative to the checkout, or to the real data."""
    if word.startswith(("tests/", "samples/", "Documentation/")):
        return str(CHECKOUT / word)
    return word.replace(_DATA_VARIABLE, str(real_data()))


def run_group(group: Group, report: tap.Report, preamble: str = "") -> None:
    """Run a group's tests, in as few guests as their behaviour allows."""
    cell, pending = group.cell, list(group.tests)
    if any(_DATA_VARIABLE in word for word in group.words) and not real_data():
        for test in pending:
            report.add(f"{cell} {test}", tap.Verdict(skips=["no real catalogs here"]), 0)
        return
    chosen = options.parse(["--arch", cell.arch.name, "--kernel", cell.series, "--real-data",
                            *map(_resolve, group.words)])
    if cell.series == DEBUG:
        chosen = dataclasses.replace(chosen, timeout=chosen.timeout * _DEBUG_SLOWDOWN)
        pending.append(_KMEMLEAK)
    while pending:
        del pending[:_boot(chosen, pending, preamble, report)]
