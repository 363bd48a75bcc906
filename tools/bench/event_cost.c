// SPDX-License-Identifier: GPL-2.0
/* What using one event costs its caller: event_cost PMU PMU CONFIG */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "guest.h"

/* Many short ones: some will not be disturbed by the host. */
#define ROUNDS	200

struct subject {
	struct perf_event_attr attr;
	int fd;
};

static void read_once(const struct subject *subject)
{
	event_read(subject->fd);
}

static void sample_like_likwid(const struct subject *subject)
{
	event_ioctl(subject->fd, PERF_EVENT_IOC_DISABLE);
	event_read(subject->fd);
	event_ioctl(subject->fd, PERF_EVENT_IOC_ENABLE);
}

static void open_and_close(const struct subject *subject)
{
	int fd = event_open(&subject->attr, -1, 0, -1);

	event_ioctl(fd, PERF_EVENT_IOC_ENABLE);
	close(fd);
}

static const struct workload {
	const char *name;
	void (*run)(const struct subject *subject);
	int repeats;
} workloads[] = {
	{ "read", read_once, 200 },
	{ "disable, read, enable", sample_like_likwid, 50 },
	{ "open and close one more", open_and_close, 5 },
};

static double measure(const struct workload *workload, const char *pmu, uint64_t config)
{
	struct subject subject = { event_attr(pmu, config, 0), event_start(pmu, config, 0, 0) };
	double time;

	workload->run(&subject);
	time = now_seconds();
	for (int i = 0; i < workload->repeats; i++)
		workload->run(&subject);
	time = 1e6 * (now_seconds() - time);
	close(subject.fd);
	return time / workload->repeats;
}

int main(int argc, char **argv)
{
	if (argc != 4)
		bail("usage: event_cost PMU PMU CONFIG");

	pin_to_cpu(0);
	printf("%-26s %18s %18s  ratio\n", "microseconds, best round", argv[1], argv[2]);
	for (size_t i = 0; i < ARRAY_SIZE(workloads); i++) {
		double best[2] = { 1e30, 1e30 };

		/* In turns, so that a busy host slows both alike. */
		for (int turn = 0; turn < 2 * ROUNDS; turn++) {
			double time = measure(&workloads[i], argv[1 + turn % 2],
					      strtoull(argv[3], NULL, 0));

			if (time < best[turn % 2])
				best[turn % 2] = time;
		}
		printf("%-26s %18.2f %18.2f  %5.2f\n", workloads[i].name, best[0], best[1],
		       best[1] / best[0]);
	}
	return 0;
}
