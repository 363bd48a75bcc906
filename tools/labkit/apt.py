# SPDX-License-Identifier: GPL-2.0
"""Debian packages through a private apt state, which leaves the host's as it is."""

import functools
import re
import shutil
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from . import cache
from .host import LabError, attempt, run, say

_LISTS_MAX_AGE = 24 * 3600
_WITHOUT_BACKPORTS = ("bullseye",)


@functools.cache
def _mirror() -> str:
    """Where the host's apt gets Debian's main archive."""
    targets = run("apt-get", "indextargets", "--no-release-info", "--format",
                  "$(REPO_URI) $(RELEASE) $(COMPONENT)")
    for line in targets.splitlines():
        uri, *rest = line.split()
        if rest in (["bookworm", "main"], ["oldstable", "main"]):
            return uri
    raise LabError("the host's apt has no source for Debian 12 (bookworm main)")


class Archive:
    """One suite for one architecture. A backports suite comes with its base."""

    def __init__(self, suite: str, arch: str = "amd64", *, sources: bool = False) -> None:
        base = suite.removesuffix("-backports")
        self.suite = suite
        self._state = cache.ROOT / "apt" / f"{base}-{'source' if sources else arch}"
        suites = [base] if base in _WITHOUT_BACKPORTS else [base, f"{base}-backports"]
        self._lines = [f"deb-src {_mirror()} {base} main"] if sources else [
            f"deb {_mirror()} {name} main" for name in suites]
        settings = {
            "Dir::Etc::SourceList": self._state / "sources.list",
            "Dir::Etc::SourceParts": self._state / "none",
            "Dir::Etc::Preferences": self._state / "none/preferences",
            "Dir::Etc::PreferencesParts": self._state / "none",
            "Dir::State": self._state,
            "Dir::State::Status": self._state / "status",
            "Dir::Cache": self._state,
            "Dir::Cache::pkgcache": "pkgcache.bin",
            "APT::Architecture": arch,
            "APT::Architectures": arch,
            "APT::Install-Recommends": "false",
            "APT::Sandbox::User": "root",
            "Acquire::Languages": "none",
            "Acquire::Retries": "3",
        }
        # The host's hooks would act on the host's own state.
        self._config = "#clear APT::Update;\n#clear APT::Architectures;\n" + "".join(
            f'{name} "{value}";\n' for name, value in settings.items())

    def _apt(self, program: str, *arguments: str, cwd: Path | None = None) -> str:
        with cache.locked(self._state):
            config = self._state / "apt.conf"
            stamp = self._state / "updated"
            if not stamp.exists() or time.time() - stamp.stat().st_mtime > _LISTS_MAX_AGE:
                say(f"reading the package lists of {self._state.name}")
                for name in ("none", "lists/partial", "archives/partial"):
                    (self._state / name).mkdir(parents=True, exist_ok=True)
                (self._state / "status").touch()
                (self._state / "sources.list").write_text("\n".join(self._lines) + "\n")
                config.write_text(self._config)
                run("apt-get", "-c", config, "-qq", "--error-on=any", "update")
                stamp.touch()
            return run(program, "-c", config, "-qq", *arguments, cwd=cwd)

    def names(self, prefix: str) -> list[str]:
        """The packages whose names start with this."""
        return self._apt("apt-cache", "pkgnames", prefix).split()

    def dependencies(self, package: str) -> list[str]:
        """What a package depends on directly."""
        return re.findall(r"Depends: (\S+)", self._apt("apt-cache", "depends", package))

    def closure(self, *packages: str) -> list[str]:
        """NAME=VERSION for these packages and everything that they need."""
        plan = self._apt("apt-get", "--simulate", "install", *packages)
        return [f"{name}={version}"
                for name, version in re.findall(r"^Inst (\S+) \((\S+)", plan, re.MULTILINE)]

    @contextmanager
    def download(self, packages: Iterable[str]) -> Iterator[list[Path]]:
        """The files of these packages, verified by apt, for the length of a block."""
        cache.ROOT.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache.ROOT) as directory:
            self._apt("apt-get", "download", *packages, cwd=Path(directory))
            yield sorted(Path(directory).glob("*.deb"))

    def unpack(self, packages: Iterable[str], root: Path) -> None:
        """Unpack these packages under a directory. None of their scripts runs."""
        with self.download(packages) as files:
            for file in files:
                run("dpkg-deb", "-x", file, root)

    def unpack_source(self, package: str, tree: Path) -> None:
        """Unpack a source package, with Debian's patches applied."""
        with tempfile.TemporaryDirectory(dir=cache.ROOT) as name:
            directory = Path(name)
            self._apt("apt-get", "source", "--download-only", package, cwd=directory)
            status, output = attempt("dpkg-source", "-x", next(directory.glob("*.dsc")),
                                     directory / "tree")
            if status:
                raise LabError(f"cannot unpack {package}:\n{output}")
            shutil.move(directory / "tree", tree)
