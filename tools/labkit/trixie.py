# SPDX-License-Identifier: GPL-2.0
"""Host programs from Debian 13, made to run from the cache on Debian 12."""

import os
from collections.abc import Iterable
from pathlib import Path

from . import cache
from .apt import Archive
from .cells import Arch
from .host import attempt, need, run, say

_LIBRARIES = "usr/lib/x86_64-linux-gnu"


def is_elf(path: Path) -> bool:
    """Whether this is a regular file in ELF format."""
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def relocate(programs: Iterable[Path], root: Path) -> None:
    """Make programs use the loader and the libraries that are unpacked under root."""
    need("patchelf")
    libraries = root / _LIBRARIES
    for program in filter(is_elf, programs):
        if attempt("patchelf", "--print-interpreter", program)[0] == 0:
            run("patchelf", "--set-interpreter", libraries / "ld-linux-x86-64.so.2",
                "--force-rpath", "--set-rpath", libraries, program)


def unpack(name: str, packages: list[str], programs: list[str]) -> Path:
    """A root with these packages, in which the programs that match the globs run."""
    def fill(root: Path) -> None:
        say(f"fetching {' '.join(packages)} from trixie")
        archive = Archive("trixie")
        archive.unpack(archive.closure(*packages), root)
        for link in root.rglob("*"):
            if link.is_symlink() and (target := os.readlink(link)).startswith("/usr/"):
                link.unlink()
                link.symlink_to(root / target[1:])
        relocate((path for pattern in programs for path in root.glob(pattern)), root)

    return cache.once(f"trixie/{name}", fill)


def qemu() -> Path:
    """The root of QEMU 10. Debian 12's 7.2 has neither the nested API nor -dtb on PowerNV."""
    return unpack("qemu", ["qemu-system-x86", "qemu-system-ppc", "qemu-system-s390x"],
                  ["usr/bin/qemu-system-*"])


def gcc(arch: Arch) -> Path:
    """The root of gcc 14, which built the 7.x kernels, and of the libraries of their kbuild."""
    triplet = arch.triplet.replace("_", "-")
    return unpack(f"gcc-{arch.name}", [f"gcc-14-{triplet}", "libelf1t64", "libdw1t64"],
                  [f"usr/bin/{arch.triplet}-*", "usr/libexec/gcc*/**/*"])
