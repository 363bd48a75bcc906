// SPDX-License-Identifier: GPL-2.0
/* Our cpum_cf beside the in-tree driver; Documentation/figures.md has the method. */
#include <stdio.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "cf.h"

#define TIMES	50
#define ROUNDS	9

static void use_event(void *unused UNUSED)
{
	close(cf_start(0, -1, 0));
}

static struct cf_cost event_cost(unsigned int unused UNUSED)
{
	return cf_measure(use_event, NULL, TIMES);
}

static void use_ungrouped(void *count)
{
	int fds[160];

	for (unsigned int i = 0; i < *(unsigned int *)count; i++)
		fds[i] = cf_start(128 + i, -1, 0);
	cf_close(fds, *(unsigned int *)count);
}

static struct cf_cost ungrouped_cost(unsigned int count)
{
	return cf_measure(use_ungrouped, &count, 5);
}

static struct cf_cost shared_switch_cost(unsigned int counters)
{
	int fds[] = { cf_start(0, -1, 0), cf_start(128, -1, 0) };
	struct cf_cost cost = cf_switch_cost(counters);

	cf_close(fds, 2);
	return cost;
}

static void take_sample(void *arg)
{
	struct diag_event *diag = arg;

	event_ioctl(diag->fd, PERF_EVENT_IOC_ENABLE);
	event_ioctl(diag->fd, PERF_EVENT_IOC_DISABLE);
}

static struct cf_cost sample_cost(unsigned int unused UNUSED)
{
	struct perf_event_attr attr = diag_attr();
	struct diag_event diag = diag_open(&attr, -1, 0);
	struct cf_cost cost = cf_measure(take_sample, &diag, TIMES);

	diag_close(&diag);
	return cost;
}

static void use_session(void *unused UNUSED)
{
	int fd = hwctr_start(1, HWCTR_ALL);

	hwctr_read(fd);
	close(fd);
}

static struct cf_cost session_cost(unsigned int unused UNUSED)
{
	return cf_measure(use_session, NULL, TIMES);
}

static const struct {
	const char *name;
	struct cf_cost (*run)(unsigned int size);
	unsigned int size;
} workloads[] = {
	{ "switch out and in, 1 counter", cf_switch_cost, 1 },
	{ "switch out and in, group of 32", cf_switch_cost, 32 },
	{ "the same beside CPU-wide events", shared_switch_cost, 32 },
	{ "read 1 counter", cf_read_cost, 1 },
	{ "read a group of 32", cf_read_cost, 32 },
	{ "open, start, close 1 event", event_cost, 0 },
	{ "the same, 32 ungrouped", ungrouped_cost, 32 },
	{ "a diag sample", sample_cost, 0 },
	{ "a hwctr session on one CPU", session_cost, 0 },
};

/* The quickest round: QEMU translates code on first use, and its host is busy. */
static void run(const char *driver, struct cf_cost *best)
{
	must("modprobe %s", driver);
	for (size_t i = 0; i < ARRAY_SIZE(workloads); i++) {
		struct cf_cost cost = workloads[i].run(workloads[i].size);

		if (!best[i].us || cost.us < best[i].us)
			best[i] = cost;
	}
	/* The last event's reference goes a moment after its close. */
	must("until rmmod %s 2>/dev/null; do sleep 0.1; done", driver);
}

int main(void)
{
	struct cf_cost ours[ARRAY_SIZE(workloads)] = {}, peer[ARRAY_SIZE(workloads)] = {};
	struct utsname system;

	pin_to_cpu(0);
	must("modprobe fwpmu_sim frozen=1");

	/* In turns, so that a busy spell slows both alike. */
	for (int round = 0; round < ROUNDS; round++) {
		run("fwpmu_cpum_cf", ours);
		run("in_tree_cpum_cf", peer);
	}

	uname(&system);
	printf("%-32s %22s %15s %22s\n", system.release, "instructions", "on other CPUs",
	       "CPU time, us");
	printf("%-32s %7s %7s %6s %7s %7s %7s %7s %6s\n", "", "ours", "in-tree", "ratio",
	       "ours", "in-tree", "ours", "in-tree", "ratio");
	for (size_t i = 0; i < ARRAY_SIZE(workloads); i++)
		printf("%-32s %7.1f %7.1f %6.2f %7.1f %7.1f %7.1f %7.1f %6.2f\n", workloads[i].name,
		       ours[i].instructions, peer[i].instructions,
		       ours[i].instructions / peer[i].instructions,
		       ours[i].elsewhere, peer[i].elsewhere, ours[i].us, peer[i].us,
		       ours[i].us / peer[i].us);
	return 0;
}
