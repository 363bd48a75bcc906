// SPDX-License-Identifier: GPL-2.0
/*
 * Checkpoints and probes on slow firmware: each event gets its turn, within a
 * share of the time.  That bounds their calls, however slow the host is.
 */
#include <sys/ioctl.h>

#include "../hv_24x7/machine.h"

#define PMU		"hv_24x7"
#define PARTITIONS	600
#define EACH		8
#define EVENTS		(PARTITIONS * EACH)
#define LATENCY_US	1000

static int fds[EVENTS];

static void start_events(void)
{
	struct perf_event_attr attr = event_attr(PMU, 0, 0);

	set_file(KNOB("partitions"), "%u", PARTITIONS);
	for (unsigned int i = 0; i < EVENTS; i++) {
		attr.config = config_of(3, 0, paired_offset(i % EACH));
		attr.config1 = 1 + i / EACH;
		attr.disabled = !i;
		fds[i] = event_open(&attr, -1, 0, i ? fds[0] : -1);
		if (fds[i] < 0)
			bail("cannot open event %u: %d", i, fds[i]);
	}
	event_ioctl(fds[0], PERF_EVENT_IOC_ENABLE);
}

/* Each job may have begun a turn of a few calls that it rests for only later. */
static void test_share(const char *what)
{
	double began = now_seconds();
	uint64_t calls = sim_calls(MODEL);

	ok(EVENTUALLY(sim_calls(MODEL) >= calls + 60), "%s go on", what);
	calls = sim_calls(MODEL) - calls;
	at_most(calls, 0.05 * (now_seconds() - began) * 1e6 / LATENCY_US + 8,
		"... with calls for 5%% of the time at most");
}

static void test_checkpoints(void)
{
	uint64_t resets = pmu_stat(PMU, "resets");

	is(pmu_stat(PMU, "behind_ms"), 0, "without checkpoints, nothing is behind");
	set_file(KNOB("migrate"), "lower");
	set_file(KNOB("latency_us"), "%u", LATENCY_US);
	set_checkpoint_ms(1);
	test_share("checkpoints");
	ok(EVENTUALLY(pmu_stat(PMU, "resets") == resets + EVENTS), "each event gets its turn");
	ok(pmu_stat(PMU, "behind_ms") && !sh("fwpmu status | grep -q Behind:"),
	   "status says that they are behind");
	set_checkpoint_ms(3600000);
	is(pmu_stat(PMU, "behind_ms"), 0, "until the period is long enough");
}

/* For longer than a place ever waits for its next probe */
static bool calls_cease(void)
{
	uint64_t calls = sim_calls(MODEL);

	for (int tenths = 0; tenths < 50 && sim_calls(MODEL) == calls; tenths++)
		usleep(100000);
	return sim_calls(MODEL) == calls;
}

static void test_probes(void)
{
	uint64_t calls;

	set_file(KNOB("quirks"), "absent-fails");
	set_file(KNOB("stop"), "2-%u", PARTITIONS);
	set_checkpoint_ms(1);
	test_share("checkpoints and probes of stopped partitions");

	set_file(KNOB("latency_us"), "0");
	ok(EVENTUALLY(pmu_stat(PMU, "unanswered") == EVENTS - EACH), "all of them are found");
	set_checkpoint_ms(0);
	set_file(KNOB("latency_us"), "%u", LATENCY_US);
	test_share("probes alone");
	ok(EVENTUALLY(pmu_stat(PMU, "behind_ms")), "they too can be behind");

	set_file(KNOB("latency_us"), "0");
	event_ioctl(fds[0], PERF_EVENT_IOC_DISABLE);
	ok(EVENTUALLY(calls_cease()), "and they end when the events are disabled");
	ok(EVENTUALLY(!pmu_stat(PMU, "behind_ms")), "... and are behind no more");

	event_ioctl(fds[0], PERF_EVENT_IOC_ENABLE);
	set_file(KNOB("start"), "%u", PARTITIONS);
	ok(EVENTUALLY((event_read(fds[EVENTS - 1]),
		       sim_add(MODEL, config_of(3, 0, paired_offset(EACH - 1)), PARTITIONS, 0, 1),
		       event_read(fds[EVENTS - 1]))),
	   "after a start they bring a partition back");

	calls = file_number(KNOB("calls_irqs_off"));
	for (unsigned int i = EVENTS; i--;)
		close(fds[i]);
	at_most(file_number(KNOB("calls_irqs_off")) - calls, 2 * EVENTS,
		"closing takes twice the calls of a healthy machine at most");
}

int main(void)
{
	start_simulator("frozen=1");
	pin_to_cpu(0);
	load_driver(catalog_save(catalog_of_pairs(253)), "");
	start_events();
	test_checkpoints();
	test_probes();
	return done_testing();
}
