// SPDX-License-Identifier: GPL-2.0
/*
 * Quick ways to what nearly every operation needs.  Under emulation an open
 * costs as much as ten reads, and a call to another CPU as a hundred.
 */
#define _GNU_SOURCE
#include <fcntl.h>
#include <inttypes.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "stress.h"

void run_on(int cpu)
{
	static int pinned = -1;
	cpu_set_t allowed;

	if (cpu == pinned && cpu == sched_getcpu())
		return;

	CPU_ZERO(&allowed);
	CPU_SET(cpu, &allowed);
	pinned = sched_setaffinity(0, sizeof(allowed), &allowed) ? -1 : cpu;
	if (pinned < 0 && cpu == STABLE_CPU)
		bail("cannot move to CPU %d: %m", cpu);
}

/* The mask has one CPU, or one for each half of the CPUs. */
int owner_of(enum driver driver, int cpu)
{
	const char *mask = file_text(PMU_DIR "/%s/cpumask", driver_names[driver].pmu);
	const char *second = mask ? strpbrk(mask, ",-") : NULL;

	if (!mask)
		return cpu;
	return atoi(second && cpu >= cpus / 2 ? second + 1 : mask);
}

void add_count(enum driver driver, uint64_t config, uint64_t config1, int cpu, uint64_t delta)
{
	static int fds[DRIVERS];
	char text[128];
	int len;

	if (!fds[driver]) {
		sprintf(text, SIM_DIR "/%s/counter", driver_names[driver].model);
		fds[driver] = open(text, O_WRONLY);
	}
	len = sprintf(text, "add %#" PRIx64 " %#" PRIx64 " %d %" PRIu64, config, config1, cpu, delta);
	if (write(fds[driver], text, len) != len)
		bail("%s: %s: %m", driver_names[driver].model, text);
}

uint64_t account_of(enum driver driver, enum account account)
{
	static const char *const names[ACCOUNTS] = { "failures", "gaps", "resets" };
	static int fds[DRIVERS][ACCOUNTS];
	int *fd = &fds[driver][account];
	char text[128] = "";

	/* A reload of the driver leaves a dead descriptor. */
	if (*fd && pread(*fd, text, sizeof(text) - 1, 0) > 0)
		return strtoull(text, NULL, 10);

	if (*fd)
		close(*fd);
	sprintf(text, PMU_DIR "/%s/fwpmu/%s", driver_names[driver].pmu, names[account]);
	*fd = open(text, O_RDONLY);
	return file_number("%s", text);
}
