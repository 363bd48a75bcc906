// SPDX-License-Identifier: GPL-2.0
/* Which counter a perf event asks for.  Pure code. */
#include "attr.h"

#define CF_NUMBER_MAX		0xffff
/* Cycles and instructions are 0 and 1, and this much higher for user mode. */
#define CF_PROBLEM_STATE_FIRST	32

static bool cf_has_user_twin(u64 number)
{
	return (number & ~(u64)CF_PROBLEM_STATE_FIRST) <= PERF_COUNT_HW_INSTRUCTIONS;
}

/*
 * Cycles and instructions, the only counters that can leave out the kernel.
 * This is arithmetic: a table would be indexed by the user under speculation.
 */
static int cf_generic_number(const struct perf_event_attr *attr, u64 *number,
			     const char **why)
{
	if (attr->exclude_user) {
		*why = "no counter leaves out user mode";
		return -EOPNOTSUPP;
	}
	if (!cf_has_user_twin(attr->config)) {
		*why = "the only generic events are cycles and instructions";
		return attr->config <= PERF_COUNT_HW_BUS_CYCLES ? -ENOENT : -EOPNOTSUPP;
	}
	*number = attr->config | (attr->exclude_kernel ? CF_PROBLEM_STATE_FIRST : 0);
	return 0;
}

static int cf_raw_number(const struct perf_event_attr *attr, u64 *number,
			 const char **why)
{
	if (attr->exclude_kernel || attr->exclude_user || attr->exclude_hv) {
		*why = "this counter cannot leave out a privilege level";
		return -EOPNOTSUPP;
	}
	*number = attr->config;
	return 0;
}

/**
 * cf_counter_from_attr() - find the counter that an event asks for
 * @attr: the event, of any type
 * @own_type: the type of our PMU
 * @counter: receives the counter, which this machine may lack
 * @why: receives the reason for a refusal
 *
 * Return: 0, or the errno for perf_event_open().  ENOENT lets perf try
 * another PMU, such as the sampling facility's.
 */
int cf_counter_from_attr(const struct perf_event_attr *attr, u32 own_type,
			 struct cf_counter *counter, const char **why)
{
	bool own = attr->type == own_type;
	enum cf_set set;
	u64 number;
	int err;

	if (!own && attr->type != PERF_TYPE_HARDWARE && attr->type != PERF_TYPE_RAW) {
		*why = "the event belongs to another PMU";
		return -ENOENT;
	}
	if (attr->sample_period) {
		*why = "these counters raise no interrupt, so they cannot sample";
		return -ENOENT;
	}

	if (attr->type == PERF_TYPE_HARDWARE || (own && cf_has_user_twin(attr->config)))
		err = cf_generic_number(attr, &number, why);
	else
		err = cf_raw_number(attr, &number, why);
	if (err)
		return err;

	cf_for_each_set(set, HWCTR_ALL) {
		if (number - cf_sets[set].first < cf_sets[set].reserved) {
			counter->set = set;
			counter->index = number - cf_sets[set].first;
			return 0;
		}
	}
	*why = "the number belongs to no counter set";
	return number > CF_NUMBER_MAX ? -ENOENT : -EINVAL;
}
