// SPDX-License-Identifier: GPL-2.0
/* Events that nobody reads lose no more than a checkpoint, and keep no CPU awake for it. */
#include <stdio.h>
#include <unistd.h>

#include "cf.h"

#define DIAG		"cpum_cf_diag"
#define DATA_LOST	0x08
#define PERIOD_MS	20

static uint64_t reads_on(int cpu)
{
	struct cf_cpu state = cf_cpu(cpu);

	return state.ecctr + state.stcctm;
}

/* Keep this CPU busy until the checkpoint has executed so many more instructions. */
static bool await_reads(uint64_t count)
{
	uint64_t goal = reads_on(0) + count;
	time_t deadline = time(NULL) + 30;

	while (reads_on(0) < goal)
		if (time(NULL) > deadline)
			return false;
	return true;
}

/* Add 1000, lose the data, and add 500, with a whole checkpoint between each two. */
static void lose_data(const char *pmu, unsigned int reads)
{
	char line[80];

	cf_add(1, 0, 1000);
	ok(await_reads(2 * reads), "%s: the checkpoint reads an event", pmu);
	log_mark();
	cf_set("lose_data", "0");
	await_reads(2 * reads);
	cf_add(1, 0, 500);

	is(pmu_stat(pmu, "resets"), 1, "%s: a loss of data is accounted once", pmu);
	snprintf(line, sizeof(line), "%s: counters were reset: 1 event lost up to", pmu);
	ok(EVENTUALLY(log_count(line) == 1), "%s: and logged, with the time", pmu);
}

static void test_event(void)
{
	int fd = cf_start(1, -1, 0);

	lose_data(CF, 1);
	event_ioctl(fd, PERF_EVENT_IOC_DISABLE);
	is(event_read(fd), 1500, "the count has what came before and after");
	close(fd);
}

static void test_diag(void)
{
	struct diag_event diag = diag_start(-1, 0);
	const struct diag_sample *sample;

	lose_data(DIAG, 5);
	sample = diag_finish(&diag);
	is(sample->sets.value[1], 1500, "so has the one sample");
	ok(sample->trailer[0] & DATA_LOST, "which is flagged");
}

static void test_session(void)
{
	int fd = hwctr_start(1, HWCTR_BASIC);

	cf_add(1, 0, 1000);
	log_mark();
	cf_set("lose_data", "0");
	cf_add(1, 0, 5);
	is(hwctr_read(fd)->cpu[0].value[1], 5, "a session shows the raw counters, which fall");
	ok(EVENTUALLY(log_count("CPU 0 lost the counter data of sets 0x2")), "and the log says why");
	close(fd);
}

/* Without a file: each one that is closed has RCU's threads wake some CPU. */
static void spin(void)
{
	for (time_t end = time(NULL) + 2; time(NULL) < end;)
		continue;
}

/* Whatever else wakes CPU 1 lets its checkpoint run; a timer that woke it would run each time. */
static void test_idle_cpu(void)
{
	int fds[] = { cf_start(1, -1, 0), cf_start(1, -1, 1) };
	struct diag_event diag = diag_start(-1, 1);
	struct cf_cpu before = cf_cpu(1), after;
	uint64_t first = reads_on(0), busy = 0;

	for (int i = 0; i < 30 && busy < 100; i++) {
		spin();
		busy = reads_on(0) - first;
	}
	ok(busy >= 100, "a busy CPU has 100 checkpoints");
	after = cf_cpu(1);
	at_most(after.ecctr - before.ecctr, busy * 3 / 4, "an idle one is not woken for its event");
	at_most((after.stcctm - before.stcctm) / 5, busy * 3 / 4, "nor for a diag event");
	diag_close(&diag);
	cf_close(fds, 2);
}

int main(void)
{
	pin_to_cpu(0);
	cf_load("");
	set_checkpoint_ms(PERIOD_MS);
	test_event();
	test_diag();
	test_session();
	/* Only a kernel that can stop the tick has this file.  Debian's for s390x cannot. */
	if (access("/proc/sys/kernel/timer_migration", F_OK))
		skip("this kernel's tick never stops", "an idle CPU is not woken");
	else
		test_idle_cpu();
	return done_testing();
}
