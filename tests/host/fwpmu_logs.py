#!/usr/bin/python3
# SPDX-License-Identifier: GPL-2.0
"""fwpmu report, on logs that mislead a reader who takes each row at its word."""

import datetime
import itertools
import re

from lib import logs, lshwc
from lib.tap import check, done_testing

G = 10**9
MORNING = datetime.datetime(2026, 7, 21, 9, 30, tzinfo=datetime.UTC)


def gives(name, text, *arguments, or_refused=False, **wanted):
    report, failure = logs.report(text, *arguments)
    if report:
        figures = {**report["summary"], "gap_count": report["gap_count"]}
        got = {key: figures.get(key) and float(f"{figures[key]:.6g}") for key in wanted}
    else:
        got = wanted if or_refused and logs.is_refusal(failure) else failure
    check(name, got, wanted)


def refused(name, text, cause, *arguments):
    failure = logs.report(text, *arguments)[1]
    check(name, (logs.is_refusal(failure), cause if cause in (failure or "") else failure),
          (True, cause))


def noted(name, text, words, *arguments):
    notes = logs.report(text, *arguments)[0]["notes"]
    check(name, words if any(words in note for note in notes) else notes, words)


def sections(text, *arguments):
    return {(one["pmu"], one["scope"], one["modifiers"]): one
            for one in logs.report(text, *arguments)[0]["sections"]}


def line(event, rate, running=2, **rest):
    """A line of a two-second interval, for perf()."""
    return {"event": event, "count": rate and round(2 * rate), "running": running, **rest}


def pair(cycles, instructions, modifier="", **rest):
    return [line(f"cycles{modifier}", cycles, **rest),
            line(f"instructions{modifier}", instructions, **rest)]


def thread(name, cycles):
    return pair(cycles, cycles / 2, place={"thread": name})


def perf(intervals, form="csv"):
    return "".join(logs.perf_line(form, 2 * number, **one)
                   for number, lines in enumerate(intervals, 1) for one in lines)


def counters(reads, start=MORNING):
    """lshwc's CSV, from the seconds, label and cycles of each row. The CPI is 4."""
    return lshwc.render([(start + datetime.timedelta(seconds=seconds), label,
                          {0: cycles, 1: cycles // 4}) for seconds, label, cycles in reads],
                        numbers=(0, 1))


def steady(times, shown=None):
    """Totals at 3G cycles a second, read at these times, when the clock showed those."""
    return [(clock, "total", 3 * G * time)
            for time, clock in zip(times, shown or times, strict=True)]


def perf_stat():
    gives("one counter under two names",
          perf([[line("cycles", 5 * G), line("CPU_CYCLES", 5 * G), line("INSTRUCTIONS", 4 * G)]]
               * 5), "--machine", "z16", cycles=5e9, cpi=1.25)
    gives("cgroups add up",
          perf([pair(2 * G, G, cgroup="mail") + pair(5 * G, G, cgroup="shop")] * 5),
          cycles=7e9, cpi=3.5)
    awake, asleep = pair(3 * G, G), pair(None, None, running=0)
    gives("a task that sleeps counts nothing", perf([awake, asleep, asleep, asleep, awake]),
          cycles=1.2e9, gap_count=0)
    gives("the first copy of an event was multiplexed away",
          perf([[line("CPU_CYCLES", None, 0, percent=0), line("INSTRUCTIONS", G, 1, percent=50),
                 line("CPU_CYCLES", 3 * G, 1, percent=50)]] * 5), cpi=3)
    gives("pinned events after one that is not",
          perf([[line("cpu-clock", G), *pair(5 * G, 2 * G, ":D")]] * 5), cpi=2.5)
    gives("user-only counts before the whole ones",
          perf([pair(G, 2 * G, ":u") + pair(5 * G, 4 * G)] * 5), cycles=5e9, cpi=1.25)
    gives("a thread whose name begins with a digit",
          perf([thread("make-300", G) + thread("3proxy-301", 4 * G)] * 5), cycles=5e9)
    both = thread("java-300", 2 * G) + thread("gzip-301", 4 * G)
    gives("a thread that ends before the last interval", perf([both] * 4 + [both[:2]]),
          cycles=5.2e9)
    gives("the in-tree kvm-hv gives a level, and then its rises",
          perf([[line("kvm-hv/host_heap_max/", limit / 2), line("kvm-hv/host_heap/", used / 2)]
                for limit, used in [(6 * G, G), *[(0, 0)] * 4]]), pool_limit=6e9)
    core = {"core": "S0-D0-C0", "counters": 2}
    gives("--per-core in JSON that has 'counters'",
          perf([[line("CPU_CYCLES", 3 * G, place=core), line("INSTRUCTIONS", G, place=core)]] * 5,
               "json"), cpi=3)


def cgroups_and_threads():
    own = {"/": 1, "web": 2, "web/api": 4, "web/api/v2": 8, "web2": 16}
    whole = {name: sum(rate for inner, rate in own.items()
                       if name in ("/", inner) or inner.startswith(f"{name}/")) for name in own}
    wrong = []
    for chosen in (one for count in (1, 2, 3) for one in itertools.permutations(own, count)):
        rate = G * sum(rate for inner, rate in own.items() if any(
            name in ("/", inner) or inner.startswith(f"{name}/") for name in chosen))
        section = sections(perf([[line("cycles", whole[name] * G, cgroup=name) for name in chosen]]
                                * 2))["cpu", "cgroup", ""]
        cycles = section["figures"]["cycles"]
        if ((cycles["value"], cycles["peak"], section["totals"]["CPU_CYCLES"], section["places"])
                != (rate, rate, 4 * rate, {name: {"cycles": whole[name] * G} for name in chosen})):
            wrong.append(chosen)
    check("no cgroup counts twice, whichever are named in whichever order", wrong, [])
    gives("a cgroup that is spelled in two ways",
          perf([[line("cycles", G, cgroup="web"), line("cycles", G, cgroup="/web/")]] * 2),
          cycles=G)

    names = ["a,b;c|d", "12 34", "CPU0", "S0-D0-C1", "x:u", "5,00", "März", "-1"]
    rows = [(f"{name}-{n + 1}", 10**n) for n, name in enumerate(names)]
    for separator in ",;:| \t":
        text = "".join(separator.join(["2.000000000", name, str(2 * rate), "", "cycles", "9",
                                       "100.00", "", "\n"]) for name, rate in rows)
        check(f"threads of any name, with -x {separator!r}",
              sections(text)["cpu", "thread", ""]["places"],
              {name: {"cycles": rate} for name, rate in rows})
    busy, late = thread("db-7", 2 * G), thread("job-8", 4 * G)
    places = sections(perf([busy, busy + late, busy, busy]))["cpu", "thread", ""]["places"]
    check("a thread's rate is over the whole log", places["job-8"]["cycles"], G)
    gives("a place that the kernel does not number is no thread",
          perf([[line("cycles", 25, place={"die": "S0-D-1", "counters": 4})]] * 2), cycles=25)
    gives("nor is a metric's name", perf([pair(2 * G, G)] * 2).replace(",,\n", ",1.5,link-0\n", 1),
          cpi=2)
    gives("more threads than there may be CPUs",
          perf([[line("cycles", 1, place={"thread": f"t-{n}"}) for n in range(10000)]]),
          cycles=10000)
    for cpus in (1, 4):
        text = perf([[line("cycles", rate, 2 * bool(rate), cgroup="web",
                           place={"socket": "S0", "counters": cpus})] for rate in (2 * G, None)])
        if cpus == 1:
            gives("a cgroup that is not counted on a CPU did not run there", text, cycles=G)
        else:
            refused("on several, it may have run on some", text, "may have dropped the counts")
    refused("perf 6.1 may call several CPUs one",
            perf([[line("cycles", None, 0, cgroup="web", place={"node": "N0", "counters": 1})]]),
            "line 1: perf may")
    refused("a chip's event in a cgroup", perf([[line("hv_24x7/A,chip=0/", 1, cgroup="web")]]),
            "counts for a whole chip")


def names_of_events():
    for given, kept in {"u": "u", "ku": "uk", "Du": "u", "ukh": "", "HG": "", "G": "G", "Ippp": "I",
                        "PSWebD": ""}.items():
        check(f"the modifiers {given} are {kept!r}",
              list(sections(perf([[line(f"cycles:{given}", G),
                                   line(f"cpum_cf/event=1/{given}", G)]]))),
              [("cpum_cf", "cpu", kept)])
    gives("user-only figures say so", perf([pair(3 * G, G, ":u")] * 2), cpi=None, **{"cpi:u": 3})

    spellings = ["cycles", "cpu-cycles", "CPU_CYCLES", "r0", "cpum_cf/cpu-cycles/",
                 "cpum_cf/event=0x0/", "cpum_cf/config=0/", "cpum_cf/CPU_CYCLES/D"]
    twice = {two: sections(perf([[line(name, G) for name in two]] * 2), "--machine", "z16")
             for two in itertools.product(spellings, repeat=2)}
    check("any two spellings of a counter count once",
          [two for two, found in twice.items()
           if [[*one["totals"].values()] for one in found.values()] != [[4 * G]]], [])
    refused("two counters under one name", perf([[line("mine", G), line("mine", 2 * G)]] * 2),
            "give each its own name=")
    gives("a nest event by its units, and as their sum",
          perf([[line("nest_mcs01/PM_MCS_X/", 1), line("PM_MCS_X", 3),
                 line("nest_mcs23/PM_MCS_X/", 2)]]),
          PM_MCS_X=3)

    check("a name= that looks like a short name of lshwc",
          list(sections(perf([[line("b1", G)]]), "--machine", "z16")), [("other", "cpu", "")])
    anywhere = [*pair(2 * G, G), line("r2", G / 100), line("r4", G / 100)]
    for machine, pmu, l1mp in ((None, "cpu", None), ("power10", "cpu", None),
                               ("z16", "cpum_cf", 2)):
        arguments = ["--machine", machine] if machine else []
        check(f"cycles and r2 on {machine or 'an unknown machine'}",
              list(sections(perf([anywhere]), *arguments)), [(pmu, "cpu", "")])
        gives("have Z's metrics only on Z", perf([anywhere]), *arguments, cpi=2, l1mp=l1mp)
    gives("a later row shows that it is a Z", perf([[*anywhere, line("L1I_PENALTY_CYCLES", 1)]]),
          l1mp=2)

    refused("a level that perf -a added up",
            perf([[line("kvm-hv/host_heap/", 4 * G, running=8)]] * 2),
            "over 4 CPUs")
    gives("but a level's running time is that of the whole run",
          perf([[line("kvm-hv/host_heap/", G, running=2 * n, unit="Bytes")] for n in range(1, 9)]),
          pool_used=2 * G, gap_count=0)
    rises = perf([[line("kvm-hv/host_heap/", G)]] * 6).splitlines(True)
    refused("rises of a level, of which one is missing", "".join(rises[:2] + rises[3:]), "line 3: ")
    noted("an event that perf could not count", perf([pair(G, G)]).replace(
        "2000000000,,cycles", "<not supported>,,cycles"), "such as cycles, are left out (line 1)")
    noted("more events than get figures", perf([[line(f"event{n}", 1) for n in range(40)]]),
          "from event32 on")
    refused("a row without its running time", perf([pair(G, G)] * 2).replace(
        "instructions,2000000000,100.00", "instructions", 1), "line 2: it begins like a row")
    by_cpu = perf([[line("cycles", G, place={"cpu": cpu}) for cpu in (0, 1)]] * 3).splitlines(True)
    refused("rows sorted by CPU", "".join(by_cpu[::2] + by_cpu[1::2]),
            "line 4: the time starts again")


def beside_the_usual():
    clock = line("duration_time", G)
    gives("a task sleeps while perf's own clock runs",
          perf([[line("task-clock", 900), clock], [line("task-clock", None, 0), clock]]),
          gap_count=0, **{"task-clock": 450})
    gives("but a CPU does not", perf([[line("cycles", rate, 2 * bool(rate), place={"cpu": 0})]
                                      for rate in (G, None, G)]), cycles=G, gap_count=1)
    both = [thread("a-1", G), thread("b-2", G)]
    by_event = [row for rows in zip(*both, strict=True) for row in rows]
    gives("a log of threads that is cut between two events", perf([by_event] * 2 + [by_event[:2]]),
          cpi=2)
    gives("runs of one short interval in one file",
          "".join(logs.perf_line("csv", time, "cycles", round(G * time), time)
                  for time in (0.40, 0.42, 0.41, 0.43)), cycles=G, gap_count=0)
    steady_log = perf([pair(G, G)] * 40).splitlines(True)
    refused("every tenth interval", "".join(steady_log[::20]), "lacks those in between")
    noted("two kinds of core", perf([[line("cpu_atom/X/", G), line("cpu_core/X/", G)]]),
          "here that of cpu_atom")

    root, web = pair(8 * G, 8 * G, cgroup="/"), pair(4 * G, G, cgroup="web")
    away = [line("cycles", None, 0, percent=0, cgroup="/"), root[1]]
    figures = sections(perf([root + web, away + web]))["cpu", "cgroup", ""]["figures"]
    check("a cgroup does not stand in for the one around it", figures["cpi"]["peak"], 1)
    gives("but counts in a run without that",
          "".join(f"# started on Mon Mar  2 10:0{n}:00 2026\n" + perf([rows])
                  for n, rows in enumerate([root + web, web])), cycles=6 * G)
    check("a cgroup with systemd's escapes in JSON",
          [list(sections(perf([[line("cycles", G, cgroup="vm-1")]], "json").replace("-1", written))
                ["cpu", "cgroup", ""]["places"]) for written in (r"\x2d1", r"\\x2d1")],
          [[r"vm\x2d1"]] * 2)
    refused("a tracepoint with -x:", perf([[line("sched:sched_switch", 5)]]).replace(",", ":"),
            "use another separator")
    gives("the heading of a group of metrics",
          perf([pair(2 * G, G)]) + "     2.000000000,,2000000000,100.00,,,,TopdownL1\n", cpi=2)
    gives("a share that is rounded to 0", perf([pair(2 * G, G)]).replace("100.00", "0"), cpi=2)

    gives("single reads, as from cron", "".join(counters([(900 * n, "total", 400 * n)])
                                                for n in range(1, 6)), cycles=None)
    refused("times without their seconds",
            re.sub(r":\d\d,", ",", counters(steady(range(0, 200, 20)))), "dropped the seconds")
    gives("a read every two days", counters(steady(range(0, 10**6, 172800))), cycles=3e9)
    gives("quiet hours are missing from totals",
          counters((time, "total", 3 * G * min(time, 600)) for time in (*range(0, 601, 60), 6000)),
          cycles=3e8)


def running_sums():
    loads = [(3, 1), (1, 1), (4, 2), (0, 5), (2, 2), (3, 1), (1, 1), (6, 0), (1, 3)]

    def log(times):
        cpus = [list(itertools.accumulate([40, *(30 * G * load[cpu] for load in loads)]))
                for cpu in (0, 1)]
        for _ in range(times):
            cpus = [list(itertools.accumulate(counts)) for counts in cpus]
        return counters((30 * read, label, cycles) for read,
                        (a, b) in enumerate(zip(*cpus, strict=True))
                        for label, cycles in ((0, a), (1, b), ("total", a + b)))

    refused("running sums are not guessed", log(1), "--running-sums yes")
    refused("nor if a read is missing", re.sub(r".*09:32:00.*\n", "", log(1)), "--running-sums yes")
    check("but undone when the user says so, also in a second run",
          sections(log(1) + log(1).replace(",09:", ",10:"), "--running-sums", "yes"),
          sections(log(0) + log(0).replace(",09:", ",10:")))
    refused("unless a read is missing", re.sub(r".*09:32:00.*\n", "", log(1)), "missing",
            "--running-sums", "yes")
    noted("two intervals may be either", "".join(log(1).splitlines(True)[:10]),
          "lshwc 2.17 to 2.23")
    gives("a load that only grows", counters((30 * n, "total", 30 * G * n * n) for n in range(11)),
          "--running-sums", "no", cycles=1e10)


def lshwc_csv():
    totals = itertools.accumulate(30 * G * rate for rate in (0, 3, 4, 2, 3, 5, 1, 3, 2, 4, 3))
    gives("the running sums of lshwc 2.17 to 2.23",
          counters((30 * read, "total", cycles)
                   for read, cycles in enumerate(itertools.accumulate(totals))),
          cycles=3e9, or_refused=True)
    gives("an hour is missing in a night in which no clock changes",
          counters(steady([*range(0, 3601, 900), *range(8100, 14401, 900)]),
                   datetime.datetime(2026, 10, 14, 1)), cycles=3e9, or_refused=True)
    gives("a second run after one of a single read",
          counters([(0, "total", 8)]) + counters([(900, "total", 96), (930, "total", 90 * G + 96)]),
          cycles=3e9)
    gives("two rows are swapped", counters(steady([0, 60, 30, 90])), cycles=3e9, or_refused=True)
    gives("the clock is set back",
          counters(steady(range(24), [*range(40, 52), *range(7, 19)])), cycles=3e9,
          or_refused=True)
    gives("rows of increases are filtered out",
          counters([(0, "total", 8), *((time, "delta", 90 * G) for time in (30, 60, 90, 600))]),
          cycles=3e9, or_refused=True)
    both = counters((30 * n, label, G * n * share) for n in range(4)
                    for label, share in ((0, 30), (1, 60), ("total", 90)))
    noted("one CPU's rows are filtered out", re.sub(r".*CPU1.*\n", "", both), "do not add up")
    noted("a column of somebody's own", both.replace("CPU,", "CPU,remark,").replace(
        "Total,", "Total,x,").replace("CPU0,", "CPU0,,").replace("CPU1,", "CPU1,,"),
          "such as 'remark'")
    z17 = lshwc.log([{0: {0: 8, 1: 4}}], form="json").replace('"counter first"',
                                                              '"counter second": 8, "x"')
    refused("a z17's JSON is no log of a z16", z17, "no log of a z16", "--machine", "z16")
    refused("nor is a log with a z17's names",
            both.replace("INSTRUCTIONS(1)", "NNPA_INST_ONCHIP(272)"),
            "as on a z17: this is no log of a z16", "--machine", "z16")


def watch():
    rows = [logs.watch_lines("csv", MORNING + datetime.timedelta(seconds=30 * read),
                             [("hv_24x7", "chip", chip, "memory_read", rate, "MB/s", 30, None)])
            for read in range(5) for chip, rate in enumerate((1500, 2100))]
    gives("a log of watch that is cut between two chips", logs.WATCH_HEADER + "".join(rows[:-1]),
          memory_read=3600)


perf_stat()
cgroups_and_threads()
names_of_events()
beside_the_usual()
running_sums()
lshwc_csv()
watch()
done_testing()
