# SPDX-License-Identifier: GPL-2.0
"""Logs of fwpmu watch with a reading each minute, from a function of the minute."""

import datetime
import json
import subprocess

from lib import logs

START = datetime.datetime(2026, 6, 10, 10, tzinfo=datetime.UTC)
TIMES = "entitled_capped_uncapped_donated_idle_timebase_by_partition_"
WAITS = "partition_hypervisor_queuing_times_time_waiting_for_"


def log(minutes, readings, form="csv", step=60):
    """readings(minute) gives rows of (pmu, scope, id, metric, value, unit); None is a gap."""
    return logs.WATCH_HEADER * (form == "csv") + "".join(
        logs.watch_lines(form, START + datetime.timedelta(seconds=step * (minute + 1)),
                         [(*row, *((None, "outage") if row[4] is None else (step, None)))
                          for row in readings(minute)])
        for minute in (range(minutes) if isinstance(minutes, int) else minutes))


def link(chip, number, percent):
    return [("hv_24x7", "chip", str(chip), f"PM_XLINK{number}_OUT_{half}_{what}", value, "1/s")
            for half in ("ODD", "EVEN")
            for what, value in (("TOTAL_UTIL", 5000 * percent), ("AVLBL_CYCLES", 500000))]


def pool(name, used, limit):
    return [("kvm-hv", "pool", name, "pool_used", used, "bytes"),
            ("kvm-hv", "pool", name, "pool_limit", limit, "bytes")]


def work(place, cycles, cpi, scope="lpar"):
    return [("hv_24x7", scope, str(place), "cycles", cycles, "1/s"),
            ("hv_24x7", scope, str(place), "instructions", cycles and cycles / cpi, "1/s")]


def waits(place, cores, for_entitlement, for_core):
    """The waits are in ms a second."""
    return [("hv_gpci", "lpar", str(place), event, value * 512e6, "1/s") for event, value in (
        (TIMES + "consumed_capped_cycles", cores), (TIMES + "consumed_uncapped_cycles", 0),
        (TIMES + "entitled_cycles", cores), (WAITS + "entitlement", for_entitlement / 1000),
        (WAITS + "phys_processor", for_core / 1000))]


def run(text, *arguments):
    """The status, output and errors of fwpmu report."""
    done = subprocess.run(["fwpmu", "report", *map(str, arguments)], input=text, text=True,
                          capture_output=True, check=False, timeout=120)
    return done.returncode, done.stdout, done.stderr


def report(text, *arguments):
    """As JSON, with six digits. The text is standard input, and the last log."""
    status, output, errors = run(text, "--json", *arguments, "-")
    assert (status, errors) == (0, ""), errors
    return json.loads(output, parse_float=lambda number: float(f"{float(number):.6g}"))
