# SPDX-License-Identifier: GPL-2.0
"""The known differences from the in-tree drivers: the manual's tables, and their reproductions."""

import re
import shlex
import textwrap
from dataclasses import dataclass

from labkit.host import CHECKOUT, LabError

PMUS = ("hv_24x7", "hv_gpci", "kvm-hv", "imc", "cpum_cf")
DRIVERS = ("in-tree", "fwpmu")
_PATHS = {"SIM": "/sys/kernel/debug/fwpmu_sim", "PMUS": "/sys/bus/event_source/devices"}
_TABLE = re.compile(r"^\| Row \|.*\n\|[-|]+\n((?:\|.*\n)+)", re.MULTILINE)
_FUNCTION = re.compile(r"^(?:# lab: (.*)\n)?(\w+)\(\) \{\n((?:.*\n)*?)\}$", re.MULTILINE)
_VALUE = re.compile(r"`([^`]*)`(?: \(([\d., ]+)\))?")


@dataclass(frozen=True)
class Row:
    """One difference. With no script it cannot be run, and `why` has the reason."""

    pmu: str
    name: str
    spoils: bool
    what: str
    right: str | None
    cells: dict[str, str]
    why: str
    lab: tuple[str, ...]
    script: str | None

    def __str__(self) -> str:
        return f"{self.pmu}/{self.name}"

    def expected(self, drivers: str, series: str) -> str | None:
        """What the manual says. A value with kernels after it holds for those alone."""
        values = _VALUE.findall(self.cells[drivers])
        named = (value for value, kernels in values if series in kernels.split(", "))
        return next(named, next((value for value, kernels in values if not kernels), None))

    def commands(self, drivers: str) -> str:
        """The whole script for a guest."""
        return f"DRIVERS={drivers}\n{self.script}"


def _scripts(pmu: str) -> dict[str, tuple[tuple[str, ...], str]]:
    """The lab's options and the script of each row, with the definitions that it uses."""
    text = (CHECKOUT / f"tools/compare/{pmu}.sh").read_text()
    common = shlex.split(re.findall(r"^# lab: (.*)", text, re.MULTILINE)[0])
    found = {name: (lab, textwrap.dedent(body)) for lab, name, body in _FUNCTION.findall(text)}
    helpers = {name: body for name, (_, body) in found.items() if not name.startswith("row_")}
    variables = {**_PATHS, **dict(re.findall(r"^(\w+)=(.*)", text, re.MULTILINE))}

    def whole(body: str) -> str:
        body = re.sub(r"(?m)^start\n", lambda _: helpers["start"], body)
        body = "".join(f"{name}() {{\n{textwrap.indent(code, chr(9))}}}\n"
                       for name, code in helpers.items()
                       if re.search(rf"(?m)(^|\$\(){name}\b", body)) + body
        return "".join(f"{name}={value}\n" for name, value in variables.items()
                       if re.search(rf"\${name}\b", body)) + body

    # A tab does not survive being pasted into a shell.
    return {name[4:].replace("_", "-"): ((*common, *shlex.split(lab)), whole(body).expandtabs(2))
            for name, (lab, body) in found.items() if name not in helpers}


def _rows_of(pmu: str) -> list[Row]:
    page = f"Documentation/{pmu}.md"
    scripts, rows = _scripts(pmu), []
    for line in "".join(_TABLE.findall((CHECKOUT / page).read_text())).splitlines():
        title, what, right, theirs, ours, why = (cell.strip() for cell in line.split("|")[1:-1])
        name = title.strip("*")
        lab, script = scripts.pop(name, ((), None))
        if why.startswith("not run: ") == bool(script):
            raise LabError(f"{page}: {name} needs either a reproduction or 'not run: ' and why")
        rows.append(Row(pmu, name, name != title, what.replace("`", ""),
                        match[1] if (match := _VALUE.match(right)) else None,
                        dict(zip(DRIVERS, (theirs, ours), strict=True)),
                        why.replace("`", ""), lab,
                        script and re.sub(r"(?m)<<-END|^ +END$", _flush_left, script)))
    if scripts:
        raise LabError(f"{page} has no row for {', '.join(scripts)}")
    return rows


def _flush_left(match: re.Match[str]) -> str:
    return match[0].replace("-", "").strip()


def rows() -> list[Row]:
    """All of them; those that spoil a count come first."""
    return sorted((row for pmu in PMUS for row in _rows_of(pmu)), key=lambda row: not row.spoils)
