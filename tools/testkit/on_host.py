# SPDX-License-Identifier: GPL-2.0
"""The tests that need no guest: unit tests, fuzzers and scripts, all under sanitizers."""

import os
import shutil
import tempfile
from pathlib import Path

from labkit import cache, programs, userland
from labkit.host import CHECKOUT, attempt, need, real_data, run

from . import tap
from .catalog import Test

PACKAGES = ("gcc-12", "libc6-dev", "ccache", "gnuplot-nox", *userland.COMMAND_LIBRARIES)
FUZZ_PACKAGES = ("clang-14", "libclang-rt-14-dev", "libstdc++-12-dev")

_SANITIZE = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
# The kernel's dialect, since product sources are compiled in.
_FLAGS = ["-O1", "-g", "-Wall", "-Wextra", "-Wno-unused-parameter", "-Wno-sign-compare",
          "-Wno-missing-field-initializers", "-Werror", "-fno-strict-aliasing",
          "-Itools/include", "-Iinclude", "-Itests/guest/lib"]
_TIMEOUT = 600
_SHORT_FUZZ = ["-seed=1", "-runs=2000"]


def _environment() -> dict[str, str]:
    data = real_data()
    return {"UBSAN_OPTIONS": "print_stacktrace=1", "FWPMU_DATA": str(data or ""),
            "FWPMU_DTB": str(_blobs())}


def _blobs() -> Path:
    """A directory with every device tree source that we know of, compiled."""
    blobs = programs.device_trees()
    if data := real_data():
        blobs.update({f"{file.stem}.dtb": programs.compile_tree(file)
                      for file in data.glob("imc/*.dts")})

    def fill(directory: Path) -> None:
        for name, blob in blobs.items():
            shutil.copy(blob, directory / name)

    return cache.once(f"dtb/set-{cache.digest(repr(blobs))}", fill)


def _link(test: Test, cc: list[str], *more_sources: str) -> Path:
    directory = cache.BUILD / "host" / test.kind / test.path.stem
    settings = {**cache.ccache_environment(), "CCACHE_BASEDIR": str(CHECKOUT)}
    listed = [str(path.relative_to(CHECKOUT)) for pattern in test.header("sources")
              for path in sorted(CHECKOUT.glob(pattern))]
    sources = [str(test.path.relative_to(CHECKOUT)), *listed, *more_sources]
    objects = [directory / f"{number}.o" for number in range(len(sources))]
    with cache.locked(directory):
        directory.mkdir(exist_ok=True)
        for source, target in zip(sources, objects, strict=True):
            run("ccache", *cc, *_FLAGS, *test.header("cflags"), "-MMD", "-c", "-o", target, source,
                cwd=CHECKOUT, env=settings)
        run(*cc, "-o", directory / "program", *objects, *test.header("libs"))
    return directory / "program"


def _judge(*command: str | Path, env: dict[str, str], timeout: int = _TIMEOUT) -> tap.Verdict:
    status, output = attempt("timeout", str(timeout), *command, cwd=CHECKOUT, env=env)
    return tap.judge(output, status)


def unit(test: Test) -> tap.Verdict:
    """Build and run a unit test."""
    need(*PACKAGES)
    program = _link(test, ["gcc-12", *_SANITIZE], "tests/guest/lib/tap.c")
    return _judge(program, env=_environment())


def script(test: Test) -> tap.Verdict:
    """Run a script from the top of the checkout, with fwpmu on the path."""
    need(*PACKAGES, "xz-utils")
    settings = _environment()
    command = programs.command(cache.BUILD / "host/fwpmu",
                               f"CC=ccache gcc-12 -g {' '.join(_SANITIZE)}")
    settings["PATH"] = f"{command.parent}:{os.environ['PATH']}"
    interpreter = "bash" if "bash" in test.path.read_text().partition("\n")[0] else "sh"
    if test.path.suffix == ".py":
        interpreter = "/usr/bin/python3"
        settings["PYTHONPATH"] = f"{CHECKOUT / 'tools'}:{CHECKOUT / 'tests/host'}"
    # Scripts that start guests may wait long for a slot, and each guest has its own timeout.
    return _judge(interpreter, test.path, env=settings, timeout=_TIMEOUT * 6)


def _seeds(test: Test) -> list[Path]:
    found = [path for root in (real_data(), CHECKOUT) if root
             for pattern in test.header("seeds") for path in sorted(root.glob(pattern))]
    return [programs.compile_tree(path) if path.suffix == ".dts" else path for path in found]


def fuzz(test: Test, seconds: int | None) -> tap.Verdict:
    """Fuzz for a time, or else for a fixed number of runs from a fixed seed."""
    need(*PACKAGES, *FUZZ_PACKAGES)
    program = _link(test, ["clang-14", "-fsanitize=fuzzer", *_SANITIZE])
    limit = [f"-max_total_time={seconds}"] if seconds else _SHORT_FUZZ
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(_seeds(test)):
            shutil.copyfile(seed, Path(corpus, f"seed-{number}"))
        status, output = attempt(program, *limit, "-timeout=60", "-verbosity=0",
                                 "-print_final_stats=1", f"-artifact_prefix={program.parent}/",
                                 corpus, cwd=CHECKOUT, env=_environment())
    return tap.single(status == 0, output, f"to repeat it, give {program} the input named above")
