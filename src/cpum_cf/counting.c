// SPDX-License-Identifier: GPL-2.0
/*
 * The cpum_cf PMU: one event is one 64-bit counter of the CPU it runs on.
 * The counters have fixed functions, so any number of events fit at once.
 */
#include <linux/nospec.h>
#include <linux/percpu.h>

#include "cpum_cf.h"

struct cf_event {
	struct fwpmu_event base;
	struct cf_counter counter;
};

static struct cf_counter *cf_counter_of(struct fwpmu_event *ev)
{
	return &container_of(ev, struct cf_event, base)->counter;
}

static int cf_check_available(const struct cf_counter *counter, const char **why)
{
	u16 usable, mask = cf_sets[counter->set].mask;

	if (!(cf_authorized(&usable) & mask)) {
		*why = "its counter set is not authorized in the LPAR's profile";
		return -ENOENT;
	}
	if (counter->index >= cf_facility.machine.size[counter->set]) {
		*why = "this machine has no such counter";
		return -EOPNOTSUPP;
	}
	if (!(usable & mask)) {
		*why = "the MT-diagnostic set needs SMT";
		return -EOPNOTSUPP;
	}
	return 0;
}

static int cf_check(struct fwpmu_pmu *pmu, struct perf_event *event)
{
	struct cf_counter counter;
	const char *why;
	int err;

	err = cf_counter_from_attr(&event->attr, pmu->pmu.type, &counter, &why);
	/* Refusing to inherit an event that lost its set would fail the fork. */
	if (!err && !event->parent)
		err = cf_check_available(&counter, &why);

	/* perf offers events of the shared types to everyone: no news there. */
	if (err && event->attr.type == pmu->pmu.type)
		return fwpmu_refuse(pmu, err, "event %#llx: %s", event->attr.config, why);
	return err;
}

static int cf_open(struct fwpmu_event *ev)
{
	struct cf_counter *counter = cf_counter_of(ev);
	const char *why;
	int err;

	err = cf_counter_from_attr(&ev->event->attr, ev->pmu->pmu.type, counter, &why);
	/* The user chose this index, and cf_fetch_set() reads an array with it. */
	counter->index = array_index_nospec(counter->index, CF_SET_MAX);
	return err;
}

static void cf_start(struct fwpmu_event *ev)
{
	cf_sets_get(cf_sets[cf_counter_of(ev)->set].mask);
}

static void cf_stop(struct fwpmu_event *ev)
{
	cf_sets_put(cf_sets[cf_counter_of(ev)->set].mask);
}

static void cf_commit(struct fwpmu_pmu *pmu)
{
	cf_sets_commit();
}

/* The indexes that a request needs of one set */
struct cf_range {
	unsigned int first;
	unsigned int last;
};

static int cf_fetch_singly(struct fwpmu_request *request, enum cf_set set)
{
	struct fwpmu_event *ev;
	int err = 0;
	u64 value;

	fwpmu_for_each_event(ev, request) {
		if (cf_counter_of(ev)->set != set)
			continue;
		if (cf_read_counter(cf_counter_of(ev), &value))
			err = -EIO;
		else
			fwpmu_event_value(ev, value, cf_set_epoch(set));
	}
	return err;
}

/* One instruction, so the values are of one instant.  Returns 0 or -EIO. */
static int cf_fetch_set(struct fwpmu_request *request, enum cf_set set,
			const struct cf_range *range)
{
	const struct cf_counter last = { .set = set, .index = range->last };
	u64 *values = this_cpu_ptr(cf_facility.scratch)->fetched;
	u64 epoch = cf_set_epoch(set);
	struct fwpmu_event *ev;
	int err;

	if (range->first == range->last)
		err = cf_read_counter(&last, &values[last.index]);
	else
		err = cf_read_counters(cf_facility.pmu, set, last.index + 1, values);
	if (err == -ERANGE)
		return cf_fetch_singly(request, set);
	if (err)
		return err;

	fwpmu_for_each_event(ev, request)
		if (cf_counter_of(ev)->set == set)
			fwpmu_event_value(ev, values[cf_counter_of(ev)->index], epoch);
	return 0;
}

/*
 * A set that we may no longer use is disabled and so stands at zero.  Saying
 * that, rather than failing, keeps the rest of a group readable.
 */
static void cf_fetch_withdrawn(struct fwpmu_request *request, enum cf_set set)
{
	struct fwpmu_event *ev;

	fwpmu_account_failure(cf_facility.pmu, -EACCES, "the %s set is no longer authorized",
			      cf_sets[set].name);
	fwpmu_for_each_event(ev, request)
		if (cf_counter_of(ev)->set == set)
			fwpmu_event_value(ev, 0, cf_set_epoch(set));
}

static u16 cf_find_ranges(struct fwpmu_request *request, struct cf_range *ranges)
{
	struct fwpmu_event *ev;
	u16 sets = 0;

	fwpmu_for_each_event(ev, request) {
		const struct cf_counter *counter = cf_counter_of(ev);
		struct cf_range *range = &ranges[counter->set];
		bool seen = sets & cf_sets[counter->set].mask;

		range->first = seen ? min(range->first, counter->index) : counter->index;
		range->last = seen ? max(range->last, counter->index) : counter->index;
		sets |= cf_sets[counter->set].mask;
	}
	return sets;
}

static void cf_fetch(struct fwpmu_pmu *pmu, struct fwpmu_request *request)
{
	struct cf_range ranges[CF_SETS];
	u16 sets = cf_find_ranges(request, ranges);
	bool failed = false;
	enum cf_set set;

	cf_for_each_set(set, sets) {
		const struct cf_range *range = &ranges[set];
		int err = cf_set_status(set);

		if (err == -EACCES)
			cf_fetch_withdrawn(request, set);
		else if (!err && (cf_facility.has_stcctm || range->first == range->last))
			err = cf_fetch_set(request, set, range);
		else if (!err)
			err = cf_fetch_singly(request, set);
		failed |= err;
	}
	/* The set may have been disabled behind our back, or never enabled. */
	if (failed)
		cf_sets_recheck();
}

const struct fwpmu_driver cf_counting_driver = {
	.module		= THIS_MODULE,
	.flags		= FWPMU_TASKS | FWPMU_CPU_LOCAL,
	.event_size	= sizeof(struct cf_event),
	.way_out	= CF_WAY_OUT,
	.check		= cf_check,
	.open		= cf_open,
	.fetch		= cf_fetch,
	.start		= cf_start,
	.stop		= cf_stop,
	.commit		= cf_commit,
};
