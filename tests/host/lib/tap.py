# SPDX-License-Identifier: GPL-2.0
"""TAP output for tests in Python."""

import sys
from collections.abc import Callable

from labkit.host import LabError

_results: list[bool] = []


def check(name: str, got: object, want: object) -> None:
    """One test point."""
    _results.append(got == want)
    print(f"{'ok' if got == want else 'not ok'} {len(_results)} - {name}")
    if got != want:
        print(f"# got {got!r}, want {want!r}")


def refusal(action: Callable[[], object]) -> str | None:
    """The message with which the lab refuses to do this, if it does."""
    try:
        action()
    except LabError as error:
        return str(error)
    return None


def done_testing() -> None:
    """Print the plan and exit."""
    print(f"1..{len(_results)}")
    sys.exit(not all(_results))
