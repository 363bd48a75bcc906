# SPDX-License-Identifier: GPL-2.0
"""The cache outside the checkout, which several checkouts may use at once."""

import fcntl
import hashlib
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from .host import CHECKOUT, say

ROOT = Path(os.environ.get("FWPMU_CACHE") or
            Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "fwpmu").resolve()


def digest(*parts: str | Path | Iterable[Path]) -> str:
    """A short hash of strings, and of the names and contents of files."""
    state = hashlib.sha256()
    for part in parts:
        if isinstance(part, str):
            state.update(part.encode() + b"\0")
            continue
        for path in [part] if isinstance(part, Path) else sorted(part):
            state.update(path.name.encode() + b"\0" + path.read_bytes() + b"\0")
    return state.hexdigest()[:12]


BUILD = ROOT / "build" / digest(str(CHECKOUT))


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other processes and threads away from a path."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.with_name(path.name + ".lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            say(f"waiting for another job's work on {path.name}")
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def once(name: str, fill: Callable[[Path], object]) -> Path:
    """The directory of this name, filled on first use.

    It is filled in place, because unpacked programs get its path patched into them.
    A marker tells a whole directory from one whose maker was interrupted.
    """
    path = ROOT / name
    marker = path / ".complete"
    if not marker.exists():
        with locked(path):
            if not marker.exists():
                shutil.rmtree(path, ignore_errors=True)
                path.mkdir()
                fill(path)
                marker.touch()
    return path


def ccache_environment() -> dict[str, str]:
    """Settings under which all checkouts share the same compiler cache entries."""
    return {"CCACHE_DIR": str(ROOT / "ccache"), "CCACHE_BASEDIR": str(BUILD),
            "CCACHE_NOHASHDIR": "1", "CCACHE_DEPEND": "1", "CCACHE_MAXSIZE": "2G",
            "CCACHE_SLOPPINESS": "include_file_mtime,include_file_ctime,time_macros"}
