# SPDX-License-Identifier: GPL-2.0
"""Judging TAP output, and adding up the results."""

import re
import sys
import threading
from dataclasses import dataclass, field

_POINT = re.compile(r"(not )?ok\b(.*)")
_PLAN = re.compile(r"1\.\.(\d+)\b(.*)")
_SKIP = re.compile(r"#\s*SKIP\b\s*(.*)", re.IGNORECASE)


@dataclass
class Verdict:
    """What became of one test program."""

    output: str = ""
    passed: int = 0
    failures: list[str] = field(default_factory=list)
    skips: list[str] = field(default_factory=list)


def judge(output: str, status: int | None) -> Verdict:
    """Count a program's test points. A status of None means that it never ended."""
    verdict = Verdict(output)
    plans = []
    for line in output.splitlines():
        skip = _SKIP.search(line)
        if point := _POINT.match(line):
            if point[1]:
                verdict.failures.append(line)
            elif skip:
                verdict.skips.append(skip[1])
            else:
                verdict.passed += 1
        elif plan := _PLAN.match(line):
            plans.append((int(plan[1]), skip))
    points = verdict.passed + len(verdict.failures) + len(verdict.skips)

    if bail := re.search(r"^Bail out!.*", output, re.MULTILINE):
        verdict.failures.append(bail[0])
    elif status is None:
        verdict.failures.append("it did not end")
    elif status and not verdict.failures:
        verdict.failures.append(f"exit status {status}")
    elif len(plans) != 1:
        verdict.failures.append("no plan" if not plans else "more than one plan")
    elif plans[0][0] != points:
        verdict.failures.append(f"planned {plans[0][0]} tests, ran {points}")
    elif not points and (skip := plans[0][1]):
        verdict.skips.append(skip[1])
    elif not points:
        verdict.failures.append("it tested nothing")
    return verdict


def single(passed: bool, output: str, failure: str = "failed") -> Verdict:
    """The verdict on a check that is one test, and does not speak TAP."""
    return Verdict(output, passed=1) if passed else Verdict(output, failures=[failure])


class Report:
    """Prints verdicts as they come, from any thread, and keeps the totals."""

    def __init__(self, *, verbose: bool) -> None:
        self._verbose = verbose
        self._lock = threading.Lock()
        self._verdicts: list[tuple[str, Verdict]] = []

    def add(self, name: str, verdict: Verdict, seconds: float) -> None:
        """Record one verdict. Its output is shown if it failed."""
        word = "FAIL" if verdict.failures else "ok" if verdict.passed else "skip"
        lines = [f"{word:4} {name} ({verdict.passed} passed, {seconds:.0f} s)"]
        if verdict.failures or self._verbose:
            lines += [f"     | {line}" for line in verdict.output.splitlines()
                      if self._verbose or not line.startswith("ok ")]
        lines += [f"     skipped: {why}" for why in dict.fromkeys(verdict.skips)]
        lines += [f"     failed: {why}" for why in verdict.failures if not _POINT.match(why)]
        with self._lock:
            self._verdicts.append((name, verdict))
            sys.stdout.write("\n".join(lines) + "\n")
            sys.stdout.flush()

    def finish(self) -> int:
        """Print the totals as the last line; return the exit status."""
        failures = [f"{name}: {why}" for name, each in self._verdicts for why in each.failures]
        passed = sum(each.passed for _, each in self._verdicts)
        skipped = sum(len(each.skips) for _, each in self._verdicts)
        for failure in failures:
            print(f"FAILED {failure}")
        print(f"{passed} passed, {len(failures)} failed, {skipped} skipped")
        return 1 if failures or not self._verdicts else 0
