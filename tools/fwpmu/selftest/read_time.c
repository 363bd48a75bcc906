// SPDX-License-Identifier: GPL-2.0
/* What a read costs.  The quickest of several is the one that nothing disturbed. */
#include "fwpmu/selftest/compare.h"
#include "lib/base/progress.h"

#define READS	16

static int timed_read(struct group *group, double *quickest_us)
{
	double from = monotonic_seconds();
	int err = group_read(group);
	double us = (monotonic_seconds() - from) * 1e6;

	if (!*quickest_us || us < *quickest_us)
		*quickest_us = us;
	return err;
}

static char *time_group(struct group *group, const struct event *events, size_t count)
{
	char *text = xasprintf("%zu counter%s", count, plural(count));
	double us = 0;
	int err = 0;
	u64 calls;

	for (size_t i = 0; i < count && !err; i++)
		err = group_add(group, &events[i]);
	err = err ?: group_enable(group, true);
	calls = pmu_stat(group->pmu, "calls");
	for (int i = 0; i < READS && !err; i++)
		err = timed_read(group, &us);
	calls = (pmu_stat(group->pmu, "calls") - calls + READS / 2) / READS;

	if (err)
		append(&text, " ", "failed (%s)", strerror(-err));
	else
		append(&text, " ", "in %.1f us", us);
	if (!err && group->pmu->ours)
		append(&text, " ", "and %llu call%s", calls, plural(calls));
	return text;
}

char *read_time(const struct event *events, size_t count, int cpu)
{
	struct group group = { .pmu = events[0].pmu, .cpu = cpu };
	char *text;

	/* From elsewhere, the time includes waking that CPU. */
	stay_on_cpu(cpu);
	text = time_group(&group, events, count);
	group_close(&group);
	stay_on_cpu(-1);
	return text;
}
