# SPDX-License-Identifier: GPL-2.0
"""Writing an initramfs, with no privilege and no staging directory."""

import os
import stat
from pathlib import Path, PurePosixPath


class Archive:
    """A cpio archive in the kernel's "newc" format. Archives can be concatenated."""

    def __init__(self) -> None:
        self._records: list[bytes] = []
        self._directories = {"/"}

    def _record(self, name: str, mode: int, data: bytes = b"") -> None:
        path = name.lstrip("/").encode() + b"\0"
        fields = (len(self._records), mode, 0, 0, 1, 0, len(data), 0, 0, 0, 0, len(path), 0)
        head = b"070701" + b"".join(b"%08x" % field for field in fields) + path
        self._records += [head, bytes(-len(head) % 4), data, bytes(-len(data) % 4)]

    def _add(self, name: str, mode: int, data: bytes = b"") -> None:
        self.directory(str(PurePosixPath(name).parent))
        self._record(name, mode, data)

    def directory(self, name: str, mode: int = 0o755) -> None:
        """Add a directory, and its parents."""
        if name not in self._directories:
            self._directories.add(name)
            self._add(name, stat.S_IFDIR | mode)

    def file(self, name: str, data: bytes | str, mode: int = 0o644) -> None:
        """Add a regular file."""
        self._add(name, stat.S_IFREG | mode, data.encode() if isinstance(data, str) else data)

    def symlink(self, name: str, target: str) -> None:
        """Add a symbolic link."""
        self._add(name, stat.S_IFLNK | 0o777, target.encode())

    def copy(self, name: str, source: Path) -> None:
        """Add a file or a tree of the host. Links inside a tree stay links."""
        if not source.is_dir():
            executable = source.stat().st_mode & stat.S_IXUSR or source.suffix == ".sh"
            self.file(name, source.read_bytes(), 0o755 if executable else 0o644)
            return
        self.directory(name or "/")
        for child in sorted(source.iterdir()):
            if child.is_symlink():
                self.symlink(f"{name}/{child.name}", os.readlink(child))
            else:
                self.copy(f"{name}/{child.name}", child)

    def finish(self) -> bytes:
        """The archive's bytes."""
        self._record("TRAILER!!!", 0)
        return b"".join(self._records)
