// SPDX-License-Identifier: GPL-2.0
/*
 * Which runs share a group, so that firmware's calls are full.
 *
 * What comes later gets groups of its own, which are seldom full and cut across
 * the others.  Once those cost too much, all runs are packed anew.
 */
#include "lib/live/pack.h"
#include "lib/live/witness.h"
#include "lib/pmu/family.h"

/* perf's limit on one read is 16 KiB.  In-tree, 72 24x7 results fill the buffer. */
#define GROUP_MAX		2000
#define GROUP_MAX_IN_TREE	72

/* Late groups may add so much to the calls of the others. */
#define LATE_PERCENT		15
/* Opens of a run that has just answered, before packing is given up */
#define COPY_TRIES		3

size_t run_limit(const struct pmu *pmu)
{
	return pmu->ours ? GROUP_MAX : GROUP_MAX_IN_TREE;
}

static int cpu_now(const struct pmu *pmu, int cpu)
{
	return pmu->family->any_cpu ? pmu_cpu(pmu) : cpu;
}

static bool has_room(const struct batch *batch, const struct run *run)
{
	const struct pmu *pmu = run->counter[0].event.pmu;

	return batch->group.pmu == pmu && (pmu->family->any_cpu || batch->group.cpu == run->cpu) &&
	       batch->group.count + run->count <= run_limit(pmu) &&
	       (!batch->apart || !batch->run_count || batch->runs[0]->owner == run->owner);
}

/* Never one that is running: perf would take all others off and on again for each event. */
static struct batch *batch_for(struct batches *batches, const struct run *run)
{
	const struct pmu *pmu = run->counter[0].event.pmu;
	struct batch *batch;

	for (size_t i = batches->count; i-- > batches->started;)
		if (has_room(batches->batch[i], run))
			return batches->batch[i];

	batch = xcalloc(1, sizeof(*batch));
	batch->group = (struct group){ .pmu = pmu, .cpu = cpu_now(pmu, run->cpu) };
	batch->late = batches->started;
	batch->apart = !pmu_has_stat(pmu, "unanswered");
	push(batches->batch, batches->count, batch);
	return batch;
}

static int as_answer(const struct pmu *pmu, int err)
{
	return err && err == pmu->family->no_answer ? -EIO : err;
}

static int add_to_group(struct group *group, const struct run *run)
{
	size_t before = group->count;
	int err = witness_vouches(run);

	for (size_t i = 0; i < run->count && !err; i++)
		err = group_add(group, &run->counter[i].event);
	if (err)
		group_truncate(group, before);
	return as_answer(group->pmu, err);
}

/* With no @batch, it is closed. */
static void place_run(struct run *run, struct batch *batch, size_t first)
{
	run->batch = batch;
	run->first = first;
	run->absent = !batch;
	for (size_t i = 0; i < run->count; i++)
		run->counter[i].track = (struct track){ .gap = GAP_OUTAGE };
}

static void move_run(struct run *run, struct batch *batch, size_t first)
{
	place_run(run, batch, first);
	if (batch)
		push(batch->runs, batch->run_count, run);
}

int run_open(struct batches *batches, struct run *run)
{
	struct batch *batch = batch_for(batches, run);
	int err = add_to_group(&batch->group, run);

	if (!err)
		move_run(run, batch, batch->group.count - run->count);
	return err;
}

int run_try(const struct run *run)
{
	const struct event *event = &run->counter[0].event;

	return witness_vouches(run) ?:
	       as_answer(event->pmu, event_try(event, run->batch ? run->batch->group.cpu : run->cpu));
}

void batch_free(struct batch *batch)
{
	group_close(&batch->group);
	free(batch->host);
	free(batch->runs);
	free(batch);
}

bool batch_reopen(struct batch *batch)
{
	bool *opened __autofree = xcalloc(batch->run_count, sizeof(*opened));
	struct run **runs __autofree = NULL;
	const struct pmu *pmu = batch->group.pmu;
	struct group fresh = { .pmu = pmu, .cpu = cpu_now(pmu, batch->group.cpu) };
	size_t count = batch->run_count, first = 0;
	bool failed = false;

	for (size_t i = 0; i < count && !failed; i++) {
		int err = add_to_group(&fresh, batch->runs[i]);

		opened[i] = !err;
		failed = err && !(err == -EIO && pmu->family->answers && pmu->family->answers(pmu));
	}
	if (failed || !fresh.count || group_enable(&fresh, true)) {
		group_close(&fresh);
		return false;
	}

	group_close(&batch->group);
	batch->group = fresh;
	batch->spoiled = false;
	runs = batch->runs;
	batch->runs = NULL;
	batch->run_count = 0;
	for (size_t i = 0; i < count; i++) {
		move_run(runs[i], opened[i] ? batch : NULL, first);
		first += opened[i] ? runs[i]->count : 0;
	}
	return true;
}

void batches_close(struct batches *batches)
{
	while (batches->count)
		batch_free(batches->batch[--batches->count]);
	free(batches->batch);
	*batches = (struct batches){};
}

const struct pmu *batches_scattered(const struct batches *batches)
{
	for_each(late, batches->batch, batches->started) {
		u64 calls[2] = {};

		if (!(*late)->late || !(*late)->calls)
			continue;
		for_each(batch, batches->batch, batches->started)
			if ((*batch)->group.pmu == (*late)->group.pmu)
				calls[(*batch)->late] += (*batch)->calls;
		if (100 * calls[true] > LATE_PERCENT * calls[false])
			return (*late)->group.pmu;
	}
	return NULL;
}

bool run_copy(struct batches *fresh, struct run *run)
{
	struct batch *batch = batch_for(fresh, run);

	for (int i = 0; i < (run->absent ? 1 : COPY_TRIES); i++) {
		if (!add_to_group(&batch->group, run)) {
			push(batch->runs, batch->run_count, run);
			return true;
		}
	}
	return run->absent;
}

void batches_prepare(struct batches *batches, struct batches *fresh)
{
	for_each(batch, fresh->batch, fresh->count)
		if ((*batch)->run_count)
			group_enable(&(*batch)->group, true);
	for_each(batch, batches->batch, fresh->count ? batches->count : 0)
		(*batch)->replaced = (*batch)->group.pmu == fresh->batch[0]->group.pmu;
}

void batches_adopt(struct batches *batches, struct batches *fresh)
{
	for_each(batch, batches->batch, batches->count)
		while ((*batch)->replaced && (*batch)->run_count)
			place_run((*batch)->runs[--(*batch)->run_count], NULL, 0);

	for_each(batch, fresh->batch, fresh->count) {
		size_t first = 0;

		for_each(run, (*batch)->runs, (*batch)->run_count) {
			place_run(*run, *batch, first);
			first += (*run)->count;
		}
		if (first)
			push(batches->batch, batches->count, *batch);
		else
			batch_free(*batch);
	}
	free(fresh->batch);
	*fresh = (struct batches){};
}
