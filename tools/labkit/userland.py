# SPDX-License-Identifier: GPL-2.0
"""Debian's own programs for the guests: busybox, kmod, perf, and lshwc on s390x."""

import re
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

from . import cache, cpio
from .apt import Archive
from .cells import ARCHES, Arch
from .host import CORES, PACKAGE, LabError, need, run, say

COMMAND_LIBRARIES = ("libcsv-dev", "libfdt-dev", "libjansson-dev", "libsmartcols-dev")
# perf 6.1 cannot parse a PMU name with a dash; 6.12 works on all our kernels.
_PERF = "linux-perf/bookworm-backports"
# Tests link against the C library, and pthread_cancel() loads libgcc_s by name.
_ALWAYS = ("libc.so.6", "libm.so.6", "libgcc_s.so.1")
# Busybox's would try a failed load twice, and so print each message twice.
_KMOD = ("depmod", "insmod", "lsmod", "modinfo", "modprobe", "rmmod")


def unpack_with_libraries(arch: Arch, packages: list[str], root: Path,
                          suite: str = "bookworm") -> None:
    """Unpack packages with the libraries, but not the programs, that they need."""
    archive = Archive(suite, arch.debian)
    wanted = tuple(name.split("/")[0] + "=" for name in packages)
    archive.unpack([name for name in archive.closure(*packages)
                    if name.startswith(("lib", "zlib", *wanted))], root)


def sysroot(arch: Arch) -> Path:
    """The unpacked packages."""
    def fill(root: Path) -> None:
        say(f"fetching perf, busybox and kmod for {arch.name}")
        unpack_with_libraries(arch, ["busybox", "kmod", _PERF], root)
        Archive("bookworm", arch.debian).unpack(["busybox-static"], root / "static")

    return cache.once(f"userland/{arch.name}", fill)


def devel(arch: Arch) -> Path:
    """What the fwpmu command is built against. Only libsmartcols has no static build."""
    def fill(directory: Path) -> None:
        root = directory / "packages"
        archive = Archive("bookworm", arch.debian)
        archive.unpack([name for name in archive.closure(*COMMAND_LIBRARIES)
                        if name.partition("=")[0] in (*COMMAND_LIBRARIES, "libsmartcols1")], root)
        for pattern in ("usr/include/*.h", "usr/lib/**/*.a"):
            for file in root.glob(pattern):
                shutil.copy(file, directory)
        shutil.move(root / "usr/include/libsmartcols", directory)
        shutil.copy(next(root.rglob("libsmartcols.so.1")), directory / "libsmartcols.so")
        shutil.rmtree(root)

    return cache.once(f"devel/{arch.name}-{cache.digest(repr(COMMAND_LIBRARIES))}", fill)


def _s390_tools() -> Path:
    """lshwc and lscpumf, which no binary package of Debian holds."""
    def fill(root: Path) -> None:
        arch = ARCHES["s390x"]
        need("dpkg-dev", "make", *arch.compiler_packages)
        say("building lshwc and lscpumf from Debian's s390-tools")
        tree = root / "source"
        Archive("trixie", sources=True).unpack_source("s390-tools", tree)
        run("make", f"-j{CORES}", "-C", tree / "cpumf", "lshwc", "lscpumf", "HOST_ARCH=s390x",
            f"CROSS_COMPILE={arch.triplet}-", f"CC={arch.cc}", f"LINK={arch.cc}")
        for name in ("lshwc", "lscpumf"):
            shutil.copy(tree / "cpumf" / name, root)
        shutil.rmtree(tree)

    return cache.once("s390-tools", fill)


def libraries(root: Path, programs: Iterable[Path],
              also: Iterable[str] = ()) -> Iterator[tuple[str, Path]]:
    """The name and the file of each shared library that programs need."""
    need("binutils")

    def needed(path: Path) -> list[str]:
        return re.findall(r"\(NEEDED\).*\[(.*)\]", run("readelf", "-d", path))

    unpacked = {path.name: path for path in root.rglob("*.so*")
                if path.exists() and root in path.resolve().parents}
    pending = [*also, *(name for program in programs for name in needed(program))]
    added = set()
    while pending:
        if (name := pending.pop()) not in added:
            added.add(name)
            if not (library := unpacked.get(name)):
                raise LabError(f"{name} is not among the packages in {root}")
            yield name, library
            pending += needed(library)


def add_libraries(image: cpio.Archive, root: Path, programs: Iterable[Path],
                  also: Iterable[str] = ()) -> None:
    """Add the shared libraries that programs need. Each megabyte slows each boot."""
    for name, library in libraries(root, programs, also):
        image.copy(f"/lib/{name}", library)


def _add_busybox(image: cpio.Archive, arch: Arch) -> None:
    """The static build starts faster, but its shell prefers its own commands to the path's."""
    image.copy("/bin/busybox", sysroot(arch) / "static/bin/busybox")
    image.copy("/bin/sh", sysroot(arch) / "bin/busybox")
    # Only the host's own build can be asked for the list, which is the same everywhere.
    for applet in run(sysroot(ARCHES["x86_64"]) / "static/bin/busybox", "--list").split():
        if applet not in ("busybox", "sh", *_KMOD):
            image.symlink(f"/bin/{applet}", "busybox")


def _fill_base(arch: Arch, directory: Path) -> None:
    need(*arch.compiler_packages)
    root = sysroot(arch)
    image = cpio.Archive()
    for name in ("/dev", "/proc", "/sys", "/root", "/run", "/data", "/modules"):
        image.directory(name)
    image.directory("/tmp", 0o1777)
    image.symlink("/lib64", "lib")
    image.symlink("/sbin", "bin")
    image.file("/etc/passwd", "root:x:0:0::/root:/bin/sh\nnobody:x:65534:65534::/tmp:/bin/sh\n")
    image.file("/etc/group", "root:x:0:\nnogroup:x:65534:\n")
    run(arch.cc, "-O2", "-Wall", "-Wextra", "-o", directory / "init", PACKAGE / "init.c")
    image.copy("/init", directory / "init")
    _add_busybox(image, arch)
    for name in _KMOD:
        image.symlink(f"/bin/{name}", "/usr/bin/kmod")
    programs = [root / "usr/bin/perf", root / "bin/kmod"]
    if arch.name == "s390x":
        programs += [_s390_tools() / "lshwc", _s390_tools() / "lscpumf"]
    for program in programs:
        image.copy(f"/usr/bin/{program.name}", program)
    add_libraries(image, root, [*programs, root / "bin/busybox"], _ALWAYS)
    (directory / "cpio").write_bytes(image.finish())


def base_image(arch: Arch) -> Path:
    """The part of the initramfs that holds nothing of the product."""
    recipe = cache.digest(Path(__file__), PACKAGE / "init.c")
    return cache.once(f"initramfs/{arch.name}-{recipe}",
                      lambda directory: _fill_base(arch, directory)) / "cpio"
