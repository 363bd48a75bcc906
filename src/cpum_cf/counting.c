// SPDX-License-Identifier: GPL-2.0
/*
 * The cpum_cf PMU: one event is one 64-bit counter of the CPU it runs on.
 * The counters have fixed functions, so any number of events fit at once.
 */
#include <linux/bitmap.h>
#include <linux/nospec.h>
#include <linux/percpu.h>

#include "attr.h"
#include "read.h"

/*
 * One callback commits twice at most, around its fetches.  With the first try
 * at each counter, these come to twice the healthy number plus CF_BUDGET.
 */
#define CF_COMMIT_BUDGET	5
#define CF_FETCH_BUDGET		(CF_BUDGET + 1 - 2 * CF_COMMIT_BUDGET)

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
	/* The user chose this index, and cf_fetch_sets() reads an array with it. */
	counter->index = array_index_nospec(counter->index, CF_SET_MAX);
	return err;
}

static void cf_start(struct fwpmu_event *ev)
{
	cf_set_get(cf_counter_of(ev)->set);
}

static void cf_stop(struct fwpmu_event *ev)
{
	cf_set_put(cf_counter_of(ev)->set);
}

static void cf_commit(struct fwpmu_pmu *pmu)
{
	unsigned int budget = CF_COMMIT_BUDGET;

	cf_sets_commit(&budget);
}

/*
 * Read the @needed counters of a set, with one instruction if the machine has
 * it.  Returns the index below which they are good.  A set can only lack its
 * last counters, so there is no point in going on after a failure.
 */
static unsigned int cf_read_needed(enum cf_set set, const unsigned long *needed, u64 *values)
{
	unsigned int index, last = find_last_bit(needed, CF_SET_MAX);
	int err = cf_set_status(set);

	/* A set that we may no longer use is disabled, and starts from zero when it is back. */
	if (err == -EACCES) {
		fwpmu_account_failure(cf_facility.pmu, err, "the %s set is no longer authorized",
				      cf_sets[set].name);
		memset(values, 0, (last + 1) * sizeof(*values));
		return last + 1;
	}
	if (err)
		return 0;

	if (cf_facility.has_stcctm && find_first_bit(needed, CF_SET_MAX) != last)
		return cf_read_counters(cf_facility.pmu, set, last + 1, values);
	for_each_set_bit(index, needed, CF_SET_MAX)
		if (cf_read_counter(set, index, &values[index]))
			return index;
	return last + 1;
}

/* Returns whether all is well: each event has its value, from a set that runs. */
static noinline bool cf_fetch_sets(struct fwpmu_request *request)
{
	unsigned long needed[CF_SETS][BITS_TO_LONGS(CF_SET_MAX)] = {};
	u64 *values = this_cpu_ptr(cf_facility.scratch)->fetched;
	unsigned int answered = 0, good;
	struct fwpmu_event *ev;
	enum cf_set set;
	u16 sets = 0;

	fwpmu_for_each_event(ev, request) {
		const struct cf_counter *counter = cf_counter_of(ev);

		__set_bit(counter->index, needed[counter->set]);
		sets |= cf_sets[counter->set].mask;
	}

	cf_for_each_set(set, sets) {
		if (request->attempt && !cf_spend(&request->budget))
			break;
		good = cf_read_needed(set, needed[set], values);
		fwpmu_for_each_event(ev, request) {
			const struct cf_counter *counter = cf_counter_of(ev);

			if (counter->set == set && counter->index < good) {
				fwpmu_event_value(ev, values[counter->index], cf_set_epoch(set));
				answered++;
			}
		}
	}
	return answered == request->count && !(sets & ~cf_this_cpu()->running);
}

static void cf_fetch(struct fwpmu_pmu *pmu, struct fwpmu_request *request)
{
	struct fwpmu_event *ev = list_first_entry(&request->events, struct fwpmu_event, node);
	const struct cf_counter *counter = cf_counter_of(ev);
	u64 value;

	if (!request->attempt)
		request->budget = CF_FETCH_BUDGET;

	/* Most requests are for one counter, and there is nothing to sort by set. */
	if (request->count == 1 && !request->attempt && !cf_set_status(counter->set)) {
		if (likely(!cf_read_counter(counter->set, counter->index, &value))) {
			fwpmu_event_value(ev, value, cf_set_epoch(counter->set));
			return;
		}
	} else if (cf_fetch_sets(request)) {
		return;
	}

	/* A set may have been switched off behind our back, or never on. */
	cf_sets_recheck(&request->budget);
}

static void cf_place(struct fwpmu_event *ev, char *text, size_t size)
{
	snprintf(text, size, "the %s set", cf_sets[cf_counter_of(ev)->set].name);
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
	.place		= cf_place,
};
