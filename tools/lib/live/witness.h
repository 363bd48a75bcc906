/* SPDX-License-Identifier: GPL-2.0 */
/* Making sure that an in-tree driver counts the partition that it was asked for. */
#ifndef LIVE_WITNESS_H
#define LIVE_WITNESS_H

#include "lib/live/run.h"
#include "lib/pmu/family.h"

static inline bool needs_witness(const struct pmu *pmu)
{
	return !pmu->ours && pmu->family->label;
}

/* The run must have room for one more event. */
void witness_add(struct run *run);
/* 0 if its partition exists now, or it needs no witness.  Else -EIO, or why nobody can tell. */
int witness_vouches(const struct run *run);
/* Whether these counts of its events are not its own.  @fresh: they are the first. */
bool witness_objects(const struct run *run, const u64 *values, bool fresh);

#endif /* LIVE_WITNESS_H */
