// SPDX-License-Identifier: GPL-2.0
/*
 * Some in-tree driver counts the next partition in place of an absent one, and
 * takes a failed call for a value of 0.  perf shows only rises, so nothing in
 * its counts says whose they are.  Another PMU has to tell that a partition
 * exists once its events have started.  From then on an event on the id itself,
 * which is read last, stays at 0 for as long as the counts are that partition's.
 */
#include "lib/live/witness.h"
#include "lib/pmu/list.h"

void witness_add(struct run *run)
{
	const struct event *event = &run->counter[0].event;
	struct counter witness = { .column = NO_COLUMN, .track.gap = GAP_OUTAGE };

	if (needs_witness(event->pmu) && event->pmu->family->label(event, &witness.event, &run->partition))
		run->counter[run->count++] = witness;
}

static bool has_witness(const struct run *run)
{
	return run->counter[run->count - 1].column == NO_COLUMN;
}

int witness_vouches(const struct run *run)
{
	if (!has_witness(run))
		return 0;
	for_each_family(f) {
		const struct pmu *pmu = f->try_partition ? pmu_preferred(f) : NULL;

		if (pmu && pmu->simulated == run->counter[0].event.pmu->simulated)
			return f->try_partition(pmu, run->partition);
	}
	return -ENXIO;
}

/* After a fall, the next good call would add all that was ever counted. */
bool witness_objects(const struct run *run, const u64 *values, bool fresh)
{
	for (size_t i = 0; i < run->count; i++)
		if (values[i] - run->counter[i].track.value >= BIT_ULL(63))
			return true;
	return has_witness(run) && (values[run->count - 1] || (fresh && witness_vouches(run)));
}
