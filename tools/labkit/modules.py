# SPDX-License-Identifier: GPL-2.0
"""Building the modules for a cell, outside the checkout."""

import os
import re
import shutil
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from . import cache, debug_kernel, in_tree, kernels, own_kernel
from .cells import DEBUG, Cell
from .host import CHECKOUT, CORES, LabError, attempt, need, say
from .kernels import Kernel

_INPUTS = ("Kbuild", "scripts", "include", "src")
_GLUE = "tools/in-tree"
# What a build in the checkout itself leaves among the sources.
_PRODUCTS = (".o", ".ko", ".mod", ".mod.c", ".cmd", ".d", ".order", ".symvers", ".pyc")
# BTF needs pahole and debug information, and nothing in a guest reads it.
_NO_BTF = ("CONFIG_DEBUG_INFO_BTF_MODULES=", "PAHOLE_VERSION=0", "CONFIG_PAHOLE_VERSION=0")


def kernel(cell: Cell) -> Kernel:
    """The cell's kernel, fetched or built on first use."""
    if cell.tree:
        return own_kernel.kernel(cell.tree)
    return debug_kernel.build() if cell.series == DEBUG else kernels.debian(cell)


def sources(*names: str | Path) -> list[Path]:
    """The source files at or under these paths, which are absolute or of the checkout."""
    found = [path for name in names for path in (CHECKOUT / name, *(CHECKOUT / name).rglob("*"))
             if ".git" not in path.relative_to(CHECKOUT / name).parts]
    return sorted(path for path in found if path.is_file() and not path.name.endswith(_PRODUCTS))


def mirror(files: list[Path], tree: Path, origin: Path = CHECKOUT) -> None:
    """Copy files from under a directory to a tree, touching only what differs.

    Before Linux 6.13, kbuild can put objects nowhere but beside their sources.
    """
    manifest = tree / ".mirrored"
    names = [str(file.relative_to(origin)) for file in files]
    if manifest.exists():
        for name in set(manifest.read_text().splitlines()) - set(names):
            (tree / name).unlink(missing_ok=True)
    for file, name in zip(files, names, strict=True):
        copy = tree / name
        if not copy.exists() or copy.read_bytes() != file.read_bytes():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
        shutil.copymode(file, copy)
    tree.mkdir(parents=True, exist_ok=True)
    manifest.write_text("\n".join(names))


def _private_headers(cell: Cell, headers: Path) -> Path:
    """Links to the headers, beside our objects.

    kbuild runs the compiler from there. Seen from a shared directory, the path of a source
    would name its checkout, and ccache would never hit across checkouts.
    """
    farm = tree(cell).with_name("linux")
    if not farm.exists():
        farm.mkdir()
        for entry in headers.iterdir():
            (farm / entry.name).symlink_to(entry)
    return farm


def kbuild(cell: Cell, directory: Path, *arguments: str) -> str:
    """Run kbuild on a directory of external modules; return its warnings."""
    need("make", "ccache", "libelf1", *cell.arch.compiler_packages)
    linux = kernel(cell)
    # Later kernels compile from the module's own directory, and would write through the links.
    direct = cell.tree or cell.series == "7"
    headers = linux.headers if direct else _private_headers(cell, linux.headers)
    includes = f"-I{tree(cell)}/include -I{tree(cell)}/.probes" if directory != tree(cell) else ""
    status, output = attempt(
        "make", "-s", "-k", f"-j{CORES}", "-C", headers, f"M={directory}",
        f"ARCH={cell.arch.kernel}", f"CROSS_COMPILE={linux.cross_compile}", f"CC=ccache {linux.cc}",
        f"KCFLAGS=-g0 -fmax-errors=5 {includes} {os.environ.get('KCFLAGS', '')}", *_NO_BTF,
        # The headers of some trees draw hundreds of W=1's warnings by themselves.
        *([] if cell.tree else ["W=1"]), *arguments, "modules",
        env=cache.ccache_environment())
    # Name files as they are named in the checkout, and in the kernel.
    output = re.sub(rf"{re.escape(str(tree(cell)))}/|\.\./fwpmu/|\S*/linux-headers-[^/]*/", "",
                    output)
    if status:
        raise LabError(f"{directory.name} does not build for {cell}:\n{output.rstrip()}")
    return output


def tree(cell: Cell) -> Path:
    """Where this checkout's modules are built for a cell."""
    return cache.BUILD / str(cell) / "fwpmu"


def _built(directory: Path) -> list[Path]:
    order = (directory / "modules.order").read_text().split()
    # Before 5.3, each line is where the module would be installed.
    return [(directory / name.removeprefix("kernel/")).with_suffix(".ko") for name in order]


def _make(cell: Cell, directory: Path, inputs: list[Path], *arguments: str) -> list[Path]:
    """Build, unless the inputs are those of the last build."""
    stamp, log = directory / ".built", directory / ".warnings"
    state = cache.digest(inputs, Path(__file__), os.environ.get("KCFLAGS", ""))
    if not stamp.exists() or stamp.read_text() != state:
        say(f"building {directory.name} for {cell}")
        stamp.unlink(missing_ok=True)
        # A warning is printed only when its file is compiled. ccache makes a repeat cheap.
        if not log.exists() or log.read_text():
            for stale in directory.rglob("*.o"):
                stale.unlink()
        log.unlink(missing_ok=True)
        log.write_text(kbuild(cell, directory, *arguments))
        stamp.write_text(state)
        sys.stderr.write(log.read_text())
    return _built(directory)


def _forget_other_kernel(cell: Cell) -> None:
    """make cannot tell that headers were replaced by others with older dates."""
    directory = tree(cell).parent
    stamp = directory / ".kernel"
    headers = str(kernel(cell).headers) + (own_kernel.state(cell.tree) if cell.tree else "")
    if not stamp.exists() or stamp.read_text() != headers:
        shutil.rmtree(directory, ignore_errors=True)
        directory.mkdir()
        stamp.write_text(headers)


def locked(cell: Cell) -> AbstractContextManager[None]:
    """Keep others out of a cell's build directory."""
    return cache.locked(tree(cell).parent)


def warnings(cell: Cell) -> str:
    """What the last build of our modules warned of."""
    return (tree(cell) / ".warnings").read_text()


def _module_source(name: str) -> Path:
    """The directory that --module means."""
    ours = CHECKOUT / "tests/modules" / name
    if "/" not in name and (ours / "Kbuild").exists():
        return ours
    if not Path(name).is_dir():
        raise LabError(f"there is no directory {name}"
                       + ("" if "/" in name else f", and no tests/modules/{name}"))
    if not any(Path(name, file).exists() for file in ("Kbuild", "Makefile")):
        raise LabError(f"{name} has neither a Kbuild nor a Makefile")
    return Path(name).resolve()


def _build_extra(cell: Cell, source: Path, shared: list[Path]) -> list[Path]:
    """Build another directory of modules against ours, in a copy."""
    top, files = tree(cell), sources(source)
    arguments = [f"KBUILD_EXTRA_SYMBOLS={top}/Module.symvers", f"FWPMU={top}"]
    if source.parent == CHECKOUT / "tests/modules":
        copy = top / source.relative_to(CHECKOUT)
    else:
        copy = top.with_name("extra") / cache.digest(str(source)) / source.name
        mirror(files, copy, source)
    # The source takes a minute to unpack, and few modules want it.
    if any(b"LINUX_SOURCE" in file.read_bytes() for file in files):
        arguments.append(f"LINUX_SOURCE={kernels.source()}")
    built = _make(cell, copy, [*shared, *files], *arguments)
    if not built:
        raise LabError(f"{source} builds no module: it sets no obj-m")
    return built


def build(cell: Cell, extra: Sequence[str] = ()) -> list[Path]:
    """Our modules, and those of the directories that --module names."""
    directories = list(dict.fromkeys(map(_module_source, extra)))
    top = tree(cell)
    with locked(cell):
        _forget_other_kernel(cell)
        everything = sources(*_INPUTS, "tests/modules")
        mirror(everything, top)
        built = _make(cell, top, sources(*_INPUTS))
        for directory in directories:
            built += _build_extra(cell, directory, everything)
        return built


def build_in_tree(cell: Cell, source: Path | None) -> list[Path]:
    """Linux's own drivers, from a source tree or the kernel's own. Comes after build()."""
    source = source or in_tree.source(cell, kernel(cell))
    top, glue, drivers = tree(cell), sources(_GLUE), in_tree.files(source, cell)
    copy = top.with_name("in-tree")
    with locked(cell):
        mirror(glue, copy, CHECKOUT / _GLUE)
        mirror(drivers, copy / "linux", source)
        # Their authors do not answer for W=1.
        built = _make(cell, copy, [*sources(*_INPUTS), *glue, *drivers], "W=", f"FWPMU={top}",
                      f"KBUILD_EXTRA_SYMBOLS={top}/Module.symvers")
        # Another job may build other sources there before our guest has these.
        kept = cache.once(f"{top.parent.relative_to(cache.ROOT)}/built/{cache.digest(built)}",
                          lambda root: [shutil.copy(module, root) for module in built])
    return [kept / module.name for module in built]
