# SPDX-License-Identifier: GPL-2.0
"""Building the fwpmu command, the guest tests and the benchmarks for an architecture."""

import sys
from pathlib import Path

from . import cache, userland
from .cells import Arch
from .host import CHECKOUT, CORES, PACKAGE, need, run


def _make(directory: Path, *arguments: str | Path) -> None:
    need("make", "ccache")
    # With the checkout as its base, ccache sees the same paths in every checkout.
    settings = {**cache.ccache_environment(), "CCACHE_BASEDIR": str(CHECKOUT)}
    with cache.locked(directory):
        directory.mkdir(exist_ok=True)
        log = directory / ".warnings"
        # A warning is printed only when its file is compiled. ccache makes a repeat cheap.
        again = ["-B"] if log.exists() and log.read_text() else []
        log.write_text("the last build did not finish\n")
        log.write_text(run("make", "-s", f"-j{CORES}", *again, f"O={directory}", *arguments,
                           env=settings))
        sys.stderr.write(log.read_text())


def warnings(arch: Arch) -> str:
    """What the last build for an architecture warned of."""
    text = ""
    for log in (cache.BUILD / arch.name).glob("*/.warnings"):
        # The job of another kernel may be building there.
        with cache.locked(log.parent):
            text += log.read_text()
    return text


def command(directory: Path, *variables: str) -> Path:
    """Build the fwpmu command in a directory. Its other programs stand beside it."""
    _make(directory, "-C", CHECKOUT / "tools", *variables)
    return directory / "fwpmu"


def device_trees() -> dict[str, Path]:
    """Each device tree source under tests/, compiled, by the name of its blob."""
    return {f"{source.stem}.dtb": compile_tree(source)
            for source in sorted(CHECKOUT.glob("tests/**/*.dts"))}


def compile_tree(source: Path) -> Path:
    """A device tree source as a blob."""
    def fill(directory: Path) -> None:
        need("device-tree-compiler")
        run("dtc", "-q", "-I", "dts", "-O", "dtb", "-o", directory / "dtb", source)

    return cache.once(f"dtb/{cache.digest(source, source.parent.glob('*.dtsi'))}", fill) / "dtb"


def build(arch: Arch) -> dict[str, Path]:
    """Everything of ours that runs in a guest's user space, by its path there."""
    need(*arch.compiler_packages)
    out = cache.BUILD / arch.name
    cc = f"CC=ccache {arch.cc}"
    files = {f"/tests/data/{name}": blob for name, blob in device_trees().items()}

    devel = userland.devel(arch)
    names = ("fwpmu", "fwpmu-report", "fwpmu-sim", "events")
    built = command(out / "fwpmu", cc, f"CPPFLAGS=-isystem {devel}", f"LDFLAGS=-L{devel}",
                    f"PROGRAMS={' '.join(names)}")
    files.update({f"/usr/bin/{name}": built.parent / name for name in names})
    files["/lib/libsmartcols.so.1"] = devel / "libsmartcols.so"
    files["/usr/share/fwpmu"] = CHECKOUT / "tools/fwpmu-sim/data"
    _make(out / "programs", "-C", CHECKOUT, "-f", PACKAGE / "programs.mk", cc)

    for source, target in (("tests/guest", "/tests"), ("tests/guest/helpers", "/tests"),
                           ("tools/bench", "/bench")):
        for file in (CHECKOUT / source).glob("*.c"):
            files[f"{target}/{file.stem}"] = out / "programs" / source / file.stem
    files.update({f"/tests/{name}": out / "programs" / name for name in ("stress", "ways")})
    for pattern, target in (("tests/guest/*.sh", "/tests"), ("tests/guest/lib/*.sh", "/tests/lib"),
                            ("tests/guest/long/*.sh", "/tests"),
                            ("tests/guest/data/*", "/tests/data"), ("tools/bench/*.sh", "/bench"),
                            ("tools/demo.sh", "/usr/bin")):
        files.update({f"{target}/{file.name}": file for file in CHECKOUT.glob(pattern)})
    return files
