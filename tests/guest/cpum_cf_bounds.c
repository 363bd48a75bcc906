// SPDX-License-Identifier: GPL-2.0
/* Whatever the machine answers, a callback of cpum_cf executes a bounded number of instructions. */
#include <stdio.h>
#include <unistd.h>

#include "cf.h"

#define EXTENDED	128
#define EXTENDED_SIZE	160
#define BUDGET		16

/* One system call, which makes that many callbacks */
struct step {
	const char *name;
	void (*run)(int fd);
	unsigned int callbacks;
};

static uint64_t values[EXTENDED_SIZE];
static unsigned int members;

static void enable(int fd)
{
	event_ioctl(fd, PERF_EVENT_IOC_ENABLE);
}

static void disable(int fd)
{
	event_ioctl(fd, PERF_EVENT_IOC_DISABLE);
}

static void read_all(int fd)
{
	group_read(fd, values, members);
}

static void start_session(int fd)
{
	hwctr_try_start(fd, 1, HWCTR_ALL);
}

static void read_session(int fd)
{
	static uint64_t reply[1024];

	hwctr_try_read(fd, reply);
}

static void stop_session(int fd)
{
	hwctr_ioctl(fd, S390_HWCTR_STOP, NULL);
}

/* Its instructions, under the simulator's @file set to @faults */
static int64_t cost(const struct step *step, int fd, const char *file, const char *faults)
{
	uint64_t calls = sim_calls(CF);

	cf_set(file, faults);
	step->run(fd);
	cf_set(file, "0");
	return sim_calls(CF) - calls;
}

/* Each of three steps in turn meets each kind of fault. */
static void test_steps(const char *what, const struct step *steps, int fd)
{
	int64_t healthy[3], worst[3] = {};
	char faults[32];

	for (int i = 0; i < 3; i++)
		healthy[i] = cost(&steps[i], fd, "fail", "0");

	for (int round = 0; round < 3 * 16; round++) {
		int kind = round / 3;

		if (kind < 8)
			sprintf(faults, "1000 0 %d", kind);
		else
			sprintf(faults, "%d 0 %d", 10 * (kind - 6), round);
		for (int i = 0; i < 3; i++) {
			int64_t calls = cost(&steps[i], fd, kind < 8 ? "fail" : "fail_rate",
					     i >= round % 3 ? faults : "0");

			if (calls > worst[i])
				worst[i] = calls;
		}
	}

	for (int i = 0; i < 3; i++)
		at_most(worst[i], 2 * healthy[i] + BUDGET * steps[i].callbacks,
			"%s, %s: %d instructions when healthy, %d at worst", what, steps[i].name,
			(int)healthy[i], (int)worst[i]);
}

static void test_group(const char *what, const unsigned int *counters, unsigned int count)
{
	/* Where software PMUs share a context, each event starts and stops by itself. */
	unsigned int callbacks = kernel_has("PMU_CONTEXT") ? 1 : count;
	const struct step steps[] = {
		{ "start", enable, callbacks }, { "read", read_all, 1 }, { "stop", disable, callbacks },
	};
	int fds[count];

	members = count;
	cf_group(fds, counters, count, -1, 0);
	test_steps(what, steps, fds[0]);
	cf_close(fds, count);
}

static void test_diag(void)
{
	static const struct step steps[] = {
		{ "start", enable, 1 }, { "another start", enable, 0 }, { "stop", disable, 1 },
	};
	struct perf_event_attr attr = diag_attr();
	struct diag_event diag = diag_open(&attr, -1, 0);

	test_steps("a diag event", steps, diag.fd);
	diag_close(&diag);
}

static void test_session(void)
{
	/* START asks for the authorization, starts, and undoes that if it fails. */
	static const struct step steps[] = {
		{ "START", start_session, 3 }, { "READ", read_session, 1 }, { "STOP", stop_session, 1 },
	};
	int fd = hwctr_open();

	test_steps("a session", steps, fd);
	close(fd);
}

/* The machine lacks the last 100 counters of a group, which comes in descending order. */
static void test_short_set(const char *what, int64_t healthy)
{
	static const struct step read_step = { "read", read_all, 1 }, stop = { "stop", disable, 1 };
	unsigned int counters[EXTENDED_SIZE];
	int fds[EXTENDED_SIZE];

	members = EXTENDED_SIZE;
	for (unsigned int i = 0; i < members; i++)
		counters[i] = EXTENDED + members - 1 - i;
	cf_group(fds, counters, members, -1, 0);
	enable(fds[0]);
	cf_add(EXTENDED + 59, 0, 7);
	cf_add(EXTENDED + 60, 0, 9);

	at_most(cost(&read_step, fds[0], "missing", "100"), healthy + 1,
		"%s: counters that a set lacks cost a read nothing", what);
	ok(values[100] == 7 && values[99] == 0, "%s: the others count", what);
	read_all(fds[0]);
	ok(values[99] == 9 && !pmu_stat(CF, "resets"), "%s: and they keep their baselines", what);
	if (kernel_has("PMU_CONTEXT"))
		at_most(cost(&stop, fds[0], "missing", "100"), 2 * (healthy + 1) + BUDGET,
			"%s: nor do they make a stop long", what);
	cf_close(fds, members);
}

int main(void)
{
	static const unsigned int all_sets[] = { 0, 1, 32, 33, 64, 65, 128, 129, 448, 449 };

	pin_to_cpu(0);
	cf_load("");
	set_checkpoint_ms(0);
	test_short_set("STCCTM", 1);
	test_group("one counter", all_sets, 1);
	test_group("five sets", all_sets, ARRAY_SIZE(all_sets));
	test_diag();
	test_session();

	cf_reload("stcctm=0");
	test_short_set("ECCTR", 61);
	test_group("five sets without STCCTM", all_sets, ARRAY_SIZE(all_sets));
	return done_testing();
}
