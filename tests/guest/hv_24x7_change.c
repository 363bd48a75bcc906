// SPDX-License-Identifier: GPL-2.0
/* hv_24x7 on a large machine whose partitions stop and return. */
#include "../hv_24x7/machine.h"

#define PMU		"hv_24x7"
#define ACCOUNT(name)	PMU_DIR "/" PMU "/fwpmu/" name
#define VCPUS		4
#define OFFSETS		25
#define EACH		(VCPUS * OFFSETS)
#define GROUPS		6
/* In each group the first partition lives on, and the others stop. */
#define PER_GROUP	11

static int fds[GROUPS][PER_GROUP * EACH];

static uint64_t config_at(unsigned int member)
{
	return config_of(3, member / OFFSETS % VCPUS, paired_offset(member % OFFSETS));
}

static unsigned int lpar_at(unsigned int group, unsigned int member)
{
	return member < EACH ? 1 + group : GROUPS + group * (PER_GROUP - 1) + member / EACH;
}

static uint64_t calls(void)
{
	static uint64_t last;
	uint64_t before = last;

	last = file_number(KNOB("calls_irqs_off"));
	return last - before;
}

static void open_group(unsigned int group, unsigned int members)
{
	struct perf_event_attr attr = event_attr(PMU, 0, 0);
	unsigned int i;

	attr.read_format = PERF_FORMAT_GROUP;
	for (i = 0; i < members; i++) {
		attr.config = config_at(i);
		attr.config1 = lpar_at(group, i);
		attr.disabled = !i;
		fds[group][i] = event_open(&attr, -1, 0, i ? fds[group][0] : -1);
		if (fds[group][i] < 0)
			bail("cannot open member %u: %d", i, fds[group][i]);
	}
	event_ioctl(fds[group][0], PERF_EVENT_IOC_ENABLE);
}

static void close_group(unsigned int group, unsigned int members)
{
	while (members--)
		close(fds[group][members]);
}

/* One counter of each virtual CPU stands for the rest. */
static void add_to(unsigned int first, unsigned int end)
{
	unsigned int group, i;

	for (group = 0; group < GROUPS; group++)
		for (i = first; i < end; i += OFFSETS)
			sim_add(MODEL, config_at(i), lpar_at(group, i), 0, amount(i));
}

static uint64_t most_calls;

/* Have the live and the other members counted their amounts so many times? */
static bool counts_are(unsigned int live, unsigned int others)
{
	static uint64_t values[PER_GROUP * EACH];
	unsigned int group, i;
	bool right = true;

	for (group = 0; group < GROUPS; group++) {
		uint64_t made;

		calls();
		right &= !group_read(fds[group][0], values, PER_GROUP * EACH);
		made = calls();
		most_calls = made > most_calls ? made : most_calls;
		for (i = 0; i < PER_GROUP * EACH; i++)
			right &= values[i] == (i % OFFSETS ? 0 : amount(i)) * (i < EACH ? live : others);
	}
	return right;
}

static void test_outage(const char *quirks, unsigned int round, uint64_t healthy)
{
	uint64_t failures;
	time_t began;

	set_file(KNOB("quirks"), "%s", quirks);
	set_file(KNOB("stop"), "%u-%u", GROUPS + 1, GROUPS * PER_GROUP);
	add_to(0, EACH);
	most_calls = 0;
	ok(counts_are(round + 1, round) && counts_are(round + 1, round),
	   "quirks %s: 6000 counters are dead, and the other 600 exact", quirks);
	at_most(most_calls, 2 * healthy + 16, "within the budget of calls");

	most_calls = 0;
	failures = pmu_stat(PMU, "failures");
	ok(counts_are(round + 1, round) && counts_are(round + 1, round), "group reads go on working");
	is(most_calls, 1, "and cost what the live ones alone would");
	ok(pmu_stat(PMU, "failures") > failures, "but still count as failures");
	is(pmu_stat(PMU, "unanswered"), 6000, "the accounts have the dead");
	ok(!strncmp(file_text(ACCOUNT("unanswered_at")), "partition 7, partition 8, ", 26) &&
	   strstr(file_text(ACCOUNT("unanswered_at")), "partition 38, ..."), "and where they are");

	set_file(KNOB("start"), "%u-%u", GROUPS + 1, GROUPS * PER_GROUP);
	began = time(NULL);
	add_to(EACH, PER_GROUP * EACH);
	ok(EVENTUALLY(counts_are(round + 1, round + 1)), "they count again when they return");
	diag("after %d s", (int)(time(NULL) - began));
	/* An offset that was probed while its place was away follows a round later. */
	ok(EVENTUALLY(counts_are(round + 1, round + 1) && !pmu_stat(PMU, "unanswered")) &&
	   !*file_text(ACCOUNT("unanswered_at")), "and leave the accounts");
}

static void test_partitions(void)
{
	uint64_t healthy, gaps;
	unsigned int group;

	set_file(KNOB("partitions"), "%u", GROUPS * PER_GROUP);
	for (group = 0; group < GROUPS; group++)
		open_group(group, PER_GROUP * EACH);
	if (!EVENTUALLY(counts_are(0, 0) && !strcmp(file_text(PMU_DIR "/" PMU "/firmware/rectangles"),
						    "offsets partitions")))
		bail("rectangles stay unproven");
	most_calls = 0;
	counts_are(0, 0);
	healthy = most_calls;

	test_outage("none", 0, healthy);
	test_outage("absent-fails", 1, healthy);

	set_file(KNOB("stop"), "%u-%u", GROUPS + 1, GROUPS * PER_GROUP);
	add_to(0, EACH);
	gaps = pmu_stat(PMU, "gaps");
	calls();
	for (group = 0; group < GROUPS; group++)
		event_ioctl(fds[group][0], PERF_EVENT_IOC_DISABLE);
	at_most(calls(), GROUPS * (2 * healthy + 16), "a stop that is the first to find them dead");
	ok(counts_are(3, 2) && pmu_stat(PMU, "gaps") - gaps == 6000, "loses nothing of the others");

	for (group = 0; group < GROUPS; group++)
		close_group(group, PER_GROUP * EACH);
	set_file(KNOB("quirks"), "none");
}

static void test_ungrouped(void)
{
	static struct events events;

	choose_named(&events, PMU, 100, 4);
	open_events(&events, false);
	ioctl_events(&events, PERF_EVENT_IOC_ENABLE);
	set_file(READ_AHEAD_MS, "3600000");
	add_amounts(&events);

	set_file(KNOB("absent"), "2");
	is(count_right(&events, false, 1), 300, "a core leaves under events that are read singly");
	count_right(&events, false, 1);
	calls();
	is(count_right(&events, false, 1), 300, "the others stay right");
	at_most(calls(), 3, "and pay for none of its counters");
	is_str(file_text(ACCOUNT("unanswered_at")), "core 2", "the accounts name it");
	is(try_attr(event_attr(PMU, events.config[2], 0), -1), -EIO, "and it opens no more");

	set_file(KNOB("absent"), "65535");
	ok(EVENTUALLY(count_right(&events, false, 1) == 400), "it comes back with nothing lost");
	close_events(&events);
}

/* Firmware stops answering past the end of a domain, but still does before it. */
static void test_refused_offset(void)
{
	static struct events events = { .pmu = PMU, .count = 3 };
	uint64_t values[3], made;

	events.config[0] = config_of(2, 0, 0x1fff0);
	events.config[1] = config_of(2, 0, 0x1fff8);
	events.config[2] = config_of(2, 0, 0x20000);
	set_file(KNOB("quirks"), "past-end-zero");
	open_events(&events, true);
	event_ioctl(events.fd[0], PERF_EVENT_IOC_ENABLE);

	set_file(KNOB("quirks"), "none");
	sim_add(MODEL, events.config[1], 0, 0, 7);
	ok(EVENTUALLY((calls(), !group_read(events.fd[0], values, 3) && calls() == 1 &&
		       values[1] == 7 && pmu_stat(PMU, "unanswered") == 1)),
	   "a refused offset is set aside without the rest of its place");

	set_file(KNOB("quirks"), "past-end-zero");
	ok(EVENTUALLY(!group_read(events.fd[0], values, 3) && !pmu_stat(PMU, "unanswered")),
	   "it comes back when firmware answers for it");
	/* For longer than a place ever waits for its next probe */
	ok(EVENTUALLY((made = sim_calls(MODEL), sleep(5), sim_calls(MODEL) == made)),
	   "and then its place is probed no more");
	close_events(&events);
}

int main(void)
{
	start_simulator("frozen=1");
	pin_to_cpu(0);
	load_driver(catalog_save(catalog_of_pairs(253)), "");
	test_partitions();
	test_ungrouped();
	test_refused_offset();
	return done_testing();
}
