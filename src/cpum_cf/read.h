/* SPDX-License-Identifier: GPL-2.0 */
/* The instructions that read the executing CPU's counters, with interrupts off. */
#ifndef CPUM_CF_READ_H
#define CPUM_CF_READ_H

#include "control.h"

unsigned int cf_read_counters(struct fwpmu_pmu *pmu, enum cf_set set, unsigned int count,
			      u64 *values);
int cf_read_set(struct fwpmu_pmu *pmu, enum cf_set set, u64 *values, unsigned int *budget);

/* One ECCTR.  Returns 0 or -EIO. */
static __always_inline int cf_read_counter(enum cf_set set, unsigned int index, u64 *value)
{
	unsigned int number = cf_sets[set].first + index;
	int status = cf_facility.cpu->ecctr(number, value);

	fwpmu_account_call(cf_facility.pmu, "ECCTR", status, 1);
	if (likely(!status))
		return 0;
	fwpmu_account_failure(cf_facility.pmu, -EIO,
			      "ECCTR of counter %u failed with status %d", number, status);
	return -EIO;
}

#endif /* CPUM_CF_READ_H */
