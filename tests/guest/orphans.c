// SPDX-License-Identifier: GPL-2.0
/*
 * An event whose opener has exited has no owner, just like one that is being
 * closed.  It must still get its last value whenever it stops.
 */
#include <pthread.h>
#include <sys/ioctl.h>

#include "guest.h"

struct target {
	const char *pmu;
	uint64_t config, step;
	int cpu;
	int fd[3];
};

static void *open_group(void *arg)
{
	struct target *t = arg;
	int i;

	for (i = 0; i < 3; i++) {
		struct perf_event_attr attr = event_attr(t->pmu, t->config + i * t->step, 0);

		attr.disabled = !i;
		t->fd[i] = event_open(&attr, -1, t->cpu, i ? t->fd[0] : -1);
	}
	event_ioctl(t->fd[0], PERF_EVENT_IOC_ENABLE);
	return NULL;
}

static void start_orphans(struct target *t)
{
	pthread_t thread;

	if (pthread_create(&thread, NULL, open_group, t) || pthread_join(thread, NULL))
		bail("cannot run a thread");
	/* The join returns before the thread has let go of its events. */
	if (!EVENTUALLY(!sh("[ $(ls /proc/%d/task | wc -l) = 1 ]", getpid())))
		bail("the thread does not end");
}

static void add(const struct target *t)
{
	int i;

	for (i = 0; i < 3; i++)
		sim_add(t->pmu, t->config + i * t->step, 0, t->cpu, 5);
}

static void test_disable(struct target *t)
{
	start_orphans(t);
	add(t);
	event_ioctl(t->fd[2], PERF_EVENT_IOC_DISABLE);
	add(t);
	event_ioctl(t->fd[0], PERF_EVENT_IOC_DISABLE);
	add(t);
	is(event_read(t->fd[2]), 5, "%s: an orphan that is disabled has its last value", t->pmu);
	ok(event_read(t->fd[0]) == 10 && event_read(t->fd[1]) == 10, "and so has its group");

	event_ioctl(t->fd[0], PERF_EVENT_IOC_ENABLE);
	add(t);
	close(t->fd[2]);
	close(t->fd[0]);
	add(t);
	event_ioctl(t->fd[1], PERF_EVENT_IOC_DISABLE);
	is(event_read(t->fd[1]), 20, "also the member that outlives the others");
	close(t->fd[1]);
}

/* Up to Linux 6.1, perf stops and starts a cpum_cf event for that. */
static void test_neighbour(struct target *t)
{
	int other, i;

	start_orphans(t);
	add(t);
	other = event_start("software", PERF_COUNT_SW_PAGE_FAULTS, 0, t->cpu);
	add(t);
	is(event_read(t->fd[0]), 10, "%s: an orphan loses nothing when another event starts", t->pmu);
	close(other);
	for (i = 3; i--;)
		close(t->fd[i]);
}

static void test_offline(struct target *t)
{
	int i;

	start_orphans(t);
	add(t);
	cpu_set_online(t->cpu, false);
	cpu_set_online(t->cpu, true);
	is(event_read(t->fd[1]), 5, "%s: and one whose CPU goes offline", t->pmu);
	for (i = 3; i--;)
		close(t->fd[i]);
}

int main(void)
{
	struct target hv = { .pmu = "hv_24x7", .config = 8ULL << 32 | 2, .step = 8ULL << 32 };
	struct target cf = { .pmu = "cpum_cf", .step = 1, .cpu = 1 };

	must("fwpmu sim start --frozen");
	test_disable(&hv);
	test_disable(&cf);
	test_neighbour(&hv);
	test_neighbour(&cf);
	test_offline(&cf);
	return done_testing();
}
