# SPDX-License-Identifier: GPL-2.0
"""What a made-up machine did, its true figures, and its log in each format."""

import datetime
import itertools
import math
import statistics
from typing import NamedTuple

from . import logs, lshwc

HERTZ = 5.2e9
POOLS = ("heap", "pagetable")
LEVELS = ("pool_used", "pool_limit", "pool_reclaimed")
# Each takes sums of counts, and their seconds.
FORMULAS = {
    "cycles": lambda sums, seconds: sums["cycles"] / seconds,
    "instructions": lambda sums, seconds: sums["instructions"] / seconds,
    "memory_read": lambda sums, seconds: sums["megabytes"] / seconds,
    "cpi": lambda sums, _: sums["cycles"] / sums["instructions"],
    "l1mp": lambda sums, _: 100 * (sums["l1i"] + sums["l1d"]) / sums["instructions"],
    **{level: lambda sums, _, level=level: sums[level] for level in LEVELS},
}


def total(counts):
    return {name: sum(one[name] for one in counts) for name in counts[0]}


class Row(NamedTuple):
    """The unit of damage: a line, or a measurement in lshwc's JSON and pairs."""

    read: int
    time: float  # seconds since the start
    place: object
    event: object
    data: object


class History:
    """Reads at `times`, the first at 0, and for each interval between them each place's counts."""

    def __init__(self, random, form, step, length):
        self.step = step
        self.places = random.randint(*form.places)
        self.dated = random.random() < 0.5
        # The start since the epoch, and the zone's hours before and from the time of a change.
        self.start, self.offsets, self.change = 0, (0, 0), 0
        # All three programs wake a little late, and perf's last interval ends with its command.
        late = random.choice([0.0005, 0.002, 0.01])
        self.seconds = [round(step + random.uniform(0.1, 1) * late, 9) for _ in range(length)]
        if form.ends_early and random.random() < 0.3:
            self.seconds[-1] = round(step * random.uniform(0.1, 0.9), 9)
        self.times = [0, *itertools.accumulate(self.seconds)]
        # Rises that never fall are also the running sums of lshwc 2.17 to 2.23.
        while True:
            self.counts = list(self._load(random, form))
            cycles = [total(counts)["cycles"] for counts in self.counts]
            if length == 1 or cycles != sorted(cycles):
                break

    def _load(self, random, form):
        spread = random.choice([0.01, 0.05, 0.2, 0.6])
        usual = [(random.uniform(0.05, 0.35), random.uniform(1, 4), random.uniform(0.01, 0.06))
                 for _ in range(self.places)]
        reclaimed = [random.randrange(10**8, 10**9) for _ in usual]

        def vary():
            return random.uniform(1 - spread, 1 + spread)

        for seconds in self.seconds:
            load, counts = vary(), []
            for place, (busy, cpi, misses) in enumerate(usual):
                asleep = form.sleeps and place and random.random() < spread / 2
                cycles = 0 if asleep else HERTZ * seconds * busy * load * vary()
                instructions = cycles / (cpi * vary())
                reclaimed[place] += random.randrange(10**6)
                counts.append({name: round(count) for name, count in {
                    "cycles": cycles, "instructions": instructions, "megabytes": cycles / 1e5,
                    "l1i": instructions * misses * vary() / 4, "l1d": instructions * misses,
                    "pool_used": 2**33 * busy * vary(), "pool_limit": 2**33 << place,
                    "pool_reclaimed": reclaimed[place]}.items()})
            yield counts

    def clock(self, time):
        """What the machine's clock shows at that time since the start."""
        hours = self.offsets[time >= self.change]
        return datetime.datetime.fromtimestamp(self.start + time,
                                               datetime.timezone(datetime.timedelta(hours=hours)))

    def figures(self, metric, seconds, place=None):
        """The figure of each interval that has one, and their statistics."""
        sums = [total(counts) if place is None else counts[place] for counts in self.counts]
        formula = FORMULAS[metric]
        each = [formula(*pair) for pair in zip(sums, seconds, strict=True)
                if pair[0]["instructions"] or metric not in ("cpi", "l1mp")]
        if not each:
            return [], {}
        return each, {
            "value": statistics.fmean(each, seconds) if metric in LEVELS
            else formula(total(sums), sum(seconds)),
            "median": statistics.median(each), "peak": max(each),
            "p95": sorted(each)[math.ceil(len(each) * 95 / 100) - 1]}


class Form:
    """A format. It makes `rows` of a history, and the `text` of any list of such rows."""

    places = (1, 4)
    metrics = ("cycles", "instructions", "cpi")
    arguments = ()
    names = ()  # of the places, in the report
    mark = r"\d{4}-\d\d-\d\d"  # once in each row
    rounding = 0  # of its times, in seconds
    ends_early = False
    sleeps = False  # a place may count nothing, and its running time is not the interval
    omits_sleepers = False
    timed = False  # each row gives the length of its interval

    def stamp(self, history, time):
        """That time since the start, as the log rounds it."""
        return (history.start + time) // self.rounding * self.rounding if self.rounding else time

    def lengths(self, history, metric):
        """Each list of the intervals' seconds that a reader may take from the log."""
        stamps = [self.stamp(history, time) for time in history.times]
        found = [history.seconds, [b - a for a, b in itertools.pairwise(stamps)]]
        if self.rounding == 1 or metric in LEVELS:
            found.append([history.step] * len(history.seconds))
        return found


class Lshwc(Form):
    program = "lshwc"
    metrics = (*Form.metrics, "l1mp")
    arguments = ("--machine", "z16")
    rounding = 1
    COUNTERS = {0: "cycles", 1: "instructions", 2: "l1i", 4: "l1d"}

    def __init__(self, form, options):
        self.form, self.options = form, options
        self.name = f"lshwc -f {form}" + f" -{options}" * bool(options)
        self.names = "0123" if "a" in options else ()

    def rows(self, history):
        totals = [dict.fromkeys(self.COUNTERS.values(), 0)] * history.places
        # The first read has what was counted while lshwc started.
        first = [{"cycles": 91000 + cpu, "instructions": 23000, "l1i": 310, "l1d": 470}
                 for cpu in range(history.places)]
        for read, rises in enumerate([first, *history.counts]):
            totals = [total(pair) for pair in zip(totals, rises, strict=True)]
            delta = "d" in self.options and read
            shown = rises if delta else totals
            cpus = list(enumerate(shown)) if "a" in self.options else []
            for cpu, counts in [*cpus, (None, total(shown))]:
                label = cpu if cpu is not None else "delta" if delta else "total"
                yield Row(read, history.times[read], cpu, None,
                          (label, {n: counts[name] for n, name in self.COUNTERS.items()}))

    def text(self, history, rows):
        return lshwc.render([(history.clock(row.time), *row.data) for row in rows], self.options,
                            self.form, self.COUNTERS)


class Perf(Form):
    """The subclasses give each interval's lines, as place, event, count, run time and the rest."""

    program = "perf"
    mark = r"(?m)^(?:\{| *\d+\.)"
    ends_early = True
    EVENTS = {"cycles": "cycles", "instructions": "instructions"}

    def __init__(self, form):
        self.form = form
        self.name = f"perf stat {'-j' if form == 'json' else '-x,'} {self.options}"

    def rows(self, history):
        for read, seconds in enumerate(history.seconds, 1):
            before = history.counts[read - 2] if read > 1 else None
            for place, event, *data in self.lines(history.counts[read - 1], seconds, before):
                yield Row(read, history.times[read], place, event, data)

    def text(self, history, rows):
        return f"# started on {history.clock(0).ctime()}\n\n" * history.dated + "".join(
            logs.perf_line(self.form, row.time, row.event, *row.data[:2], **row.data[2])
            for row in rows)


class Whole(Perf):
    options = "-a"
    metrics, arguments = Lshwc.metrics, Lshwc.arguments
    EVENTS = {"CPU_CYCLES": "cycles", "INSTRUCTIONS": "instructions", "L1I_DIR_WRITES": "l1i",
              "L1D_DIR_WRITES": "l1d"}

    def lines(self, counts, seconds, _):
        for event, name in self.EVENTS.items():
            yield None, event, total(counts)[name], seconds * len(counts), {}


class Cpus(Whole):
    options, names, timed = "-A", "0123", True

    def lines(self, counts, seconds, _):
        for (event, name), cpu in itertools.product(self.EVENTS.items(), range(len(counts))):
            yield cpu, event, counts[cpu][name], seconds, {"place": {"cpu": str(cpu)}}


class Cores(Perf):
    options, timed = "--per-core", True
    names = [f"S0-D0-C{core}" for core in range(4)]

    def lines(self, counts, seconds, _):
        for core, (event, name) in itertools.product(range(len(counts)), self.EVENTS.items()):
            yield core, event, counts[core][name], 2 * seconds, {
                "place": {"core": self.names[core], "aggregate-number": 2}}


class Cgroups(Perf):
    options, sleeps = "--for-each-cgroup", True
    names = ("shop", "system.slice/cron.service", "batch", "batch2")

    def lines(self, counts, *_):
        for cgroup, one in zip(self.names, counts, strict=False):
            for event, name in self.EVENTS.items():
                yield cgroup, event, one[name] or None, one["cycles"] / HERTZ, {"cgroup": cgroup}


class Threads(Perf):
    options, sleeps, omits_sleepers = "-a --per-thread", True, True
    names = ("java-4100", "kworker/1:2-events-77", "7za-912", "Web Content-5230")

    def lines(self, counts, *_):
        for event, name in self.EVENTS.items():
            for thread, one in sorted(zip(self.names, counts, strict=False),
                                      key=lambda pair, name=name: -pair[1][name]):
                if one[name]:
                    yield thread, event, one[name], one["cycles"] / HERTZ, {
                        "place": {"thread": thread}}


class PhysicalCores(Perf):
    options, names, timed = "of hv_24x7's cores", "0123", True
    EVENTS = {"HPM_PCYC": "cycles", "HPM_INST": "instructions"}

    def lines(self, counts, seconds, _):
        for core, (event, name) in itertools.product(range(len(counts)), self.EVENTS.items()):
            yield core, f"hv_24x7/{event},domain=2,core={core}/", counts[core][name], seconds, {}


class Partitions(PhysicalCores):
    options, names, places = "of hv_24x7's partitions", "12", (1, 2)

    def lines(self, counts, seconds, _):
        for lpar, one in enumerate(counts, 1):
            for event, name in self.EVENTS.items():
                away = [one[name] // share for share in (5, 20, 50)]
                for domain, count in enumerate([one[name] - sum(away), *away], 3):
                    yield (lpar, f"hv_24x7/{event},domain={domain},core=0,lpar={lpar}/", count,
                           seconds, {})


class Pools(Perf):
    options, names, places, timed = "of kvm-hv", POOLS, (1, 2), True
    metrics = LEVELS
    ENDINGS = {"pool_used": "", "pool_limit": "_max", "pool_reclaimed": "_reclaim"}

    def lines(self, counts, seconds, _):
        for pool, level in itertools.product(range(len(counts)), self.metrics):
            yield (pool, f"kvm-hv/host_{POOLS[pool]}{self.ENDINGS[level]}/", counts[pool][level],
                   seconds, {"unit": "Bytes"})


class InTreePools(Pools):
    """That driver loses each fall, so these are the levels that never fall."""

    options, metrics = "of the in-tree kvm-hv", ("pool_limit", "pool_reclaimed")

    def lines(self, counts, seconds, before):
        rises = [{level: one[level] - (before[pool][level] if before else 0) for level in LEVELS}
                 for pool, one in enumerate(counts)]
        for *line, _ in super().lines(rises, seconds, None):
            yield *line, {}


class Watch(Form):
    program = "watch"
    rounding, timed = 0.001, True
    UNITS = {"memory_read": "MB/s", "cycles": "1/s", "instructions": "1/s",
             "cpi": "cycles/instruction", "pool_used": "bytes", "pool_limit": "bytes"}
    CHIPS = ("hv_24x7", "chip", "0123", ["memory_read"])
    LPARS = ("hv_24x7", "lpar", "1234", Form.metrics)
    KVM = ("kvm-hv", "pool", POOLS, ["pool_used", "pool_limit"])

    def __init__(self, form, *tables):
        self.form, self.tables = form, tables
        self.name = f"watch --{form} of {', '.join(table[1] + 's' for table in tables)}"
        self.metrics = [metric for table in tables for metric in table[3]]
        self.names = tables[0][2] if len(tables) == 1 else ()
        self.places = (1, min(len(table[2]) for table in tables))

    def rows(self, history):
        for read, seconds in enumerate(history.seconds, 1):
            readings = [(pmu, scope, name, metric, float(f"{FORMULAS[metric](one, seconds):.12g}"),
                         self.UNITS[metric], seconds, None)
                        for pmu, scope, names, metrics in self.tables
                        for name, one in zip(names, history.counts[read - 1], strict=False)
                        for metric in metrics]
            if self.form == "json":
                yield Row(read, history.times[read], None, None, readings)
            else:
                yield from (Row(read, history.times[read], one[1:3], one[3], [one])
                            for one in readings)

    def text(self, history, rows):
        return logs.WATCH_HEADER * (self.form == "csv") + "".join(
            logs.watch_lines(self.form, history.clock(row.time), row.data) for row in rows)


FORMS = [
    *(Lshwc("csv", options) for options in ("", "a", "d", "ad", "s", "adsq")),
    *(Lshwc(*pair) for pair in (("json", "a"), ("json", "d"), ("jsonl", ""), ("json-seq", "ad"),
                                ("pairs", ""), ("pairs", "ad"))),
    *(kind(form) for kind in (Whole, Cpus, Cores, Cgroups, Threads, PhysicalCores, Pools)
      for form in ("csv", "json")),
    Partitions("csv"), InTreePools("csv"),
    Watch("csv", Watch.CHIPS), Watch("csv", Watch.LPARS),
    *(Watch(form, Watch.CHIPS, Watch.KVM, Watch.LPARS) for form in ("csv", "json")),
]
