// SPDX-License-Identifier: GPL-2.0
/* Counting the facility instructions of whichever cpum_cf driver is loaded. */
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "cf.h"

#define TIMES		200
#define GROUP_MAX	(6 + 160)

static double cpu_us(void)
{
	struct timespec now;

	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
	return now.tv_sec * 1e6 + now.tv_nsec / 1e3;
}

struct cf_cost cf_measure(void (*work)(void *arg), void *arg, unsigned int times)
{
	uint64_t here = cf_cpu(0).instructions, all = cf_cpu(-1).instructions;
	unsigned int batch = (times + 9) / 10, done;
	double least = 0;

	/* The guest's clock runs on while the host does something else. */
	for (done = 0; done < times; done += batch) {
		double us = cpu_us();

		for (unsigned int i = 0; i < batch; i++)
			work(arg);
		us = cpu_us() - us;
		if (!done || us < least)
			least = us;
	}
	all = cf_cpu(-1).instructions - all;
	here = cf_cpu(0).instructions - here;
	return (struct cf_cost) {
		.instructions = (double)all / done,
		.elsewhere = all > here ? (double)(all - here) / done : 0,
		.us = least / batch,
	};
}

struct group {
	unsigned int count;
	int fds[GROUP_MAX];
};

static void start_group(struct group *group, pid_t pid, int cpu)
{
	unsigned int counters[GROUP_MAX];

	for (unsigned int i = 0; i < group->count; i++)
		counters[i] = i < 6 ? i : 128 + i - 6;
	cf_group(group->fds, counters, group->count, pid, cpu);
	event_ioctl(group->fds[0], PERF_EVENT_IOC_ENABLE);
}

static long switches(void)
{
	struct rusage usage;

	getrusage(RUSAGE_SELF, &usage);
	return usage.ru_nvcsw + usage.ru_nivcsw;
}

static void doze(void *unused UNUSED)
{
	usleep(500);
}

/* A sleep may not switch, and other things do: go by the kernel's own tally. */
struct cf_cost cf_switch_cost(unsigned int counters)
{
	struct group group = { .count = counters };
	struct cf_cost cost;
	double share;
	long before;

	start_group(&group, 0, -1);
	before = switches();
	cost = cf_measure(doze, NULL, TIMES);
	share = (double)TIMES / (switches() - before);
	cf_close(group.fds, counters);
	cost.instructions *= share;
	cost.elsewhere = 0;
	return cost;
}

static void read_group(void *arg)
{
	uint64_t values[GROUP_MAX];
	struct group *group = arg;

	if (group_read(group->fds[0], values, group->count))
		bail("cannot read a group");
}

struct cf_cost cf_read_cost(unsigned int counters)
{
	struct group group = { .count = counters };
	struct cf_cost cost;

	start_group(&group, -1, 0);
	cost = cf_measure(read_group, &group, TIMES);
	cf_close(group.fds, counters);
	return cost;
}
