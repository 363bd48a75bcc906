// SPDX-License-Identifier: GPL-2.0
// kernel: 5.10 6.1 DIR
// lab: --append init_on_free=1
/*
 * Up to Linux 6.1 a task's context can keep pointing at the PMU of a closed event.
 * Freed memory has to be wiped, or using that pointer would go unnoticed.
 */
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cf.h"

static void test_unload(const char *pmu, uint64_t config)
{
	struct perf_event_attr attr = event_attr(pmu, config, 0);
	pid_t child = fork();
	int fd, status;

	if (!child) {
		raise(SIGSTOP);
		/* Whoever schedules this event calls through the context's PMU. */
		attr = (struct perf_event_attr){ .size = sizeof(attr), .type = PERF_TYPE_SOFTWARE };
		_exit(event_open(&attr, 0, -1, -1) < 0 || usleep(1000));
	}
	waitpid(child, &status, WUNTRACED);
	attr.sample_type = PERF_SAMPLE_RAW;
	attr.disabled = 0;
	fd = event_open(&attr, child, -1, -1);
	ok(fd >= 0 && sh("rmmod fwpmu_cpum_cf 2>/dev/null"), "an open %s event pins the driver", pmu);
	close(fd);
	must("rmmod fwpmu_cpum_cf");
	kill(child, SIGCONT);
	ok(waitpid(child, &status, 0) == child && !status,
	   "a task that slept through the close and the unload wakes unharmed");
	cf_load("");
}

int main(void)
{
	cf_load("");
	test_unload(CF, 0);
	test_unload("cpum_cf_diag", 0xbc000);
	return done_testing();
}
