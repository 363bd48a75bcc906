// SPDX-License-Identifier: GPL-2.0
/* A task's group is started and stopped as one batch, on old perf cores too. */
#include <sys/ioctl.h>
#include <unistd.h>

#include "cf.h"

static int join(int leader, struct perf_event_attr attr, bool disabled)
{
	int fd;

	attr.disabled = disabled;
	fd = event_open(&attr, 0, -1, leader);
	if (fd < 0)
		bail("cannot join a group");
	return fd;
}

static bool counts_across_switches(int fd, unsigned int counter)
{
	uint64_t before = event_read(fd);

	usleep(1000);
	cf_add(counter, 0, 7);
	usleep(1000);
	return event_read(fd) == before + 7;
}

/* The members for which the batch must not wait come last. */
static void test_mixed_group(void)
{
	struct perf_event_attr clock = { .size = sizeof(clock), .type = PERF_TYPE_SOFTWARE };
	int leader = join(-1, event_attr(CF, 0, 0), true);
	int member = join(leader, event_attr(CF, 1, 0), false);
	int off = join(leader, event_attr(CF, 2, 0), true);
	int foreign = join(leader, clock, false);

	event_ioctl(leader, PERF_EVENT_IOC_ENABLE);
	ok(counts_across_switches(member, 1), "a group counts if it ends in a disabled and a foreign event");
	close(leader);
	ok(counts_across_switches(member, 1), "a member counts on when its leader is closed");
	close(member);
	is(cf_cpu(-1).enabled, 0, "and the set goes off with the last that ran");
	close(off);
	close(foreign);
}

int main(void)
{
	double cost;

	pin_to_cpu(0);
	cf_load("");
	cost = cf_switch_cost(32).instructions;
	/* It is 6, but a busy host blurs the tally of switches.  One by one it is 68. */
	ok(cost < 12, "switching a group of 32 out and in takes %.1f instructions", cost);
	test_mixed_group();
	return done_testing();
}
