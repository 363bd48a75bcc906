// SPDX-License-Identifier: GPL-2.0
/* Which counters a machine has, and what a user may ask for.  Pure code. */
#include "rules.h"

#define CF_NUMBER_MAX		0xffff
/* Cycles and instructions are 0 and 1, and this much higher for user mode. */
#define CF_PROBLEM_STATE_FIRST	32

const struct cf_set_info cf_sets[CF_SETS] = {
	[CF_BASIC]	   = { "basic",		HWCTR_BASIC,	       0,  32, 1 },
	[CF_PROBLEM_STATE] = { "problem-state",	HWCTR_PROBLEM_STATE,  32,  32, 2 },
	[CF_CRYPTO]	   = { "crypto",	HWCTR_CRYPTO,	      64,  64, 3 },
	[CF_EXTENDED]	   = { "extended",	HWCTR_EXTENDED,	     128, 160, 0 },
	/* 9 rather than 5, which would leave a loss alert pending. */
	[CF_MT]		   = { "MT-diagnostic",	HWCTR_MT_DIAGNOSTIC, 448,  48, 9 },
};

/* Versions only ever add counters, so an unknown one has the newest sizes. */
static u16 cf_set_size(enum cf_set set, u16 cfvn, u16 csvn)
{
	switch (set) {
	case CF_BASIC:
		return cfvn ? 6 : 0;
	case CF_PROBLEM_STATE:
		return cfvn >= 3 ? 2 : cfvn == 1 ? 6 : 0;
	case CF_CRYPTO:
		return csvn >= 6 ? 20 : csvn ? 16 : 0;
	case CF_EXTENDED:
		if (csvn >= 3)
			return csvn >= 6 ? CF_SET_MAX : 128;
		return csvn == 2 ? 48 : csvn ? 32 : 0;
	default:
		return csvn >= 4 ? 48 : 0;
	}
}

void cf_machine_set_version(struct cf_machine *machine, u16 cfvn, u16 csvn)
{
	enum cf_set set;

	machine->cfvn = cfvn;
	machine->csvn = csvn;
	machine->present = 0;
	cf_for_each_set(set, HWCTR_ALL) {
		machine->size[set] = cf_set_size(set, cfvn, csvn);
		if (machine->size[set])
			machine->present |= cf_sets[set].mask;
	}
}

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

/* The most bytes that one CPU adds to the reply to a READ */
size_t cf_hwctr_record_size(const struct cf_machine *machine, u16 sets)
{
	size_t size = sizeof(struct s390_ctrset_cpudata);
	enum cf_set set;

	cf_for_each_set(set, sets)
		size += sizeof(struct s390_ctrset_setdata) + machine->size[set] * sizeof(u64);
	return size;
}

/* The bytes of a user's CPU mask that matter on a machine with so many CPUs */
size_t cf_hwctr_mask_size(u64 user_size, unsigned int cpus)
{
	return min_t(u64, user_size, DIV_ROUND_UP(cpus, 64) * sizeof(u64));
}
