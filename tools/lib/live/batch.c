// SPDX-License-Identifier: GPL-2.0
/*
 * Reading the groups, and what their counts mean.
 *
 * Our drivers read a group as long as any member answers.  The others stand
 * still, as idle counters do.  The PMU's accounts say how many events have no
 * answer, and find_absent() works out which.
 */
#include "lib/base/progress.h"
#include "lib/live/batch.h"
#include "lib/live/witness.h"
#include "lib/pmu/list.h"

/* Moving a group to another CPU stops it for a moment. */
#define RUNNING_ENOUGH		0.99
/* A group that fails so often in a row is opened again, without what is absent. */
#define FAILED_READS		5
/* One is read again so often while its events keep being reset. */
#define REREADS			2

/* Returns as group_read().  @failed: the PMU counted a failure meanwhile. */
static int read_with_accounts(struct batch *batch, bool *failed)
{
	const struct pmu *pmu = batch->group.pmu;
	u64 failures = pmu_stat(pmu, "failures"), calls = pmu->family->answers ? pmu_stat(pmu, "calls") : 0;
	int err = group_read(&batch->group);

	*failed = pmu_stat(pmu, "failures") != failures;
	batch->calls = pmu->family->answers ? pmu_stat(pmu, "calls") - calls : 0;
	return err;
}

/* Mark the events that have lost an interval since the last look.  True if there are any. */
static bool mark_resets(struct batch *batch)
{
	u32 *resets __autofree = xcalloc(batch->group.count, sizeof(*resets));
	u64 total = pmu_stat(batch->group.pmu, "resets");
	bool told, any = false;

	if (total == batch->resets)
		return false;
	batch->resets = total;
	/* Older modules do not say which, so it may be each. */
	told = group_resets(&batch->group, resets);

	for (size_t r = 0; r < batch->run_count; r++) {
		struct run *run = batch->runs[r];

		for (size_t i = 0; i < run->count; i++) {
			struct track *track = &run->counter[i].track;

			if (told && track->resets == resets[run->first + i])
				continue;
			track->resets = resets[run->first + i];
			track->was_reset = true;
			any = true;
		}
	}
	return any;
}

static char *host_now(const struct pmu *pmu)
{
	return !pmu->ours && pmu->family->host ? pmu->family->host(pmu) : NULL;
}

static void mark_all_reset(struct batch *batch)
{
	for_each(run, batch->runs, batch->run_count)
		for_each(counter, (*run)->counter, (*run)->count)
			counter->track.was_reset = true;
}

/* After a read.  The batch takes @before, which is from just before that. */
static void mark_migration(struct batch *batch, char *before)
{
	char *after __autofree = host_now(batch->group.pmu);
	char *earlier __autofree = batch->host;

	batch->host = before;
	if (earlier && after && strcmp(earlier, after))
		mark_all_reset(batch);
}

/* @fresh counts are a baseline, and may hold anything. */
static void hear_witnesses(struct batch *batch, bool fresh)
{
	for_each(run, batch->runs, batch->run_count)
		batch->spoiled = batch->spoiled ||
				 witness_objects(*run, batch->group.values + (*run)->first, fresh);
	if (fresh || batch->spoiled)
		mark_all_reset(batch);
}

/* How many counts are as at the last interval's end.  @stuck: a restless one is as in @previous. */
static size_t count_still(const struct batch *batch, const u64 *previous, bool *stuck)
{
	size_t still = 0;

	*stuck = false;
	for (size_t r = 0; r < batch->run_count; r++) {
		const struct run *run = batch->runs[r];

		for (size_t i = 0, at = run->first; i < run->count; i++, at++) {
			still += batch->group.values[at] == run->counter[i].track.value;
			*stuck |= previous && batch->group.values[at] == previous[at] &&
				  batch->group.pmu->family->restless(&run->counter[i].event);
		}
	}
	return still;
}

/* A count that stands still may be a failure.  Read on while that wakes some.  False if it was. */
static bool settle(struct batch *batch)
{
	u64 *previous __autofree = xcalloc(batch->group.count, sizeof(*previous));
	bool stuck;
	size_t still = count_still(batch, NULL, &stuck), before = SIZE_MAX;

	while (still && still < before) {
		memcpy(previous, batch->group.values, batch->group.count * sizeof(*previous));
		if (group_read(&batch->group))
			return false;
		before = still;
		still = count_still(batch, previous, &stuck);
	}
	return !stuck;
}

/* Returns true if the group has to be opened again, as after its CPU went offline. */
static bool observe(struct batch *batch)
{
	struct group *group = &batch->group;
	const struct pmu *pmu = group->pmu;
	u64 enabled = group->enabled_ns, running = group->running_ns;
	char *host = host_now(pmu);
	bool failed, hidden;
	int err = read_with_accounts(batch, &failed);

	/* It may have been another chip's failure.  A stopped engine fails every read. */
	if (!err && failed && pmu->family->posted)
		err = read_with_accounts(batch, &failed);
	/* A checkpoint may have found it just after the read.  Another read puts it in this interval. */
	for (int i = 0; !err && mark_resets(batch) && i < REREADS; i++)
		err = read_with_accounts(batch, &failed);
	hidden = !err && !pmu->ours && pmu->family->restless && !settle(batch);
	mark_migration(batch, host);
	if (!err && needs_witness(pmu))
		hear_witnesses(batch, !enabled);

	enabled = group->enabled_ns - enabled;
	running = group->running_ns - running;
	batch->seen = (struct observation){
		.ours = pmu->ours,
		.lost = err || hidden || batch->spoiled || !running || running < enabled * RUNNING_ENOUGH,
		.failed = failed,
		.partial = pmu->family->posted,
		.seconds = enabled / 1e9,
	};
	batch->failed_reads = err ? batch->failed_reads + 1 : 0;
	if (err && err != -ENODEV)
		return batch->apart && batch->run_count > 1 && pmu->family->answers &&
		       !(batch->failed_reads % FAILED_READS);
	return err || !running || batch->spoiled;
}

static void read_batch(struct batch *batch)
{
	const struct pmu *pmu = batch->group.pmu;
	bool dead = observe(batch), lost = batch->seen.lost;

	batch->explained = NOT_AT_ALL;
	batch->seconds = batch->seen.seconds;
	/* The in-tree kvm-hv adds up rises; only a new event starts from the level. */
	if (!dead && !(pmu->family->levels && !pmu->ours))
		return;
	if (!batch_reopen(batch)) {
		batch->seen.lost = true;
		return;
	}
	observe(batch);
	/* A level needs no baseline, but only the old events know the interval's length. */
	if (pmu->family->levels)
		batch->seen.lost |= lost;
}

static bool has_moved(const struct run *run)
{
	for (size_t i = 0; i < run->count; i++)
		if (run->batch->group.values[run->first + i] != run->counter[i].track.value)
			return true;
	return false;
}

static bool had_failure(const struct batch *batch)
{
	return batch->seen.failed || batch->seen.lost;
}

enum judgement { AS_BEFORE, ALL_ABSENT, ASK_FIRMWARE };

/* Judge the runs that stood still in a read that failed.  Returns the events marked absent. */
static u64 mark_absent(struct batches *batches, const struct pmu *pmu, enum judgement judgement)
{
	u64 events = 0;

	for (size_t i = 0; i < batches->started; i++) {
		struct batch *batch = batches->batch[i];

		for (size_t r = 0; batch->group.pmu == pmu && r < batch->run_count; r++) {
			struct run *run = batch->runs[r];

			if (!had_failure(batch) || has_moved(run))
				run->absent = false;
			else if (judgement != AS_BEFORE)
				run->absent = judgement == ALL_ABSENT || run_try(run);
			events += run->absent ? run->count : 0;
		}
	}
	return events;
}

/*
 * On a busy machine, all that stands still is absent.  It takes trials only where
 * some idles or another program has absent events too, and only when that changes.
 */
static void find_absent(struct batches *batches, const struct batch *failed)
{
	const struct pmu *pmu = failed->group.pmu;
	u64 unanswered = pmu_stat(pmu, "unanswered");
	u64 absent = mark_absent(batches, pmu, AS_BEFORE);
	bool steady = absent && absent == failed->absent && unanswered == failed->unanswered;

	if (unanswered && !steady) {
		absent = mark_absent(batches, pmu, ALL_ABSENT);
		if (absent != unanswered && pmu->family->answers(pmu))
			absent = mark_absent(batches, pmu, ASK_FIRMWARE);
	}

	for_each(batch, batches->batch, batches->started) {
		if ((*batch)->group.pmu != pmu)
			continue;
		(*batch)->unanswered = unanswered;
		(*batch)->absent = absent;
		if (unanswered && absent)
			(*batch)->explained = steady || absent == unanswered ? FULLY : PARTLY;
	}
}

static void track_run(struct run *run)
{
	const struct batch *batch = run->batch;
	struct observation seen = batch->seen;

	if (!had_failure(batch))
		run->absent = false;
	seen.beside_moved = has_moved(run);
	if (batch->explained == FULLY || (batch->explained == PARTLY && seen.beside_moved)) {
		seen.failed = false;
		seen.lost |= run->absent;
	}
	run->seconds = batch->seconds;
	for (size_t i = 0; i < run->count; i++) {
		u64 value = batch->group.values[run->first + i];

		if (batch->group.pmu->family->levels)
			track_level(&run->counter[i].track, &seen, value);
		else
			track_counter(&run->counter[i].track, &seen, value);
	}
}

static void read_from(struct batches *batches, size_t first)
{
	struct batch **batch = batches->batch + first;
	size_t count = batches->started - first;

	for (size_t i = 0; i < count; i++)
		read_batch(batch[i]);
	for_each_pmu(pmu) {
		size_t i = 0;

		while (i < count && !(batch[i]->group.pmu == pmu && had_failure(batch[i])))
			i++;
		if (!first && i < count && pmu->family->answers)
			find_absent(batches, batch[i]);
	}
	for (size_t i = 0; i < count; i++)
		for (size_t r = 0; r < batch[i]->run_count; r++)
			track_run(batch[i]->runs[r]);
}

void batches_start(struct batches *batches)
{
	size_t first = batches->started, count = batches->count;

	for (size_t i = first; i < count; i++) {
		struct batch *batch = batches->batch[i];

		if (!batch->run_count) {
			batch_free(batch);
			continue;
		}
		if (!first)
			progress("Starting the counters: %zu%%", 100 * i / count);
		/* If this fails, the first read finds the group stopped and opens it again. */
		group_enable(&batch->group, true);
		batches->batch[batches->started++] = batch;
	}
	batches->count = batches->started;
	if (batches->started > first)
		read_from(batches, first);
}

void batches_read(struct batches *batches)
{
	read_from(batches, 0);
}

/* What is counted from the last reading to these baselines is in no interval. */
void batches_switch(struct batches *batches, struct batches *fresh)
{
	size_t first = batches->count, kept = 0;

	batches_adopt(batches, fresh);
	batches->started = batches->count;
	read_from(batches, first);

	for_each(batch, batches->batch, batches->count) {
		if ((*batch)->replaced)
			batch_free(*batch);
		else
			batches->batch[kept++] = *batch;
	}
	batches->count = kept;
	batches->started = kept;
}
