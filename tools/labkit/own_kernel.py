# SPDX-License-Identifier: GPL-2.0
"""A kernel tree that its owner has built. The lab only reads it."""

import re
import shutil
from pathlib import Path

from .cells import ARCHES, Arch
from .host import LabError
from .kernels import Kernel

# For each architecture: the settings that tell it, and the image that QEMU boots.
_TARGETS = {
    "x86_64": ({"X86_64"}, "arch/x86/boot/bzImage"),
    "ppc64le": ({"PPC64", "CPU_LITTLE_ENDIAN"}, "vmlinux"),
    "s390x": ({"S390"}, "arch/s390/boot/bzImage"),
}
# Without one of these a guest dies before it can say why.
_TO_BOOT = {"BLK_DEV_INITRD", "BINFMT_ELF", "BINFMT_SCRIPT", "DEVTMPFS", "PROC_SYSCTL", "SYSFS",
            "PRINTK", "MULTIUSER", "SIGNALFD", "DEBUG_FS", "TRACING", "CGROUPS"}
_TO_BUILD = {"MODULES", "PERF_EVENTS"}


def settings(tree: Path) -> dict[str, str]:
    """The configuration of a built tree, or of a kernel's headers, without "CONFIG_"."""
    config = tree / "include/config/auto.conf"
    if not config.is_file():
        raise LabError(f"{tree} is not a built kernel tree: it has no include/config/auto.conf")
    return dict(re.findall(r'^CONFIG_(\w+)="?(.*?)"?$', config.read_text(), re.MULTILINE))


def _require(tree: Path, names: set[str]) -> None:
    if missing := sorted(names - settings(tree).keys()):
        raise LabError(f"{tree} was built without CONFIG_{', CONFIG_'.join(missing)}")


def arch(tree: Path) -> Arch:
    """What the tree was built for."""
    found = settings(tree)
    for name, (marks, _) in _TARGETS.items():
        if marks <= found.keys():
            return ARCHES[name]
    raise LabError(f"{tree} was built for none of {', '.join(_TARGETS)}")


def kernel(tree: Path) -> Kernel:
    """The tree's kernel. After `make modules_prepare` it serves for compiling only."""
    _require(tree, _TO_BUILD)
    target = arch(tree)
    # The tree's flags suit the compiler that configured it. Before 5.8 that is not on record.
    recorded = re.search(r"^\S*gcc\S*|\bclang\b", settings(tree).get("CC_VERSION_TEXT", ""))
    cc = recorded[0] if recorded and shutil.which(recorded[0]) else target.cc
    release = (tree / "include/config/kernel.release").read_text().strip()
    return Kernel(release, tree / _TARGETS[target.name][1], tree, f"{target.triplet}-", cc)


def check_bootable(tree: Path) -> None:
    """Name what a tree lacks to run the lab's init."""
    if not (image := kernel(tree).image).is_file():
        raise LabError(f"there is no {image} to boot: build the kernel first")
    if not (tree / "Module.symvers").is_file():
        raise LabError(f"there is no {tree}/Module.symvers: run `make modules` there")
    _require(tree, _TO_BOOT)


def state(tree: Path) -> str:
    """Something that changes whenever the tree is configured or built again."""
    products = (kernel(tree).image, tree / "Module.symvers", tree / "include/config/auto.conf")
    return " ".join(str(path.stat().st_mtime_ns) for path in products if path.exists())
