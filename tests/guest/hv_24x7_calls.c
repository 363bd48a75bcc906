// SPDX-License-Identifier: GPL-2.0
/* How many hypercalls hv_24x7 makes, as the simulator counts them. */
#include "../hv_24x7/machine.h"

#define PMU		"hv_24x7"
#define FOR_EVER_MS	"3600000"

static struct events events;

/* Since the last time that anybody asked */
static uint64_t calls(void)
{
	static uint64_t last;
	uint64_t before = last;

	last = sim_calls(MODEL);
	return last - before;
}

static void set_machine(unsigned int version, unsigned int threads, const char *quirks)
{
	set_file(KNOB("version"), "%u", version);
	set_file(KNOB("threads"), "%u", threads);
	set_file(KNOB("quirks"), "%s", quirks);
	load_driver(catalog_of_253(), "read_ahead_ms=" FOR_EVER_MS);
}

static void start_group(int names, int cores, const char *rectangles)
{
	choose_named(&events, PMU, names, cores);
	open_events(&events, true);
	event_ioctl(events.fd[0], PERF_EVENT_IOC_ENABLE);
	await_rectangles(&events, true, rectangles);
	add_amounts(&events);
	calls();
}

static void test_group(int names, int cores, unsigned int want, const char *machine,
		       const char *rectangles)
{
	start_group(names, cores, rectangles);
	is(count_right(&events, true, 1), events.count, "%s: a group of %u is read", machine,
	   events.count);
	is(calls(), want, "in %u calls", want);
	close_events(&events);
}

static void test_fallback(unsigned int version, unsigned int threads, const char *quirk, int full)
{
	log_mark();
	set_machine(version, threads, quirk);
	test_group(full, 2, 2, quirk, "off");
	test_group(full + 1, 1, 2, quirk, "off");
	ok(EVENTUALLY(log_count("singly from now on") == 1), "with one line in the log");
}

static int try_open(unsigned int core, uint32_t offset)
{
	calls();
	return try_attr(event_attr(PMU, config_of(2, core, offset), 0), -1) ?: (int)calls();
}

static void test_opens(void)
{
	int fd;

	set_machine(2, 4, "none");
	is(try_open(0, 0x18), 2, "a first open asks for privilege and makes a trial");
	is(try_open(0, 0x18), 1, "the privilege is remembered");
	fd = event_start(PMU, config_of(2, 0, 0x18), 0, 0);
	is(try_open(0, 0x20), 0, "beside it, a named event of that core is free");
	is(try_open(0, 8), 1, "an offset outside the catalog gets its trial");
	is(try_open(1, 0x20), 1, "and so does another core");

	sim_fail(MODEL, 1, H_HARDWARE);
	event_read(fd);
	is(try_open(0, 0x20), 2, "a failure makes opens forget");
	set_file(KNOB("migrate"), "lower tree");
	is(try_open(0, 0x20), 2, "so does a move that the device tree shows");
	event_read(fd);
	try_open(0, 0x20);
	set_file(KNOB("migrate"), "lower config");
	event_read(fd);
	is(try_open(0, 0x20), 2, "and one that a result shows");
	set_file(KNOB("migrate"), "lower tree catalog");
	event_read(fd);
	try_open(0, 0x20);
	try_open(0, 0x20);
	is(try_open(0, 0x20), 1, "under another catalog every open gets a trial");
	close(fd);
}

/* Returns the calls from open to close, with one read of each event. */
static uint64_t test_ungrouped(int cores)
{
	uint64_t first = sim_calls(MODEL);

	choose_named(&events, PMU, 100, cores);
	calls();
	open_events(&events, false);
	is(calls(), cores, "%u events: opening takes a call for each core", events.count);
	ioctl_events(&events, PERF_EVENT_IOC_ENABLE);
	is(calls(), events.count, "starting takes one for each event");

	add_amounts(&events);
	is(count_right(&events, false, 1), events.count, "a read of each is right");
	at_most(calls(), events.count / 127 + 1, "and takes full calls");

	add_amounts(&events);
	ioctl_events(&events, PERF_EVENT_IOC_DISABLE);
	is(count_right(&events, false, 2), events.count, "the totals are right");
	close_events(&events);
	is(calls(), events.count, "stopping takes one for each event");
	return sim_calls(MODEL) - first;
}

static void test_ticks(void)
{
	uint64_t most = 0;

	choose_named(&events, PMU, 253, 8);
	open_events(&events, false);
	ioctl_events(&events, PERF_EVENT_IOC_ENABLE);
	count_right(&events, false, 0);

	add_amounts(&events);
	calls();
	is(count_right(&events, false, 1), 2024, "a tick of 253 events on 8 cores is right");
	/* Two calls at a time merge less well than all at once. */
	at_most(calls(), full_calls(&events) + 1, "and takes one call more than a group at most");

	for (unsigned int i = 0; i < events.count; i++) {
		uint64_t made;

		event_read(events.fd[i]);
		made = calls();
		most = made > most ? made : most;
	}
	is(most, 2, "no one read of it makes more than two");

	sim_add(MODEL, events.config[500], 0, 0, 1);
	is(event_read(events.fd[500]), amount(500) + 1, "polling one of them is right");
	sim_add(MODEL, events.config[500], 0, 0, 1);
	calls();
	is(event_read(events.fd[500]), amount(500) + 2, "every time");
	is(calls(), 1, "and takes one call");
	close_events(&events);
}

enum order { POLLING, BACKWARDS, FIRST_TWO, EVERY_THIRD, AT_RANDOM };

/* Bytes for the last of three rounds of 1000 reads, between which all values expire */
static uint64_t settled_bytes(enum order order, const char *limit_ms)
{
	unsigned int round, n;
	uint64_t bytes = 0;

	set_file(READ_AHEAD_MS, "%s", limit_ms);
	count_right(&events, false, 0);
	for (round = 0; round < 3; round++) {
		usleep(20000);
		bytes = file_number(KNOB("bytes"));
		for (n = 0; n < 1000; n++) {
			unsigned int next[] = { 500, 999 - n, n % 2, 3 * n % 999, random() % 1000 };

			event_read(events.fd[next[order]]);
		}
	}
	return file_number(KNOB("bytes")) - bytes;
}

static void test_backing_off(void)
{
	uint64_t without;

	choose_named(&events, PMU, 250, 4);
	open_events(&events, false);
	ioctl_events(&events, PERF_EVENT_IOC_ENABLE);

	without = settled_bytes(POLLING, "0");
	at_most(settled_bytes(POLLING, "10"), without, "polling one event reads nothing ahead");
	at_most(settled_bytes(BACKWARDS, "10"), without, "nor does reading backwards");
	at_most(settled_bytes(FIRST_TWO, "10"), 2 * without, "two events bring no others");
	at_most(settled_bytes(EVERY_THIRD, "10"), 2 * without, "skipping events wastes little");
	at_most(settled_bytes(AT_RANDOM, "10"), 2 * without, "and so does a random order");

	set_file(READ_AHEAD_MS, FOR_EVER_MS);
	count_right(&events, false, 0);
	count_right(&events, false, 0);
	calls();
	count_right(&events, false, 0);
	at_most(calls(), full_calls(&events) + 1, "reading in order brings read-ahead back");
	close_events(&events);
}

static void test_ahead_rules(void)
{
	int first, second;

	choose_named(&events, PMU, 2, 1);
	open_events(&events, false);
	ioctl_events(&events, PERF_EVENT_IOC_ENABLE);
	first = events.fd[0];
	second = events.fd[1];

	event_read(first);
	sim_add(MODEL, events.config[1], 0, 0, 1);
	is(event_read(second), 0, "a value that was read ahead is served");
	is(event_read(second), 1, "once");

	event_read(first);
	sim_add(MODEL, events.config[1], 0, 0, 1);
	event_ioctl(second, PERF_EVENT_IOC_DISABLE);
	is(event_read(second), 2, "never at a stop");
	sim_add(MODEL, events.config[1], 0, 0, 100);
	event_ioctl(second, PERF_EVENT_IOC_ENABLE);
	is(event_read(second), 2, "never after a new start");

	event_read(first);
	sim_add(MODEL, events.config[1], 0, 0, 1);
	set_file(READ_AHEAD_MS, "10");
	usleep(20000);
	is(event_read(second), 3, "and never past the age limit");

	set_file(READ_AHEAD_MS, "0");
	calls();
	count_right(&events, false, 0);
	is(calls(), 2, "a limit of 0 switches read-ahead off");
	close_events(&events);
}

/* perf has no limit for a group that is not read as one. */
static void test_huge_batch(void)
{
	struct perf_event_attr attr = event_attr(PMU, 0, 0);
	unsigned int i;

	choose_named(&events, PMU, 253, 10);
	for (i = 0; i < events.count; i++) {
		attr.config = events.config[i];
		attr.disabled = !i;
		events.fd[i] = event_open(&attr, -1, 0, i ? events.fd[0] : -1);
	}
	event_ioctl(events.fd[0], PERF_EVENT_IOC_ENABLE);
	add_amounts(&events);
	calls();
	event_ioctl(events.fd[0], PERF_EVENT_IOC_DISABLE);
	at_most(calls(), 20, "2530 events stop in one batch");
	is(count_right(&events, false, 1), 2530, "with the right counts");
	close_events(&events);
}

/* perf does not tell a close from a stop, and closes the members of a group one by one. */
static void test_closing(void)
{
	unsigned int i;

	start_group(250, 4, "offsets");
	event_ioctl(events.fd[0], PERF_EVENT_IOC_DISABLE);
	close_events(&events);
	is(calls(), 5, "closing a group of 1000 takes only the calls of its disable");

	start_group(250, 4, "offsets");
	close_events(&events);
	is(calls(), 1000, "closing it while it runs takes one for each member");

	start_group(250, 4, "offsets");
	for (i = 0; i < events.count; i++)
		close(events.fd[i]);
	is(calls(), 1000, "also with its leader first");
}

int main(void)
{
	uint64_t few;

	start_simulator("frozen=1 cores=10");
	/* The events' own CPU, which spares every system call an interrupt. */
	pin_to_cpu(0);
	diag("catalog: %s", catalog_of_253());

	set_machine(1, 8, "none");
	test_group(250, 4, 4, "version 1", "offsets indexes");
	set_machine(2, 8, "none");
	test_group(250, 1, 3, "SMT8", "offsets");
	set_machine(2, 4, "none");
	test_group(250, 4, 5, "version 2", "offsets");
	test_group(100, 1, 1, "version 2", "offsets");

	few = test_ungrouped(1);
	at_most(test_ungrouped(10), 12 * few, "ten times the events, twelve times the calls at most");
	test_ticks();
	test_backing_off();
	test_huge_batch();
	test_closing();
	test_ahead_rules();
	test_opens();

	test_fallback(1, 8, "rectangles-refused", 169);
	test_fallback(2, 4, "rectangles-wrong", 127);
	test_fallback(2, 8, "rectangles-clipped", 72);
	return done_testing();
}
