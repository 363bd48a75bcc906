// SPDX-License-Identifier: GPL-2.0
// lab: --module held_up
/*
 * Groups that perf reads without a transaction, and other ways to many callbacks
 * in one stretch or one system call: what they cost, and how long they wait.
 */
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include "../hv_24x7/machine.h"
#include "ring.h"

#define MEMBERS		500
#define FOR_EVER	100000000
#define RING_PAGES	16

static const struct subject {
	const char *pmu;
	uint64_t first, step;
	unsigned int kinds, calls;	/* distinct counters, and the calls that they need */
	bool can_be_busy;
} subjects[] = {
	{ "hv_24x7", 8ULL << 32 | 2, 8ULL << 32, MEMBERS, 4, true },
	{ "kvm-hv", 0, 1, 5, 1, true },
	{ "cpum_cf", 128, 1, 100, 1, false },
};

static int fds[MEMBERS];
static uint64_t values[2 + MEMBERS];

static uint64_t config_at(const struct subject *s, unsigned int member)
{
	return s->first + member % s->kinds * s->step;
}

static void add_to_all(const struct subject *s)
{
	for (unsigned int i = 0; i < s->kinds; i++)
		sim_add(s->pmu, config_at(s, i), 0, 0, amount(i));
}

static unsigned int right(const struct subject *s, const uint64_t *got, unsigned int times)
{
	unsigned int count = 0;

	for (unsigned int i = 0; i < MEMBERS; i++)
		count += got[i] == times * amount(i % s->kinds);
	return count;
}

/* With @held_up, that PMU's event comes after the first member. */
static int start_group(const struct subject *s, struct perf_event_attr attr, int *held_up)
{
	struct perf_event_attr other = event_attr("held_up", 0, 0);
	int leader;

	attr.read_format = PERF_FORMAT_GROUP;
	leader = event_open(&attr, -1, 0, -1);
	attr = event_attr(s->pmu, 0, 0);
	attr.disabled = 0;
	other.disabled = 0;
	for (unsigned int i = 0; i < MEMBERS; i++) {
		attr.config = config_at(s, i);
		if (i < s->kinds)
			sim_set(s->pmu, attr.config, 0, 0, 0);
		fds[i] = event_open(&attr, -1, 0, leader);
		if (leader < 0 || fds[i] < 0)
			bail("cannot open member %u of %s: %d", i, s->pmu, fds[i]);
		if (held_up && !i) {
			*held_up = event_open(&other, -1, 0, leader);
			if (*held_up < 0)
				bail("cannot open held_up beside %s: %d", s->pmu, *held_up);
		}
	}
	event_ioctl(leader, PERF_EVENT_IOC_ENABLE);
	return leader;
}

static void close_group(int leader)
{
	event_ioctl(leader, PERF_EVENT_IOC_DISABLE);
	for (unsigned int i = MEMBERS; i--;)
		close(fds[i]);
	close(leader);
}

static void test_waiting(const struct subject *s, int leader, unsigned long request,
			 const char *what)
{
	uint64_t waited = pmu_stat(s->pmu, "busy_wait_us");

	sim_fail(s->pmu, FOR_EVER, H_BUSY);
	if (request)
		ioctl(leader, request, PERF_IOC_FLAG_GROUP);
	else
		group_read(leader, values, 1 + MEMBERS);
	sim_fail(s->pmu, 0, 0);
	waited = pmu_stat(s->pmu, "busy_wait_us") - waited;
	/* A host that stalls the guest between two stretches gives firmware a new chance. */
	ok(waited && waited <= (request == PERF_EVENT_IOC_RESET ? 10 : 1) * 1000,
	   "%s: %s waits %u us for busy firmware", s->pmu, what, (unsigned int)waited);
	group_read(leader, values, 1 + MEMBERS);
}

/* Up to Linux 6.1 each kvm-hv event stops by itself, and firmware answers in between. */
static void test_often_busy(const struct subject *s, int leader)
{
	uint64_t waited = pmu_stat(s->pmu, "busy_wait_us");
	char path[96];

	snprintf(path, sizeof(path), SIM_DIR "/%s/fail_rate", s->pmu);
	set_file(path, "50 %d 1", H_BUSY);
	event_ioctl(leader, PERF_EVENT_IOC_DISABLE);
	set_file(path, "0");
	at_most(pmu_stat(s->pmu, "busy_wait_us") - waited, 1000,
		"%s: firmware that is often busy gets no more in one stretch", s->pmu);
}

static void test_software_leader(const struct subject *s)
{
	int leader = start_group(s, event_attr("software", PERF_COUNT_SW_DUMMY, 0), NULL);
	unsigned int tries = 0;
	uint64_t calls;

	add_to_all(s);
	/* The host may hold the guest up, which costs another fetch. */
	do {
		calls = sim_calls(s->pmu);
		group_read(leader, values, 1 + MEMBERS);
		calls = sim_calls(s->pmu) - calls;
		if (!tries)
			is(right(s, values + 1, 1), MEMBERS,
			   "%s: a software leader's group has the right counts", s->pmu);
	} while (calls > s->calls && ++tries < 5);
	at_most(calls, s->calls, "... from one fetch");

	calls = sim_calls(s->pmu);
	event_read(fds[0]);
	is(sim_calls(s->pmu) - calls, 1, "... a member alone is one call");
	add_to_all(s);
	is(event_read(fds[1]), 2 * amount(1), "... and gives the next no stale value");

	if (s->can_be_busy) {
		test_waiting(s, leader, 0, "a read of all");
		test_waiting(s, leader, PERF_EVENT_IOC_RESET, "a reset of each");
		test_often_busy(s, leader);
		event_ioctl(leader, PERF_EVENT_IOC_ENABLE);
		test_waiting(s, leader, PERF_EVENT_IOC_DISABLE, "a stop of all");
	}
	close_group(leader);
}

static void test_held_up(const struct subject *s)
{
	pid_t clock_keeper = fork();
	int leader, held_up;
	uint64_t calls;

	/* Jiffies go on only if another CPU has work, and takes them over while we sleep. */
	if (!clock_keeper) {
		pin_to_cpu(1);
		for (;;)
			;
	}
	leader = start_group(s, event_attr("software", PERF_COUNT_SW_DUMMY, 0), &held_up);
	add_to_all(s);
	usleep(50000);

	calls = sim_calls(s->pmu);
	group_read(leader, values, 2 + MEMBERS);
	/* One fetch before, one after, and two for a host that does the same. */
	at_most(sim_calls(s->pmu) - calls, 4 * s->calls,
		"%s: a read that is held up midway fetches the rest together", s->pmu);
	values[2] = values[1];
	is(right(s, values + 2, 1), MEMBERS, "... with the right counts");

	kill(clock_keeper, SIGKILL);
	waitpid(clock_keeper, NULL, 0);
	close(held_up);
	close_group(leader);
}

/* Whatever has been done to single members before */
static void test_sampling_leader(const struct subject *s)
{
	struct perf_event_attr attr = event_attr("software", PERF_COUNT_SW_PAGE_FAULTS, 0);
	size_t page = getpagesize();
	uint64_t calls, head, samples;
	struct ring ring;
	char *fresh;
	int leader;

	attr.sample_period = 1;
	attr.sample_type = PERF_SAMPLE_READ;
	leader = start_group(s, attr, NULL);
	ioctl(leader, PERF_EVENT_IOC_RESET, PERF_IOC_FLAG_GROUP);
	add_to_all(s);

	ring_map(&ring, leader, RING_PAGES * page);
	fresh = mmap(NULL, page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	if (fresh == MAP_FAILED)
		bail("cannot map: %m");
	calls = sim_calls(s->pmu);
	*fresh = 1;
	calls = sim_calls(s->pmu) - calls;
	head = ring.page->data_head;
	/* A header, the number of values, and the leader's */
	samples = head / ((3 + MEMBERS) * sizeof(uint64_t));

	/* And two for a host that holds the guest up */
	ok(samples && calls <= (samples + 2) * s->calls,
	   "%s: a sample fetches its members together (%u calls for %u)", s->pmu,
	   (unsigned int)calls, (unsigned int)samples);
	is(right(s, (uint64_t *)((char *)ring.page + page) + 3, 1), MEMBERS,
	   "... with the right counts");
	munmap(fresh, page);
	ring_unmap(&ring);
	close_group(leader);
}

int main(void)
{
	start_simulator("frozen=1");
	load_driver(NULL, "rectangles=0 read_ahead_ms=0");
	must("modprobe -a fwpmu_kvm_hv fwpmu_cpum_cf held_up");
	pin_to_cpu(0);

	for (size_t i = 0; i < ARRAY_SIZE(subjects); i++) {
		test_software_leader(&subjects[i]);
		test_held_up(&subjects[i]);
		test_sampling_leader(&subjects[i]);
	}
	must("rmmod held_up");
	return done_testing();
}
