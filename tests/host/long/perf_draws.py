#!/usr/bin/python3
# SPDX-License-Identifier: GPL-2.0
# arch: host
"""fwpmu report on logs of each real perf, with random options. See Documentation/lab.md."""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from lib.draw import CGROUPS, CPUS, WORKERS, Draw
from lib.tap import check, done_testing
from lib.totals import judge

from labkit import perfs
from labkit.cells import ARCHES

SEED = os.environ.get("SEED", "1")
DRAWS = int(os.environ.get("DRAWS", "300"))
GUESTS_OWN = "6.12"


def record(arch, draws, directory):
    """Leave each draw's log and errors in a directory named by its number."""
    for draw in draws:
        own = directory / "draws" / str(draw.number)
        own.mkdir(parents=True)
        (own / "work.sh").write_text("\n".join([*draw.work, ""]))
        (own / "perf.sh").write_text("\n".join([
            *draw.setup, f"PATH=/data/perf-{draw.series}:$PATH",
            # The read of a group fails while a child that has inherited it exits.
            f"{draw.command()} --no-inherit --control fd:5,6 "
            '-- taskset 1 /bin/sh /tests/lib/draws.sh work 3>log\n']))
    copies = [directory / "draws", *(perfs.directory(ARCHES[arch], series)
                                     for series in {draw.series for draw in draws} - {GUESTS_OWN})]
    done = subprocess.run(
        ["tools/lab", "run", "--arch", arch, "--smp", str(CPUS),
         "--timeout", str(120 + 10 * len(draws)),
         *(f"--copy={path}" for path in copies), f"--save=/data/draws:{directory}", "--",
         "fwpmu sim start --frozen >/dev/null &&",
         "PERF_CPUID=IBM,8561,704,T01,3.6,002f" if arch == "s390x" else "",
         f"/bin/sh /tests/lib/draws.sh {WORKERS}", *(f"./{name}" for name in CGROUPS)],
        stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode:
        last = [draw for draw in draws if done.stdout.split()[-1:] == [str(draw.number)]]
        sys.exit(f"Bail out! The {arch} guest failed, with SEED={SEED}, at {last}")


def refused(draw, own):
    """Judge one draw, and say whether the report refused it."""
    truth = {"perf": draw.series, "command": draw.command(), **draw.truth}
    (own / "truth.json").write_text(json.dumps(truth, ensure_ascii=False) + "\n")
    # perf 6.1 says this of --per-node on s390x, and goes on.
    if complaint := re.sub(r"Failed to read max nodes.*\n", "", (own / "errors").read_text()):
        check(repr(draw), complaint, "no complaint from perf")
        return False
    cause, faults = judge(own / "log", truth)
    check(repr(draw), faults, [])
    if cause:
        print(f"# refused: {cause}")
    return bool(cause)


def main(top):
    print(f"# SEED={SEED}")
    draws = [Draw(SEED, number) for number in range(DRAWS)]
    refusals = 0
    for arch in ARCHES:
        if here := [draw for draw in draws if draw.arch == arch]:
            record(arch, here, top / arch)
            refusals += sum(refused(draw, top / arch / str(draw.number)) for draw in here)
    check(f"at most 1 in 20 is refused: {refusals} of {DRAWS}", refusals * 20 <= DRAWS, True)


with tempfile.TemporaryDirectory() as scratch:
    main(Path(os.environ.get("KEEP") or scratch).absolute())
done_testing()
