# SPDX-License-Identifier: GPL-2.0
"""Running programs on the host, and installing the ones that it lacks."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
CHECKOUT = PACKAGE.parent.parent
CORES = len(os.sched_getaffinity(0))
REAL_CATALOGS = ("24x7/power8.catalog", "24x7/empty.catalog", "imc/power9-dd2.dts",
                 "imc/power10-dd2.dts")

# Settings of a make or a shell above us, which would redirect our own builds.
_FOREIGN = ("MAKEFLAGS", "MAKELEVEL", "MFLAGS", "ARCH", "CROSS_COMPILE", "KDIR", "CC", "O",
            "CFLAGS", "CPPFLAGS", "LDFLAGS", "DESTDIR", "KBUILD_OUTPUT")

_installed: set[str] = set()


class LabError(Exception):
    """A failure whose message is enough for the user."""


def say(message: str) -> None:
    """Show progress. Standard output belongs to the guest."""
    sys.stderr.write(f"lab: {message}\n")
    sys.stderr.flush()


def environment(extra: Mapping[str, str] | None = None) -> dict[str, str]:
    """The environment for a program that we start."""
    kept = {name: value for name, value in os.environ.items() if name not in _FOREIGN}
    return {**kept, "LC_ALL": "C.UTF-8", **(extra or {})}


def attempt(*command: str | Path, cwd: Path | None = None,
            env: Mapping[str, str] | None = None) -> tuple[int, str]:
    """Run a program; return its status and all that it printed."""
    done = subprocess.run(command, cwd=cwd, env=environment(env), stdin=subprocess.DEVNULL,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
    return done.returncode, done.stdout.decode(errors="replace")


def run(*command: str | Path, cwd: Path | None = None,
        env: Mapping[str, str] | None = None) -> str:
    """Run a program that must succeed; return all that it printed."""
    status, output = attempt(*command, cwd=cwd, env=env)
    if status:
        raise LabError(f"{shlex.join(map(str, command))} failed:\n{output.rstrip()}")
    return output


def need(*packages: str) -> None:
    """Install those of these Debian packages that the host lacks, saying so first."""
    if _installed.issuperset(packages):
        return
    if not Path("/usr/bin/dpkg-query").exists():
        raise LabError("the lab needs a Debian 12 host")
    _, listing = attempt("dpkg-query", "-W", "-f", "${db:Status-Status} ${Package}\n", *packages)
    missing = [name for name in dict.fromkeys(packages)
               if f"installed {name}" not in listing.splitlines()]
    if missing:
        say(f"must install on this host: {' '.join(missing)}")
        sudo = ["sudo"] if os.geteuid() else []
        if sudo and not shutil.which("sudo"):
            raise LabError(f"there is no sudo; as root, run: apt-get install {' '.join(missing)}")
        apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq",
               "-o", "DPkg::Lock::Timeout=600"]
        # One unreachable third-party source fails the update, but not the installation.
        attempt(*apt, "update")
        run(*apt, "install", "-y", "--no-install-recommends", *missing)
    _installed.update(packages)


def real_data() -> Path | None:
    """The directory of catalogs from real firmware, which the project does not ship."""
    named = os.environ.get("FWPMU_DATA")
    path = Path(named or CHECKOUT.parent / "shared" / "data")
    missing = [name for name in REAL_CATALOGS if not (path / name).is_file()]
    if missing and named:
        raise LabError(f"FWPMU_DATA is {named}, which has no {', '.join(missing)}")
    return None if missing else path.resolve()
