/* SPDX-License-Identifier: GPL-2.0 */
/* Which counter a perf event asks for.  Pure code. */
#ifndef CPUM_CF_ATTR_H
#define CPUM_CF_ATTR_H

#include <linux/perf_event.h>

#include "sets.h"

struct cf_counter {
	enum cf_set set;
	unsigned int index;
};

int cf_counter_from_attr(const struct perf_event_attr *attr, u32 own_type,
			 struct cf_counter *counter, const char **why);

#endif /* CPUM_CF_ATTR_H */
