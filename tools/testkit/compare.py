# SPDX-License-Identifier: GPL-2.0
"""Run each known difference on the in-tree driver and on ours, and print a table."""

import argparse
import itertools
import os
import shlex
import textwrap
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from labkit import channel, in_tree, modules, options
from labkit.host import CHECKOUT, CORES, LabError, say

from . import differences, in_guest
from .differences import DRIVERS, Row

_WIDTHS = (27, 40, 14, 21, 14)
_TIMEOUT = "60"

Case = tuple[Row, str]


@dataclass(frozen=True)
class Setting:
    """Which in-tree drivers are compared."""

    kernel: str
    source: Path | None

    def words(self, row: Row, drivers: str) -> tuple[str, ...]:
        """The lab's options. The nest driver is built in, so ours gets a guest without it."""
        theirs = ("--in-tree-source", str(self.source)) if self.source else ("--in-tree",)
        apart = drivers != "in-tree" and "powernv" in row.lab
        return (*(() if apart else theirs), "--kernel", self.kernel, *row.lab)

    def obstacle(self, row: Row) -> str | None:
        """Why the row cannot be run here."""
        if not row.script:
            return row.why.removeprefix("not run: ")
        try:
            chosen = options.parse(list(self.words(row, "in-tree")))
            if self.source:
                in_tree.files(self.source, chosen.cell)
        except LabError as error:
            return str(error)
        modules.build(chosen.cell)
        built = [module.stem for module in modules.build_in_tree(chosen.cell, self.source)]
        if f"in_tree_{row.pmu.replace('-', '_')}" not in built:
            return f"this Linux has no {row.pmu}"
        return None


def _value(outcome: in_guest.Outcome) -> str:
    """What a row printed, and what it did to the kernel."""
    report = channel.first_report(outcome.log)
    if not outcome.run:
        if not report:
            raise LabError("\n".join([outcome.problem or "no row began", *outcome.log]))
        return "oops at boot"
    if outcome.run.status is None:
        return "oops" if any("Kernel panic" in line for line in outcome.log) else "hangs"
    return " ".join(outcome.run.output.split()) + (", call trace" if report else "")


def _run_guests(words: tuple[str, ...], cases: list[Case]) -> dict[str, str]:
    chosen = options.parse([*words, "--timeout", _TIMEOUT])
    pending = {f"{row} {drivers}": f"sh -c {shlex.quote(row.commands(drivers))} 2>/dev/null"
               for row, drivers in cases}
    values = {}
    while pending:
        for name, outcome in zip(list(pending), in_guest.boot(chosen, pending), strict=False):
            values[name] = _value(outcome)
            del pending[name]
    return values


def measure(setting: Setting, rows: list[Row]) -> dict[str, str]:
    """The value of each row on each driver, by "ROW DRIVERS"."""
    guests: dict[tuple[str, ...], list[Case]] = {}
    for case in itertools.product(rows, DRIVERS):
        guests.setdefault(setting.words(*case), []).append(case)
    say(f"running {len(rows)} {'row' if len(rows) == 1 else 'rows'}")
    with ThreadPoolExecutor(CORES) as pool:
        parts = pool.map(_run_guests, guests, guests.values())
        return {name: value for part in parts for name, value in part.items()}


def _lines(*cells: str) -> Iterator[str]:
    widths = _WIDTHS if len(cells) == len(_WIDTHS) else (*_WIDTHS[:2], sum(_WIDTHS[2:]))
    columns = [textwrap.wrap(cell, width, break_on_hyphens=False)
               for cell, width in zip(cells, widths, strict=True)]
    for parts in itertools.zip_longest(*columns, fillvalue=""):
        yield "  ".join(map(str.ljust, parts, widths)).rstrip()


def _table(rows: list[Row], values: dict[str, str], obstacles: dict[str, str]) -> Iterator[str]:
    yield from _lines("ROW", "WHAT IS DONE", "RIGHT", "IN-TREE", "FWPMU")
    for spoils, group in itertools.groupby(rows, lambda row: row.spoils):
        yield "\nThese can spoil a count:" if spoils else "\nThese cannot:"
        for row in group:
            if str(row) in obstacles:
                yield from _lines(str(row), row.what, f"not run: {obstacles[str(row)]}")
            else:
                yield from _lines(str(row), row.what, row.right or "either",
                                  *(values[f"{row} {drivers}"] for drivers in DRIVERS))


def _surprises(setting: Setting, rows: list[Row], values: dict[str, str]) -> list[str]:
    series = setting.kernel
    if series.startswith("/"):
        series = in_tree.series_for(Path(series)) or in_tree.SERIES[-1]
    return [f"{row}: {drivers} gives '{got}', and the manual says '{said}'"
            for row, drivers in itertools.product(rows, DRIVERS)
            if (got := values[f"{row} {drivers}"]) != (said := row.expected(drivers, series))]


def _show_commands(setting: Setting, row: Row) -> None:
    words = [setting.words(row, drivers) for drivers in DRIVERS]
    print(f"\ntools/lab run {shlex.join(words[0])} -- {shlex.quote(row.commands(DRIVERS[0]))}")
    print("\nFor our driver, write DRIVERS=fwpmu"
          + ("." if words[0] == words[1] else f" and leave out {words[0][0]}."))


def _select(names: list[str]) -> list[Row]:
    rows = differences.rows()
    for name in names:
        if not any(name in (row.pmu, str(row)) for row in rows):
            raise LabError(f"no row is called {name}; name a PMU ({', '.join(differences.PMUS)}) "
                           f"or a row of its table, such as {rows[0]}")
    return [row for row in rows if not names or {row.pmu, str(row)} & set(names)]


def _compare(arguments: argparse.Namespace) -> int:
    source = arguments.source and arguments.source.resolve()
    if source and not (source / "arch").is_dir():
        raise LabError(f"{source} has no folder arch: is it Linux's source?")
    kernel = arguments.kernel or (source and in_tree.series_for(source)) or in_tree.SERIES[-1]
    if kernel not in in_tree.SERIES and not Path(kernel).is_dir():
        raise LabError(f"the kernel must be {', '.join(in_tree.SERIES)} or a built tree")
    setting = Setting(kernel if kernel in in_tree.SERIES else str(Path(kernel).resolve()), source)
    os.chdir(CHECKOUT)

    rows = _select(arguments.rows)
    by_pmu = {row.pmu: row for row in rows if row.script}
    blocked = {pmu: setting.obstacle(row) for pmu, row in by_pmu.items()}
    obstacles = {str(row): why for row in rows
                 if (why := blocked[row.pmu] if row.script else setting.obstacle(row))}
    runnable = [row for row in rows if str(row) not in obstacles]
    values = measure(setting, runnable)

    releases = {modules.kernel(options.parse(list(setting.words(row, "in-tree"))).cell).release
                for row in runnable}
    print("On simulated firmware" + (", under Linux " if releases else "")
          + " and ".join(sorted(releases)) + (f", with the drivers of {source}" if source else ""),
          end="\n\n")
    print("\n".join(_table(rows, values, obstacles)))
    if surprises := _surprises(setting, runnable, values):
        print("\nChanged:", *surprises, sep="\n")
    if len(rows) == 1 and runnable:
        _show_commands(setting, rows[0])
    elif runnable:
        print(f"\nTo see the commands of one: make compare ROW={runnable[0]}")
    # With a patch, a change is what its author hopes for.
    return 1 if surprises and not source else 0


def main() -> int:
    """The tests/compare command."""
    parser = argparse.ArgumentParser(prog="tests/compare", description=__doc__)
    parser.add_argument("--kernel", metavar="|".join([*in_tree.SERIES, "DIR"]),
                        help="default: the newest, or the one that suits --source")
    parser.add_argument("--source", type=Path, metavar="DIR",
                        help="take the in-tree drivers from this source tree")
    parser.add_argument("rows", nargs="*", metavar="PMU[/ROW]", help="default: all")
    try:
        return _compare(parser.parse_args())
    except LabError as error:
        say(str(error))
        return 2
    except KeyboardInterrupt:
        return 130
