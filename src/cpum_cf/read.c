// SPDX-License-Identifier: GPL-2.0
/* Reading many counters of a set at one instant. */
#include "read.h"

#define CC_SHORT	2	/* STCCTM: the set has fewer counters */

/**
 * cf_read_counters() - read the first counters of a set with one STCCTM
 * @pmu: who accounts for it
 * @set: the set
 * @count: how many
 * @values: receives them
 *
 * A machine whose set is shorter does not say by how much.  The words that it
 * leaves alone show it, and become 0.
 *
 * Return: how many it stored; 0 if the instruction failed.
 */
unsigned int cf_read_counters(struct fwpmu_pmu *pmu, enum cf_set set, unsigned int count,
			      u64 *values)
{
	unsigned int i;
	int status;

	memset(values, 0xff, count * sizeof(*values));
	status = cf_facility.cpu->stcctm(cf_sets[set].m3, count, (__force __be64 *)values);
	fwpmu_account_call(pmu, "STCCTM", status, count);
	if (status < 0 || status > CC_SHORT) {
		fwpmu_account_failure(pmu, -EIO, "STCCTM of the %s set failed with status %d",
				      cf_sets[set].name, status);
		return 0;
	}

	while (status == CC_SHORT && count && values[count - 1] == U64_MAX)
		values[--count] = 0;
	for (i = 0; i < count; i++)
		be64_to_cpus(&values[i]);
	return count;
}

/* A whole set, with retries.  Returns as cf_set_status() does. */
int cf_read_set(struct fwpmu_pmu *pmu, enum cf_set set, u64 *values, unsigned int *budget)
{
	unsigned int tries = CF_TRIES;
	int err;

	for (;;) {
		err = cf_set_status(set);
		if (!err && !cf_read_counters(pmu, set, cf_facility.machine.size[set], values))
			err = -EIO;
		if (err != -EIO || !--tries || !cf_spend(budget))
			break;
		cf_sets_recheck(budget);
	}
	if (!err)
		fwpmu_account_read(pmu);
	return err;
}
