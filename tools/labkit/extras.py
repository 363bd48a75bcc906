# SPDX-License-Identifier: GPL-2.0
"""More of Debian 12 for a guest, for tests against other people's programs."""

import os
import shutil
from pathlib import Path

from . import cache, cpio, userland
from .apt import Archive
from .cells import Arch
from .host import say
from .trixie import is_elf

_UNREAD = ("usr/share/doc", "usr/share/man", "usr/share/info", "usr/share/locale")


def _fill(arch: Arch, packages: list[str], directory: Path) -> None:
    say(f"fetching {' '.join(packages)} for {arch.name}")
    files, libraries = directory / "files", directory / "libraries"
    Archive("bookworm", arch.debian).unpack(packages, files)
    userland.unpack_with_libraries(arch, packages, libraries)
    for name in _UNREAD:
        shutil.rmtree(files / name, ignore_errors=True)
    # A library's link may be absolute, and would lead to the host's files.
    for link in libraries.rglob("*.so*"):
        if link.is_symlink() and (target := os.readlink(link)).startswith("/"):
            link.unlink()
            link.symlink_to(libraries / target[1:])

    image = cpio.Archive()
    image.copy("", files)
    userland.add_libraries(image, libraries, filter(is_elf, files.rglob("*")))
    (directory / "cpio").write_bytes(image.finish())
    shutil.rmtree(files)
    shutil.rmtree(libraries)


def image(arch: Arch, packages: list[str]) -> Path:
    """An initramfs with these packages' files and libraries. None of their scripts runs."""
    return cache.once(f"initramfs/{arch.name}-with-{cache.digest(Path(__file__), *packages)}",
                      lambda directory: _fill(arch, packages, directory)) / "cpio"
