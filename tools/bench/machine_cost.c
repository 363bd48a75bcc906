// SPDX-License-Identifier: GPL-2.0
/* What starting a simulated machine costs, and a 24x7 call on it. */
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

#include "guest.h"

#define TURNS	3
#define ROUNDS	10
#define READS	200
#define GROUP	32

/* The least times of all turns, and the memory of the first, which no cache has served */
struct cost {
	const char *name, *options;
	double start_s, kernel_mib, one_us, group_us;
};

static void keep_least(double *least, double value)
{
	if (!*least || value < *least)
		*least = value;
}

/* Free memory lags behind what is freed, so add up what the kernel holds. */
static double kernel_mib(void)
{
	must("awk '/^(Slab|VmallocUsed|Percpu):/ { kib += $2 } END { print kib }' /proc/meminfo >/tmp/kib");
	return file_number("/tmp/kib") / 1024.0;
}

/* The first four counters of our partition's first virtual CPUs, which both machines have */
static void time_calls(double *least_us, unsigned int count)
{
	uint64_t values[GROUP];
	int fds[GROUP];

	for (uint64_t i = 0; i < count; i++) {
		struct perf_event_attr attr =
			event_attr("hv_24x7", (0x18 + i % 4 * 8) << 32 | i / 4 << 16 | 3, 1);

		attr.read_format = PERF_FORMAT_GROUP;
		attr.disabled = !i;
		fds[i] = event_open(&attr, -1, 0, i ? fds[0] : -1);
		if (fds[i] < 0)
			bail("cannot open an event: %s", strerror(-fds[i]));
	}
	event_ioctl(fds[0], PERF_EVENT_IOC_ENABLE);

	for (int round = 0; round < ROUNDS; round++) {
		uint64_t calls = sim_calls("hv_24x7");
		double time = now_seconds();

		for (int i = 0; i < READS; i++)
			group_read(fds[0], values, count);
		time = now_seconds() - time;
		keep_least(least_us, 1e6 * time / (sim_calls("hv_24x7") - calls));
	}
	while (count--)
		close(fds[count]);
}

static void measure(struct cost *cost)
{
	double before = kernel_mib(), time = now_seconds();

	must("fwpmu sim start %s", cost->options);
	keep_least(&cost->start_s, now_seconds() - time);
	if (!cost->kernel_mib)
		cost->kernel_mib = kernel_mib() - before;
	time_calls(&cost->one_us, 1);
	time_calls(&cost->group_us, GROUP);
	must("fwpmu sim stop");
}

int main(void)
{
	struct cost costs[] = {
		{ .name = "default", .options = "" },
		{ .name = "e1080", .options = "--machine e1080" },
	};
	struct rusage usage;

	pin_to_cpu(0);
	/* In turns, so that a busy host slows both alike. */
	for (int turn = 0; turn < 2 * TURNS; turn++)
		measure(&costs[turn % 2]);

	printf("machine  start, s  kernel, MiB  call for 1, us  call for %d, us\n", GROUP);
	for (struct cost *cost = costs; cost < costs + ARRAY_SIZE(costs); cost++)
		printf("%-8s %8.2f %12.1f %15.1f %16.1f\n", cost->name, cost->start_s,
		       cost->kernel_mib, cost->one_us, cost->group_us);
	getrusage(RUSAGE_CHILDREN, &usage);
	printf("No process took more than %.1f MiB.\n", usage.ru_maxrss / 1024.0);
	return 0;
}
