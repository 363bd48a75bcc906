# SPDX-License-Identifier: GPL-2.0
"""Debian's kernels: an image to boot, and headers to build against."""

import lzma
import re
import shutil
import struct
import subprocess
import tarfile
from dataclasses import dataclass
from pathlib import Path

from . import cache, trixie
from .apt import Archive
from .cells import SUITES, Cell
from .host import LabError, need, run, say


@dataclass(frozen=True)
class Kernel:
    """A kernel in the cache."""

    release: str
    image: Path
    headers: Path
    cross_compile: str
    cc: str


def _releases(archive: Archive, cell: Cell) -> list[str]:
    """The listed releases of the cell's series, newest first."""
    pattern = re.compile(rf"linux-headers-({re.escape(cell.series)}\.[\d.]+"
                         rf"(?:-\d+|\+deb[\d.]+)-{cell.arch.flavour})")
    found = [match[1] for name in archive.names("linux-headers-")
             if (match := pattern.fullmatch(name))]
    return sorted(found, key=lambda name: [int(n) for n in re.findall(r"\d+", name)], reverse=True)


def _extract_image(package: Path, image: Path) -> None:
    """Take the image alone: Debian's own modules are large, and no guest loads them."""
    with (subprocess.Popen(["dpkg-deb", "--fsys-tarfile", package], stdout=subprocess.PIPE,
                           stderr=subprocess.DEVNULL) as reader,
          tarfile.open(fileobj=reader.stdout, mode="r|") as members):
        for member in members:
            if member.isfile() and re.search(r"/vmlinu[xz][^/]*$", member.name):
                content = members.extractfile(member)
                assert content
                image.write_bytes(content.read())
                return
    raise LabError(f"{package.name} holds no kernel image")


def _decompress_bzimage(image: Path) -> None:
    """Leave the ELF kernel, which QEMU boots through PVH, sparing each boot some seconds."""
    data = image.read_bytes()
    offset, length = struct.unpack_from("<II", data, 0x248)
    start = (data[0x1F1] + 1) * 512 + offset
    payload = data[start:start + length - 4]
    if payload.startswith(b"\xfd7zXZ"):
        image.write_bytes(lzma.decompress(payload))
    elif payload.startswith(b"\x28\xb5\x2f\xfd"):
        need("zstd")
        image.write_bytes(subprocess.run(["zstd", "-d"], input=payload, stdout=subprocess.PIPE,
                                         check=True).stdout)


def _fetch_release(archive: Archive, cell: Cell, release: str, root: Path) -> None:
    images = [f"linux-binary-unsigned-{release}", f"linux-binary-{release}",
              f"linux-image-{release}-unsigned", f"linux-image-{release}"]
    listed = archive.names("linux-")
    image = next((name for name in images if name in listed), None)
    if not image:
        raise LabError("no image is listed")
    headers = f"linux-headers-{release}"
    needs = archive.dependencies(headers)
    with archive.download([image]) as (package,):
        _extract_image(package, root / "image")
    archive.unpack([headers, *(name for name in needs
                               if name.startswith(("linux-headers-", "linux-base-")))], root)
    # The build tools run on the host, whatever the kernel is for.
    Archive(archive.suite).unpack([name for name in needs if name.startswith("linux-kbuild-")],
                                  root)
    for makefile in root.glob(f"usr/src/{headers}/Makefile"):
        makefile.write_text(makefile.read_text().replace("/usr/src/", f"{root}/usr/src/"))
    if cell.series == "7":
        trixie.relocate(root.glob("usr/lib/linux-kbuild-*/**/*"), trixie.gcc(cell.arch))
    if cell.arch.name == "x86_64":
        _decompress_bzimage(root / "image")
    (root / "release").write_text(release)


def _fetch(cell: Cell, root: Path) -> None:
    archive = Archive(SUITES[cell.series], cell.arch.debian)
    # A mirror may list files that it does not have.
    for release in _releases(archive, cell):
        say(f"fetching Linux {release}")
        try:
            _fetch_release(archive, cell, release, root)
        except LabError as error:
            say(f"passing over {release}: {str(error).splitlines()[-1]}")
            shutil.rmtree(root)
            root.mkdir()
        else:
            return
    raise LabError(f"{archive.suite} has no whole {cell.series} kernel for {cell.arch.name}")


def debian(cell: Cell) -> Kernel:
    """The newest kernel of a series that the mirror had when it was first asked for."""
    root = cache.once(f"kernels/{cell}", lambda root: _fetch(cell, root))
    release = (root / "release").read_text()
    if cell.series == "7":
        cross = f"{trixie.gcc(cell.arch)}/usr/bin/{cell.arch.triplet}-"
        cc = f"{cross}gcc-14"
    else:
        cross, cc = f"{cell.arch.triplet}-", cell.arch.cc
    return Kernel(release, root / "image", root / f"usr/src/linux-headers-{release}", cross, cc)


def source() -> Path:
    """Debian's linux-source-6.12, unpacked. Nothing is ever built inside it."""
    def fill(root: Path) -> None:
        need("xz-utils")
        say("fetching linux-source-6.12")
        Archive("bookworm-backports").unpack(["linux-source-6.12"], root / "package")
        run("tar", "-xf", root / "package/usr/src/linux-source-6.12.tar.xz", "-C", root,
            "--strip-components=1", "--exclude=*/drivers/gpu/drm/amd/include",
            "--exclude=*/arch/arm*/boot")
        shutil.rmtree(root / "package")

    return cache.once("linux-source-6.12", fill)
