# SPDX-License-Identifier: GPL-2.0
"""Booting a guest and seeing it to its end."""

import dataclasses
import io
import os
import select
import shlex
import shutil
import subprocess
import tarfile
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from . import cache, initramfs, modules, qemu, slots
from .channel import Channel
from .host import LabError
from .options import Options


@dataclass(frozen=True)
class Result:
    """How a guest ended. With a problem, the status means nothing."""

    status: int
    problem: str | None
    log: list[str]


@contextmanager
def _scratch_file() -> Iterator[Path]:
    """A file that has no name of its own, and so cannot be left behind."""
    cache.ROOT.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryFile(dir=cache.ROOT) as file:
        yield Path(f"/proc/{os.getpid()}/fd/{file.fileno()}")


def _imc_catalog(options: Options, profile: Path) -> Path:
    """The IMC catalog of a profile. It takes the simulator to make one from a list of events."""
    def fill(root: Path) -> None:
        said = bytearray()
        maker = dataclasses.replace(
            options, machine=None, imc_dtb=None, built_in_imc=False, in_tree=False, icount=False,
            module=[], packages=[], copy=[profile],
            save=[("/sys/kernel/debug/fwpmu_sim/imc/dtb", root / "dtb")])
        result = run(maker, f"fwpmu sim start --profile /data/{shlex.quote(profile.name)}",
                     Channel(said.extend))
        if result.status or result.problem:
            raise LabError(f"cannot play {profile}: {said.decode().strip() or result.problem}")

    inputs = modules.sources(profile, "tools/fwpmu-sim/data/catalogs", "tools/fwpmu-sim/pmu/imc")
    return cache.once(f"dtb/{cache.digest(inputs)}", fill) / "dtb"


@contextmanager
def _prepared(options: Options, script: str | None) -> Iterator[list[str]]:
    """Build everything, wait for a slot, and give QEMU's command line."""
    catalog = options.imc_dtb
    if catalog and catalog.is_dir():
        catalog = _imc_catalog(options, catalog)
    with _scratch_file() as image:
        image.write_bytes(initramfs.assemble(options, script))
        command = qemu.command(options, image)
        with slots.slot(), tempfile.TemporaryDirectory() as directory:
            if catalog:
                # Only now: on a new host, assemble() has just installed its library.
                from . import powernv
                command = powernv.with_catalog(command, catalog, Path(directory, "dtb"),
                                               options.built_in_imc)
            yield command


def _listen(console: int, channel: Channel, timeout: float) -> bool:
    """Feed the channel until the command or the guest ends. False if time ran out first."""
    channel.restart_clock()
    while channel.status is None:
        left = channel.started + timeout - time.monotonic()
        if left <= 0 or not select.select([console], [], [], left)[0]:
            return False
        if not (data := os.read(console, 65536)):
            break
        channel.feed(data)
    return True


def _save(options: Options, archive: bytes) -> str | None:
    """Write out the files of --save; name one that the guest did not have."""
    with tarfile.open(fileobj=io.BytesIO(archive)) as members:
        found = set()
        for member in members:
            if not (parts := Path(member.name).parts) or ".." in parts:
                continue
            found.add(int(parts[0]))
            path = options.save[int(parts[0])][1].joinpath(*parts[1:])
            (path if member.isdir() else path.parent).mkdir(parents=True, exist_ok=True)
            if member.isfile() and (content := members.extractfile(member)):
                with path.open("wb") as file:
                    shutil.copyfileobj(content, file)
    return next((f"the guest has no {path} to save"
                 for number, (path, _) in enumerate(options.save) if number not in found), None)


def run(options: Options, script: str, channel: Channel) -> Result:
    """Run a shell script in a new guest."""
    with (_prepared(options, script) as command,
          subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                           stderr=subprocess.STDOUT) as process):
        assert process.stdout
        try:
            in_time = _listen(process.stdout.fileno(), channel, options.timeout)
        finally:
            process.kill()
    problem = channel.problem() if in_time else f"the guest timed out after {options.timeout} s"
    if not problem and options.save:
        problem = _save(options, bytes(channel.saved))
    return Result(channel.status or 0, problem, channel.log or channel.boot_log)


def shell(options: Options) -> int:
    """Give the terminal to a shell in a new guest."""
    with _prepared(options, None) as command:
        return subprocess.run(command, check=False).returncode
