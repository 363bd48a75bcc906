# SPDX-License-Identifier: GPL-2.0
"""A small x86_64 kernel with the sanitizers and debug checks that Debian's lack."""

from pathlib import Path

from . import cache, kernels
from .cells import ARCHES
from .host import CORES, PACKAGE, LabError, need, run, say
from .kernels import Kernel

_ARCH = ARCHES["x86_64"]
_FRAGMENT = PACKAGE / "debug.config"


def _settings() -> list[str]:
    return [line for line in _FRAGMENT.read_text().splitlines() if line.startswith("CONFIG_")]


def _fill(tree: Path) -> None:
    need("make", "bc", "bison", "flex", "libelf-dev", *_ARCH.compiler_packages)
    make: list[str | Path] = ["make", "-s", f"-j{CORES}", "-C", kernels.source(), f"O={tree}",
                              f"CC={_ARCH.cc}", "HOSTCC=gcc-12"]
    say("building the debug kernel, once; this takes some ten minutes on two cores")
    run(*make, "tinyconfig")
    config = tree / ".config"
    config.write_text(config.read_text() + "\n".join(_settings()) + "\n")
    run(*make, "olddefconfig")
    # Kconfig drops a setting whose dependencies are unmet, and a check would silently be off.
    result = config.read_text().splitlines()
    if lost := [line for line in _settings() if line not in result and not line.endswith("=n")]:
        raise LabError(f"the debug kernel's configuration lost {' '.join(lost)}")
    # Not vmlinux: its PVH entry runs instrumented code before KASAN is set up.
    run(*make, "bzImage", "modules")


def build() -> Kernel:
    """The debug kernel, built again only when its settings change."""
    tree = cache.once(f"kernels/debug-{cache.digest(*_settings())}", _fill)
    release = (tree / "include/config/kernel.release").read_text().strip()
    return Kernel(release, tree / "arch/x86/boot/bzImage", tree, f"{_ARCH.triplet}-", _ARCH.cc)
