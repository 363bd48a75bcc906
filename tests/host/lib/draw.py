# SPDX-License-Identifier: GPL-2.0
"""A random `perf stat`, what is added to the frozen machine under it, and so the true totals."""

import random
import shlex
from dataclasses import dataclass, field

from lib.totals import SOFTWARE, Z_NAMES

CPUS = 4
WORKERS = 6
# The worker that stands for perf's own command, on CPU 0
COMMAND = WORKERS + -WORKERS % CPUS

_FORMS = ["-x,", "-x,", "-x;", "-x:", "-x|", "-x\t", "-x ", "-j", "-j", "-j"]
CGROUPS = ["/", "web", "web/api", "web/api/v2", "web2", "system.slice/db-1.service", "42"]
_THREADS = ["java", "java", "7zip", "1234", "Web Content", "kworker/u8:1", "db2sysc 0", "CPU0",
            "CPU 0/KVM", "S0-D0-C1", "pool-1-thread-2", "GC Thread#0", "(sd-pam)", "März", "a,b;c"]
_NAMES = ["mine", "my_count", "l1.miss", "run-2", "Z9"]
_GENERIC = {0: ["cycles", "cpu-cycles"], 1: ["instructions"]}
_HARMLESS = ["D", "P", "p", "S"]
# By perf's series, its metrics and their counters.  The newest has this one on any architecture.
_Z_METRICS = {"6.1": {"transaction": (140, 141, 243, 244, 245)},
              "6.12": {"cpi": (0, 1), "l1mp": (1, 2, 4), "prbstate": (1, 33)},
              "7": {"insn_per_cycle": (0, 1)}}
_READS, _WRITES = ([f"PM_MCS{unit}_128B_{way}_DISP_PORT{port}" for unit in ("01", "23")
                    for port in ("01", "23")] for way in ("RD", "WR"))
# An event, and the report's column for it
_24X7 = {"PM_PB_CYC,chip=0": "PM_PB_CYC", "PM_PB_CYC,chip=1": "PM_PB_CYC",
         f"{_READS[0]},chip=1": _READS[0], "HPM_PCYC,domain=2,core=0": "HPM_PCYC",
         "HPM_PCYC,domain=2,core=5": "HPM_PCYC",
         **{f"HPM_INST,domain=3,core={core},lpar={lpar}": "HPM_INST,domain=3"
            for core, lpar in ((0, 2), (1, 2), (0, 3))}}
_IMC = {_READS[0]: "mcs01", _WRITES[3]: "mcs23", "PM_PB_COMMANDS": "powerbus0"}
_IMC_SCALE = 256


@dataclass
class Event:
    """What perf is told, the counter that it gets, and what the log lets one know of it."""

    text: str
    counter: object
    pmu: str
    column: str
    modifiers: str = ""
    cgroups: list = field(default_factory=lambda: ["/"])


def _within(cgroup, outer):
    return outer == "/" or f"{cgroup}/".startswith(f"{outer}/")


class Draw:
    """It depends on the seed and its number alone."""

    def __init__(self, seed, number):
        self.number = number
        self._random = random.Random(f"{seed} {number}")
        self.series = list(_Z_METRICS)[number % len(_Z_METRICS)]
        self.words, self.setup, self.work = [self._pick(_FORMS)], [], []
        self.truth = {"options": [], "scope": None, "totals": {}, "figures": {}}
        self._events = []
        # Only an architecture's own perf has its metrics.  A mirror may have 7 for x86 alone.
        self._native = self.series != "7"
        family = self._pick([self._z] * 12 + [self._24x7, self._24x7, self._imc, self._kvm_hv])
        self.arch = "x86_64" if not self._native else "s390x" if family == self._z else "ppc64le"
        family()
        # perf 6.12 spoils its heap in a second run over all threads.
        if self._chance(0.15) and not {"-a", "--per-thread"} <= set(self.words):
            self.words += ["-r", self._pick("23")]
        if self._chance(0.15):
            self.words += ["--summary", *["--no-csv-summary"] * self._chance(0.3)]
        self.words += self._pick([["-o", "log"], ["--log-fd", "3"]])

    def _pick(self, choices):
        return self._random.choice(choices)

    def _some(self, choices, most):
        return self._random.sample(list(choices), self._random.randint(1, min(most, len(choices))))

    def _chance(self, share):
        return self._random.random() < share

    def _count(self):
        return self._random.randrange(1, 10 ** self._pick([2, 6, 9, 12]))

    def _intervals(self):
        """For each interval, a list to fill with its commands."""
        for _ in range(self._random.randint(1, 3)):
            commands = []
            yield commands
            self.work.append("interval " + shlex.quote("\n".join(commands)))

    def _aggregate(self, wide_share=0.45):
        wide = ["socket", "die", "node", *["cache", "cluster"] * (self.series != "6.1")]
        self.words += ([f"--per-{self._pick(wide)}"] if self._chance(wide_share) else
                       self._pick(["", "", "", "-A", "-A", "--no-merge", "--per-core"]).split())

    def _ask(self, events, modifiers):
        """One -e: a group with these modifiers, or with None single events."""
        self._events += events
        text = ",".join(event.text for event in events)
        self.words += ["-e", text if modifiers is None else f"{{{text}}}{modifiers}"]

    def _rename(self, event):
        """Give it a name of its own, beside which perf shows no modifier."""
        used = [other.column for other in self._events]
        event.column = self._pick(_NAMES) + str(len(used)) + self._pick("abcdefghij")
        head, _, modifiers = event.text.rpartition("/")
        event.text = f"{head},name={event.column}/{modifiers}"
        event.pmu, event.modifiers = "other", ""

    def _z_event(self, number, *, alone, user):
        """`user` is who leaves the kernel out, if that is settled: the "event" or its "group"."""
        name = Z_NAMES[number]
        spellings = [f"cpum_cf/{name}/", f"cpum_cf/event={number}/", f"cpum_cf/event={number:#x}/",
                     name.lower() if number == 0 else f"cpum_cf/{name.lower()}/"]
        generic = _GENERIC.get(number, []) * 3 + [f"r{number:x}"] * (not user)
        text = self._pick(spellings + generic)
        event = Event(text, number, "cpum_cf" if "/" in text else "cpu", name)
        if user == "event" or (not user and self._chance(0.3)):
            levels = ["u", "u", "u", "uk", "ukh"] if number < 2 and text[0] != "r" else []
            chosen = "u" if user else self._pick([*levels, "H", "G", "GH", "I", "", "", ""])
            event.modifiers = "" if chosen in ("ukh", "GH") else chosen
            event.counter += 32 * (chosen == "u")
            chosen += self._pick(_HARMLESS[not alone:]) if not chosen or self._chance(0.3) else ""
            event.text += chosen if text.endswith("/") else f":{chosen}"
        # perf leaves a group's modifier out of the log.
        event.counter += 32 * (user == "group")
        if "/" in text and self._chance(0.15):
            self._rename(event)
        return event

    def _z_events(self, each_own_cgroup):
        cgroups = []
        for _ in range(self._random.randint(1, 3)):
            grouped = self._chance(0.35)
            hidden = grouped and not each_own_cgroup and not self._events and self._chance(0.15)
            user = "group" if hidden else "event" if self._chance(0.1) else None
            numbers = [0, 1] if user or self._chance(0.4) else self._some(Z_NAMES, 3)
            events = [self._z_event(number, alone=not grouped, user=user) for number in numbers]
            shared = ":u" if hidden else self._pick(["", "", ":D", ":W"]) if grouped else None
            self._ask(events, shared)
            if each_own_cgroup:
                cgroup = self._pick(CGROUPS)
                for event in events:
                    event.cgroups = [cgroup]
                    cgroups.append(cgroup)
            if hidden:
                break
        if each_own_cgroup:
            self.words += ["-G", ",".join(cgroups)]
            return
        if self._chance(0.1):
            self.words += ["-e", "cycles:k"]
        if self._chance(0.15):
            self.words += ["-e", self._pick(SOFTWARE)]
        if self._chance(0.35):
            known = _Z_METRICS[self.series]
            metrics = self._some(known, 3)
            self.words += ["-M", ",".join(metrics), *self._pick(
                [[], [], ["--metric-no-group"], ["--metric-no-merge"]])]
            self._events += [Event("", number, "cpu" if number < 2 else "cpum_cf", Z_NAMES[number])
                             for metric in metrics for number in known[metric]]

    def _z_target(self, target):
        """Choose whom perf counts, and return those workers."""
        counted = range(WORKERS)
        if target == "command":
            return [COMMAND]
        if target == "tasks" or (target == "threads" and self._chance(0.5)):
            counted = self._some(counted, 4)
            self.words += [self._pick(["-p", "-t"]), ",".join(f"$PID{n}" for n in counted)]
        elif target != "threads" and self._chance(0.2):
            cpus = sorted(self._some(range(CPUS), 3))
            counted = [worker for worker in counted if worker % CPUS in cpus]
            self.words += ["-C", ",".join(map(str, cpus))]
        else:
            self.words.append("-a")
        if target == "threads":
            self.words.append("--per-thread")
        elif target == "cpus":
            self._aggregate()
        elif target != "tasks":
            # perf drops the sum of several CPUs if the cgroup missed one, so this must be refused.
            self._aggregate(wide_share=0.15)
        return counted

    def _z(self):
        target = self._pick(["cpus"] * 4 + ["threads"] * 3 + ["-G", "-G", "each", "each", "tasks",
                                                              "command"])
        self.truth["scope"] = {"threads": "thread", "-G": "cgroup", "each": "cgroup"}.get(target)
        counted = self._z_target(target)
        self._z_events(target == "-G")
        if target == "each":
            cgroups = self._some(CGROUPS, 4)
            self.words += ["--for-each-cgroup", ",".join(cgroups)]
            for event in self._events:
                event.cgroups = cgroups
        # Where it does not merge, some versions of perf add the PMU to a bare name from sysfs.
        doubtful = {"-A", "--no-merge"} & set(self.words) and any(
            not event.text or event.text.startswith("cpu_cycles") for event in self._events)
        if self._chance(0.5) or doubtful:
            self.truth["options"] = ["--machine", "z15"]
        if self.truth["options"] or any(event.pmu == "cpum_cf" for event in self._events):
            for event in self._events:
                event.pmu = event.pmu if event.pmu == "other" else "cpum_cf"
        for event in self._events:
            # On an unknown machine a number has no name.
            if event.pmu == "cpu" and event.text.startswith("r"):
                event.column = event.text.partition(":")[0]

        homes = {worker: self._pick(CGROUPS) for worker in range(WORKERS)}
        if self.truth["scope"] == "thread":
            self.setup += [_on(worker, f"be_called {shlex.quote(self._pick(_THREADS))}")
                           for worker in homes]
        if self.truth["scope"] == "cgroup":
            # Linux may start the clock of a CPU's cgroup events only when it first changes cgroups
            # there, and until then perf calls them not counted.
            self.setup += [_on(worker, "join lobby") for worker in range(CPUS)]
            self.work += [_on(worker, f"join {home}") for worker, home in homes.items()]
        if target == "command":
            homes[COMMAND] = "/"
        added, counters = [], sorted({event.counter for event in self._events})
        for commands in self._intervals():
            # One that perf counts is always busy, or it might write nothing.
            for worker in sorted({self._pick(counted), *self._some(homes, WORKERS)}):
                counts = {number: self._count() for number in counters}
                commands.append(_on(worker, f"count {worker % CPUS} " + " ".join(
                    f"{number} {count}" for number, count in counts.items())))
                added += [(number, homes[worker], count) for number, count in counts.items()
                          if worker in counted]
        self._add_up(added)

        totals = self.truth["totals"]
        for modifiers in ("", "u") if target != "-G" else ():
            cycles, instructions = (totals.get(f"cpum_cf/{Z_NAMES[n]}/{modifiers}") for n in (0, 1))
            if isinstance(cycles, int) and isinstance(instructions, int) and instructions:
                self.truth["figures"][f"cpi:{modifiers}".rstrip(":")] = cycles / instructions

    def _add_up(self, added):
        """From (counter, cgroup, count): a count is in a total once, if any event saw it."""
        columns = {}
        for event in self._events:
            columns.setdefault(f"{event.pmu}/{event.column}/{event.modifiers}", []).append(event)
        for key, events in columns.items():
            self.truth["totals"][key] = sum(
                count for counter, cgroup, count in added
                if any(event.counter == counter and _within(cgroup, outer)
                       for event in events for outer in event.cgroups))
            if len({event.counter for event in events if isinstance(event.counter, int)}) > 1:
                self.truth["totals"][key] = "two counters under one name, which must be refused"

    def _power(self, pmu, events, metric, needed, cpus, scale):
        """These PMUs count for no task, cgroup or privilege level."""
        self.words.append("-a")
        self._aggregate()
        for text, column in events:
            grouped = self._chance(0.3)
            event = Event(text + self._pick(["", "", "D"]), text, pmu, column)
            if self._chance(0.15):
                self._rename(event)
            self._ask([event], "" if grouped else None)
        if self._native and self._chance(0.5):
            self.words += ["-M", metric]
            self._events += [Event("", text, pmu, column) for text, column in needed]
        added = []
        for commands in self._intervals():
            counts = [(text, cpu, self._count() % 10 ** 9)
                      for text in dict.fromkeys(event.counter for event in self._events)
                      for cpu in cpus]
            commands.append(_play(f"add {text} {count} --cpu {cpu}" for text, cpu, count in counts))
            added += [(text, "/", count * scale) for text, _, count in counts]
        self._add_up(added)

    def _24x7(self):
        events = [(f"hv_24x7/{terms}/", _24X7[terms]) for terms in self._some(_24X7, 5)]
        self._power("hv_24x7", events, "Memory_RD_BW_Chip",
                    [(f"hv_24x7/{name},chip={chip}/", name) for name in _READS for chip in (0, 1)],
                    [0], 1)

    def _imc(self):
        events = [(f"nest_{_IMC[name]}_imc/{name}/", name) for name in self._some(_IMC, 3)]
        self._power("imc", events, "Memory-bandwidth-MCS",
                    [(f"nest_mcs{name[6:8]}_imc/{name}/", name) for name in _READS + _WRITES],
                    [0, CPUS - 1], _IMC_SCALE)

    def _kvm_hv(self):
        """A level has no total.  It stands still, so that its mean is known."""
        self.words.append("-a")
        self._aggregate()
        pmu = "'kvm-hv'" if self.series == "6.1" else "kvm-hv"
        levels = {"host_heap": self._count(), "host_heap_max": 10 ** 12 + self._count()}
        self.setup.append(_play(f"set kvm-hv/{name}/ {level}" for name, level in levels.items()))
        text = ",".join(f"{pmu}/{name}/" for name in levels)
        self.words += ["-e", self._pick([text, f"{{{text}}}"])]
        for _ in self._intervals():
            pass
        self.truth["figures"] = dict(zip(("pool_used", "pool_limit"), levels.values(), strict=True))

    def __repr__(self):
        return f"draw {self.number}, perf {self.series} on {self.arch}: {self.command()}"

    def command(self):
        """As a shell takes it, without the part that paces it."""
        return "perf stat -I 100 " + " ".join(
            word if word.startswith("$PID") else shlex.quote(word) for word in self.words)


def _on(worker, command):
    return command if worker == COMMAND else f"on {worker} {shlex.quote(command)}"


def _play(lines):
    return f"printf '0 %s\\n' {shlex.join(lines)} | fwpmu sim play -"
