# SPDX-License-Identifier: GPL-2.0
"""Finding the tests, and reading what their header comments ask for."""

import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from labkit.host import CHECKOUT, LabError

_PATTERNS = {
    "unit": ["tests/unit/*.c"],
    "host": ["tests/host/*.sh", "tests/host/*.py"],
    "fuzz": ["tests/fuzz/*.c"],
    "guest": ["tests/guest/*.c", "tests/guest/*.sh"],
    "long": ["tests/guest/long/*.sh", "tests/host/long/*.py"],
    "install": ["tests/install/*.sh"],
    "bench": ["tools/bench/*.sh"],
}
_HEADER = re.compile(r"(?://|#|/?\s?\*)\s*(sources|libs|cflags|seeds|arch|kernel|lab):\s+"
                     r"(.*?)(?:\*/)?")


@dataclass(frozen=True)
class Test:
    """One test program."""

    kind: str
    path: Path

    def __str__(self) -> str:
        return f"{self.kind}/{self.path.name}"

    def header(self, key: str) -> list[str]:
        """The words of the comment lines that start with this key."""
        lines = self.path.read_text().splitlines() if self.path.is_file() else []
        return [word for line in lines if (match := _HEADER.fullmatch(line)) and match[1] == key
                for word in shlex.split(match[2])]


def of_kind(*kinds: str) -> list[Test]:
    """All tests of these kinds."""
    return [Test(kind, path) for kind in kinds for pattern in _PATTERNS[kind]
            for path in sorted(CHECKOUT.glob(pattern))]


def named(name: str) -> list[Test]:
    """The tests that a word means: a kind, a path, or a name with or without kind and suffix."""
    if name in _PATTERNS:
        return of_kind(name)
    found = [test for test in of_kind(*_PATTERNS)
             if test.path == Path(name).resolve()
             or name in (str(test), f"{test.kind}/{test.path.stem}")
             or (name in (test.path.name, test.path.stem) and test.kind != "bench")]
    if not found:
        raise LabError(f"no test is called {name}")
    return found
