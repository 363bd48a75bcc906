# SPDX-License-Identifier: GPL-2.0
"""The perf of other series than the guests' own, for tests of what it writes."""

import shutil
import tempfile
from pathlib import Path

from . import cache, userland
from .cells import SUITES, Arch
from .host import say

# Its libraries may be newer than the guest's, and need their own loader.
_LAUNCHER = '#!/bin/sh\nexec "${0%/*}"/ld*.so.? --library-path "${0%/*}" "${0%/*}/program" "$@"\n'


def directory(arch: Arch, series: str) -> Path:
    """A directory to copy into a guest, where `perf` in it is that series' perf."""
    def fill(target: Path) -> None:
        say(f"fetching perf {series} for {arch.name}")
        with tempfile.TemporaryDirectory(dir=cache.ROOT) as name:
            root, suite = Path(name), SUITES[series]
            userland.unpack_with_libraries(arch, [f"linux-perf/{suite}"], root, suite)
            shutil.copy(root / "usr/bin/perf", target / "program")
            for library, file in userland.libraries(root, [target / "program"]):
                shutil.copy(file, target / library)
        (target / "perf").write_text(_LAUNCHER)
        (target / "perf").chmod(0o755)

    return cache.once(f"perf/{arch.name}/perf-{series}", fill)
