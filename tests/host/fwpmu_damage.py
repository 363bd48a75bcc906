#!/usr/bin/python3
# SPDX-License-Identifier: GPL-2.0
"""fwpmu report, on random logs of each format: good ones, and ones with damaged rows or clocks.

A good log gives its exact figures and no note of damage, also across daylight saving time.
A damaged one is refused, or has its figures within those of the true intervals, or has a note
that names a line near the damage.

SEED (1) and ROUNDS (1) choose the cases; a round has each damage once for each format.
CASE runs just that one, and shows its report. The logs that fail are kept in build/damage/.
"""

import collections
import datetime
import itertools
import json
import os
import re
import statistics
from pathlib import Path
from random import Random

from lib import logs
from lib.history import FORMS, History
from lib.tap import check, done_testing

SEED = os.environ.get("SEED", "1")
ROUNDS = int(os.environ.get("ROUNDS", "1"))
KEPT = Path("build/damage")
STEPS = (1, 1, 2, 5, 10, 30, 60, 60, 300, 600, 900, 1800, 3600)
TOLERANCE = 1e-5
# A change is on the first Sunday from a day: hours from UTC before and after it, month, day, and
# the hour that the clock would have shown.
CHANGES = {
    "Berlin": ((1, 2, 3, 25, 2), (2, 1, 10, 25, 3)),
    "London": ((0, 1, 3, 25, 1), (1, 0, 10, 25, 2)),
    "Helsinki": ((2, 3, 3, 25, 3), (3, 2, 10, 25, 4)),
    "New York": ((-5, -4, 3, 8, 2), (-4, -5, 11, 1, 2)),
    "Sydney": ((10, 11, 10, 1, 2), (11, 10, 4, 1, 3)),
}


def epoch(year, month, day, hour, offset):
    zone = datetime.timezone(datetime.timedelta(hours=offset))
    return datetime.datetime(year, month, day, hour, tzinfo=zone).timestamp()


class Case:
    """A history and its log. The methods in KINDS change them, and say how."""

    def __init__(self, number):
        self.number = number
        self.random = random = Random(f"{SEED} {number}")
        self.form = FORMS[number % len(FORMS)]
        self.kind = KINDS[number // len(FORMS) % len(KINDS)]
        self.sound = self.kind in SOUND
        if self.kind is Case.drop_an_hour:
            step = random.choice([300, 600, 900, 1800, 3600])
            length = 3600 // step + random.randint(4, 12)
        else:
            step = random.choice(STEPS)
            length = random.choice([random.randint(1 if self.kind is Case.good else 4, 8)] * 4 +
                                   [random.randint(9, 30)] * 5 + [random.randint(31, 150)])
        self.history = history = History(random, self.form, step, length)
        offset = random.choice([-8, -5, 0, 1, 2, 5.5, 10])
        history.offsets = (offset, offset)
        # Late in a second, lshwc's rounding soon makes a step one second longer.
        history.start = (epoch(2026, random.randint(1, 12), random.randint(1, 28),
                               random.randrange(24), offset) + random.randrange(3600)
                         + random.choice([random.random(), random.random(), 0.99]))
        self.rows = list(self.form.rows(history))
        self.reads = [at for at, row in enumerate(self.rows)
                      if not at or row.read != self.rows[at - 1].read] + [len(self.rows)]
        self.width = max(b - a for a, b in itertools.pairwise(self.reads))
        self.sites = []  # the rows of the damaged log at which the damage is
        self.shift = 0  # of the clock, in seconds
        self.cut = None  # what is left of the text
        self.what = f"{length} intervals of {step} s; {self.kind(self)}"
        self.text = self.form.text(history, self.rows)[self.cut or slice(None)]

    def good(self):
        return "no damage"

    def _daylight(self, direction):
        history, random = self.history, self.random
        zone = random.choice(list(CHANGES))
        before, after, month, day, hour = CHANGES[zone][direction]
        year = random.randint(2021, 2030)
        day += 6 - datetime.date(year, month, day).weekday()
        history.offsets = (before, after)
        history.change = random.uniform(0.01, 0.99) * history.times[-1]
        history.start = epoch(year, month, day, hour, before) - history.change
        return f"{zone} changes its clock on {year}-{month:02}-{day:02}"

    def summer_begins(self):
        return self._daylight(0)

    def summer_ends(self):
        return self._daylight(1)

    def _some_row(self):
        """Any row, with a liking for the first and last reads, which have one neighbour."""
        last = len(self.rows) - 1
        near = self.random.randrange(self.width)
        return self.random.choice([near, last - near, *self.random.choices(range(last + 1), k=4)])

    def _some_reads(self, most):
        """Where some reads in a row begin and end. At least three are not among them."""
        count = self.random.randint(1, min(most, len(self.reads) - 4))
        first = self.random.randrange(len(self.reads) - count)
        return self.reads[first], self.reads[first + count]

    def _drop(self, dropped):
        dropped = sorted(set(dropped))
        self.sites = [at - earlier for earlier, at in enumerate(dropped)]
        self.rows = [row for at, row in enumerate(self.rows) if at not in dropped]
        return f"{len(dropped)} rows dropped"

    def drop_a_row(self):
        return self._drop([self._some_row()])

    def drop_rows(self):
        count = self.random.randint(2, max(2, min(6, len(self.rows) // 4)))
        first = min(self._some_row(), len(self.rows) - count)
        return self._drop(self.random.choice([range(first, first + count),
                                              [self._some_row() for _ in range(count)]]))

    def drop_reads(self):
        return self._drop(range(*self._some_reads(self.random.choice([1, 3, 20]))))

    def drop_an_hour(self):
        """At night, in a month in which clocks change, but on any day."""
        history, random = self.history, self.random
        count = 3600 // history.step
        first = random.randint(1, len(self.reads) - count - 2)
        night = epoch(2026, random.choice([3, 4, 9, 10, 11]), random.randint(1, 30),
                      random.randint(1, 3), history.offsets[0])
        history.start = night - self.rows[self.reads[first]].time + random.uniform(0, history.step)
        return self._drop(range(self.reads[first], self.reads[first + count]))

    def _repeat(self, first, end):
        to = self.random.choice([end, end, self.random.randint(end, len(self.rows))])
        self.rows[to:to] = self.rows[first:end]
        self.sites = [to, to + end - first]
        return f"{end - first} rows repeated, {to - end} rows later"

    def repeat_a_row(self):
        at = self._some_row()
        return self._repeat(at, at + 1)

    def repeat_reads(self):
        return self._repeat(*self._some_reads(3))

    def _swap(self, edges, a, b):
        (a, a_end), (b, b_end) = (edges[at:at + 2] for at in sorted((a, b)))
        rows = self.rows
        self.rows = rows[:a] + rows[b:b_end] + rows[a_end:b] + rows[a:a_end] + rows[b_end:]
        self.sites = [a, b]
        return f"{a_end - a} rows swapped with those {b - a} rows later"

    def _swap_among(self, edges):
        count = len(edges) - 1
        near = self.random.randrange(count - 1)
        return self._swap(edges, *self.random.choice([(near, near + 1),
                                                      self.random.sample(range(count), 2)]))

    def swap_rows(self):
        return self._swap_among(range(len(self.rows) + 1))

    def swap_reads(self):
        return self._swap_among(self.reads)

    # Cuts leave three whole reads: fewer do not show what a read holds, or how long it takes.
    def cut_at_a_row(self):
        end = self.random.randrange(self.reads[3], len(self.rows))
        text = self.form.text(self.history, self.rows)
        last, at = self._marks(text)[end - 1:end + 1]
        # lshwc's jsonl has all its rows in one line.
        self.cut, self.sites = slice(text.rfind("\n", last, at) + 1 or at), [end]
        return "cut off after a row"

    def cut_in_a_row(self):
        end = self.random.randrange(self.reads[3], len(self.rows))
        text = self.form.text(self.history, self.rows)
        first, after = [*self._marks(text), len(text)][end:end + 2]
        # In CSV, a cut near the end of a line leaves a row with all its columns.
        at = self.random.choice([self.random.randrange(first, after),
                                 after - self.random.randint(1, 6)])
        self.cut, self.sites = slice(at), [end]
        return f"cut off after {at} bytes"

    def cut_the_head(self):
        first = self.random.randint(1, self.reads[-4])
        self.sites = [0]
        if self.random.random() < 0.7:
            self.rows, self.cut = self.rows[first:], slice(None)
            return f"the first {first} rows cut, but no header"
        at = self._marks(self.form.text(self.history, self.rows))[first]
        self.cut = slice(at - self.random.choice([0, self.random.randrange(min(at, 40))]), None)
        return f"the first {self.cut.start} bytes cut"

    def _step(self, sign):
        random, step = self.random, self.history.step
        while True:
            at = random.choice([self._some_row(), *random.choices(self.reads[1:-1], k=4)])
            seconds = sign * random.choice([
                random.randint(1, 10), random.randint(10, 600), 3600, random.randint(600, 30000),
                step, round(step * random.uniform(0.06, 0.95), 3)])
            if self.form.program != "perf" or self.rows[at].time + seconds > 0:
                break
        self.rows[at:] = [row._replace(time=row.time + seconds) for row in self.rows[at:]]
        self.sites, self.shift = [at], seconds
        return f"the clock steps by {seconds:+} s"

    def step_forward(self):
        return self._step(1)

    def step_back(self):
        return self._step(-1)

    def _marks(self, text):
        return [match.start() for match in re.finditer(self.form.mark, text)]

    def near(self):
        """The ranges of lines that are within two reads of the damage."""
        marks, reach = self._marks(self.text), 2 * self.width + 1

        def line(row):
            return 1 if row <= 0 else 1 + self.text.count(
                "\n", 0, marks[row] if row < len(marks) else None)

        return sorted({(line(site - reach), line(site + reach)) for site in self.sites})

    def is_another_good_log(self):
        """Whether some other history has just this log, so that no reader can see the damage."""
        form = self.form
        if self.cut or self.kind in (Case.repeat_a_row, Case.repeat_reads, Case.swap_rows,
                                     Case.swap_reads):
            return False
        reads = [(stamp, [(row.place, row.event) for row in rows]) for stamp, rows in
                 itertools.groupby(self.rows, lambda row: form.stamp(self.history, row.time))]
        events = {row.event for row in self.rows}
        for _, keys in reads:
            # A thread without any row slept; a place that no read has never existed.
            whole = (itertools.product({place for place, _ in keys}, events)
                     if form.omits_sleepers else reads[0][1])
            if collections.Counter(keys) != collections.Counter(set(whole)):
                return False
        stamps = [0] * (form.program == "perf") + [stamp for stamp, _ in reads]
        steps = [b - a for a, b in itertools.pairwise(stamps)]
        if any(step <= 0 for step in steps):
            return False
        # Of two steps that differ, either may be the usual one.
        if len(steps) < 3 and not form.timed:
            return True
        # A busy machine wakes the program some percent late, and times are rounded. perf's last
        # interval may be of any shorter length, unless the run times say that it was not.
        usual = statistics.median_high(steps)
        slight = 0 < abs(self.shift) <= 0.05 * usual
        if form.ends_early and (slight or not form.timed) and steps[-1] < usual:
            steps.pop()
        return any(all(abs(step - middle) <= 0.05 * middle + form.rounding for step in steps)
                   for middle in (statistics.median_low(steps), statistics.median_high(steps)))

    def _claims(self, report):
        """Each figure of the report, as metric, statistic, place and value."""
        for metric in self.form.metrics:
            sections = [one for one in report["sections"] if metric in one["figures"]]
            yield metric, "value", None, report["summary"].get(metric)
            if metric in (hour := (report["busiest_hour"] or {}).get("figures", {})):
                yield metric, "busiest hour", None, hour[metric]
            for section in sections:
                for statistic in ("value", "median", "p95", "peak"):
                    yield metric, statistic, None, section["figures"][metric].get(statistic)
                for place, name in enumerate(self.form.names[:self.history.places]):
                    if metric in section.get("places", {}).get(name, {}):
                        yield metric, "value", place, section["places"][name][metric]

    def wrong_figures(self, report):
        truths = {}
        for metric, statistic, place, value in self._claims(report):
            if (metric, place) not in truths:
                truths[metric, place] = [self.history.figures(metric, seconds, place)
                                         for seconds in self.form.lengths(self.history, metric)]
            # Nothing says whether a thread slept or did not exist, so its mean has no set span.
            known = self.sound and (place is None or not self.form.omits_sleepers)
            true = [figure for each, exact in truths[metric, place] for figure in
                    ([exact[statistic]] if known and statistic in exact else each)]
            if value is None and (place is not None or statistic == "busiest hour"):
                continue
            low, high = min(true, default=0), max(true, default=0)
            if value is None or not low * (1 - TOLERANCE) <= value <= high * (1 + TOLERANCE):
                where = "" if place is None else f" of {self.form.names[place]}"
                yield f"{metric}{where}: {statistic} is {value}, not {low:.7g} to {high:.7g}"

    def judge(self):
        """The outcome, and what is wrong if that is 'failed'."""
        report, failure = logs.report(self.text, *self.form.arguments)
        if "CASE" in os.environ:
            print(re.sub(r"(?m)^", "# ", failure or json.dumps(report, indent=1)))
        if failure:
            refused = logs.is_refusal(failure) and not self.sound
            return ("refused", []) if refused else ("failed", failure.splitlines()[:8])
        faults = list(dict.fromkeys(self.wrong_figures(report)))[:3]
        named = [int(line) for note in report["notes"] for line in re.findall(r"line (\d+)", note)]
        notes = [f"note: {note}" for note in report["notes"]]
        if self.sound:
            if abs(report["seconds"] - self.history.times[-1]) > 1:
                faults.append(f"{report['seconds']} seconds, not {self.history.times[-1]:.3f}")
            # A thread that slept looks like one whose rows were dropped.
            quiet = self.kind is Case.good and not self.form.omits_sleepers
            if report["gap_count"] or (named and quiet):
                faults.append(f"damage is reported, with {report['gap_count']} gaps")
            return ("failed", faults + notes) if faults else ("right", [])
        if not faults:
            return "right", []
        near = self.near()
        if any(first <= line <= last for line in named for first, last in near):
            return "noted", []
        if self.is_another_good_log():
            return "undetectable", []
        return "failed", [*faults, f"and no note names a line in {near}", *notes]

    def keep(self):
        path = KEPT / f"{SEED}-{self.number}.log"
        KEPT.mkdir(parents=True, exist_ok=True)
        path.write_text(self.text)
        return (f"SEED={SEED} CASE={self.number}: {self.form.name}; {self.what}\n"
                f"#   {' '.join(['fwpmu report', *self.form.arguments, str(path)])}")


SOUND = (Case.good, Case.summer_begins, Case.summer_ends)
CUTS = (Case.cut_at_a_row, Case.cut_in_a_row)
KINDS = (*SOUND, *CUTS, Case.cut_the_head, Case.drop_a_row, Case.drop_rows, Case.drop_reads,
         Case.drop_an_hour, Case.repeat_a_row, Case.repeat_reads, Case.swap_rows, Case.swap_reads,
         Case.step_forward, Case.step_back)


def one_case(number):
    case = Case(number)
    outcome, faults = case.judge()
    print(f"# {case.keep()}\n# {outcome}")
    check(f"case {number}", faults, [])


def all_cases():
    outcomes = []
    for index, form in enumerate(FORMS):
        failed = []
        for number in range(index, ROUNDS * len(KINDS) * len(FORMS), len(FORMS)):
            case = Case(number)
            outcome, faults = case.judge()
            outcomes.append((form.program, case.kind, outcome))
            if faults:
                failed.append(number)
                print("\n#   ".join([f"# {case.keep()}", *faults]))
        check(f"{form.name}: no case fails", failed, [])

    def at_most(name, limit, outcome, among):
        share = statistics.fmean(got == outcome for *_, got in among)
        check(name, share if share > limit else limit, limit)

    damaged = [one for one in outcomes if one[1] not in SOUND]
    for program in sorted({form.program for form in FORMS}):
        at_most(f"a third of {program}'s damaged logs are read", 2 / 3, "refused",
                [one for one in damaged if one[0] == program])
    at_most("and most that are only cut off", 0.2, "refused",
            [one for one in damaged if one[1] in CUTS])
    at_most("little damage is undetectable", 0.05, "undetectable", damaged)
    print(f"# {dict(collections.Counter(outcome for *_, outcome in outcomes))}")


if "CASE" in os.environ:
    one_case(int(os.environ["CASE"]))
else:
    all_cases()
done_testing()
