# SPDX-License-Identifier: GPL-2.0
"""The sources of Linux's own drivers, which tools/in-tree builds for the simulator."""

import re
import shutil
from pathlib import Path

from . import cache
from .apt import Archive
from .cells import SUITES, Cell
from .host import LabError, need, run, say
from .kernels import Kernel

SERIES = ("6.1", "6.12", "7")
# What the glue compiles, and the headers that belong to it rather than to the kernel.
_FILES = {
    "powerpc": ("perf/hv-*", "perf/kvm-hv-pmu.c", "perf/req-gen/*", "kvm/guest-state-buffer.c",
                "include/asm/guest-state-buffer.h", "include/asm/hvcall.h",
                "include/asm/plpar_wrappers.h"),
    "s390": ("kernel/perf_cpum_cf*", "include/asm/cpu_mf.h", "include/asm/cpu_mcf.h",
             "include/uapi/asm/hwctrset.h"),
}
_MAIN = {"powerpc": "perf/hv-24x7.c", "s390": "kernel/perf_cpum_cf.c"}


def files(tree: Path, cell: Cell) -> list[Path]:
    """What the lab takes from a source tree."""
    arch = tree / "arch" / cell.arch.kernel
    if not (main := arch / _MAIN[cell.arch.kernel]).is_file():
        raise LabError(f"{tree} has no {main.relative_to(tree)}: is it Linux's source?")
    return sorted(path for pattern in _FILES[cell.arch.kernel] for path in arch.glob(pattern)
                  if path.suffix in (".c", ".h"))


def series_for(tree: Path) -> str | None:
    """The oldest of the lab's kernels that is not older than a tree, if it tells its version."""
    makefile = tree / "Makefile"
    text = makefile.read_text(errors="replace") if makefile.is_file() else ""
    if not (match := re.search(r"^VERSION = (\d+)\nPATCHLEVEL = (\d+)", text, re.MULTILINE)):
        return None
    version = [int(number) for number in match.groups()]
    return next((series for series in SERIES if version <= [*map(int, series.split("."))]),
                SERIES[-1])


def _unpack(suite: str, package: str, version: str, root: Path) -> None:
    need("xz-utils")
    say(f"fetching {package} {version}")
    try:
        Archive(suite).unpack([f"{package}={version}"], root / "package")
    except LabError:
        say(f"the mirror no longer has that version, so its newest {package} stands in")
        Archive(suite).unpack([package], root / "package")
    run("tar", "-xf", root / f"package/usr/src/{package}.tar.xz", "-C", root / "package",
        "--strip-components=1", "--wildcards", f"{package}/Makefile",
        *(f"{package}/arch/{arch}" for arch in _FILES), env={"XZ_OPT": "-T0"})
    wanted = [path for arch, patterns in _FILES.items() for pattern in patterns
              for path in root.glob(f"package/arch/{arch}/{pattern}")]
    for path in [root / "package/Makefile", *wanted]:
        target = root / path.relative_to(root / "package")
        target.parent.mkdir(parents=True, exist_ok=True)
        path.rename(target)
    shutil.rmtree(root / "package")


def source(cell: Cell, kernel: Kernel) -> Path:
    """Those files, as the cell's kernel was built from them."""
    if cell.tree:
        return cell.tree / "source" if (cell.tree / "source").is_dir() else cell.tree
    generated = "".join(path.read_text() for name in ("utsversion.h", "compile.h")
                        for path in kernel.headers.glob(f"include/generated/{name}"))
    if not (match := re.search(r"Debian ((\d+\.\d+)\S*)", generated)):
        raise LabError(f"the headers of {kernel.release} do not name Debian's version")
    version, package = match[1], f"linux-source-{match[2]}"
    return cache.once(f"in-tree/{version}-{cache.digest(str(_FILES))}",
                      lambda root: _unpack(SUITES[cell.series], package, version, root))
