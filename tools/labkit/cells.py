# SPDX-License-Identifier: GPL-2.0
"""The architectures and kernel series of the lab. One of each makes a cell."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Arch:
    """One architecture, under each of the names that it goes by."""

    name: str
    debian: str
    flavour: str
    kernel: str
    triplet: str
    qemu: str
    machine: str
    cpu: str
    console: str
    # Init functions of the in-tree drivers, which would take our PMUs' names.
    in_tree: tuple[str, ...] = ()

    @property
    def cc(self) -> str:
        """Debian 12's compiler for this architecture."""
        return f"{self.triplet}-gcc-12"

    @property
    def compiler_packages(self) -> tuple[str, ...]:
        """The host packages that provide it."""
        if self.debian == "amd64":
            return ("gcc-12", "libc6-dev")
        return (f"gcc-12-{self.triplet}", f"libc6-dev-{self.debian}-cross")


ARCHES = {arch.name: arch for arch in (
    Arch(name="x86_64", debian="amd64", flavour="amd64", kernel="x86",
         triplet="x86_64-linux-gnu", qemu="x86_64", machine="q35,sata=off,smbus=off,i8042=off",
         cpu="qemu64", console="ttyS0"),
    Arch(name="ppc64le", debian="ppc64el", flavour="powerpc64le", kernel="powerpc",
         triplet="powerpc64le-linux-gnu", qemu="ppc64",
         machine="pseries,x-vof=on,cap-cfpc=broken,cap-sbbc=broken,cap-ibs=broken,"
                 "cap-ccf-assist=off",
         cpu="power9", console="hvc0",
         in_tree=("hv_24x7_init", "hv_gpci_init", "opal_imc_driver_init",
                  "kvmppc_register_pmu")),
    Arch(name="s390x", debian="s390x", flavour="s390x", kernel="s390",
         triplet="s390x-linux-gnu", qemu="s390x", machine="s390-ccw-virtio",
         cpu="max", console="ttysclp0", in_tree=("cpum_cf_init", "cpumf_pmu_init")),
)}

# Each series, and the Debian suite that carries it.
SUITES = {"5.10": "bullseye", "6.1": "bookworm", "6.12": "bookworm-backports",
          "7": "trixie-backports"}
DEBUG = "debug"


@dataclass(frozen=True)
class Cell:
    """An architecture with a kernel: a series, the debug kernel, or a tree's absolute path."""

    arch: Arch
    series: str

    @property
    def tree(self) -> Path | None:
        """The kernel tree, if the user brought one."""
        return Path(self.series) if self.series.startswith("/") else None

    def __str__(self) -> str:
        return f"{self.arch.name}-{self.tree.name if self.tree else self.series}"


# Debian 11's archive has kept neither ppc64el nor s390x.
X86_ONLY = ("5.10", DEBUG)
ALL_CELLS = [Cell(arch, series) for series in SUITES for arch in ARCHES.values()
             if arch.name == "x86_64" or series not in X86_ONLY]
