// SPDX-License-Identifier: GPL-2.0
/*
 * Live counters never read the same twice, but they only rise.  So each is
 * opened several times over, in spans that lie within one another:
 *
 *	alone    |-------------------|
 *	batched    |---------------|
 *	peer         |-----------|
 *	alone          |-------|
 *
 * The two in the middle must then lie between the inner and the outer count.
 * For a witness, four readings of one group make the inner and the outer span.
 */
#include "fwpmu/selftest/compare.h"
#include "lib/base/progress.h"

/* A level may turn, or firmware fail once, while it is being read. */
#define ATTEMPTS	3

struct trial {
	const struct probe *probes;
	size_t count;
	const struct witness *witness;
	struct group outer[COMPARE_MAX];
	struct group batch;
	struct group peer;
	struct group inner[COMPARE_MAX];
	struct outcome found;
};

static bool worked(struct trial *trial, const struct group *group, const char *step, int err)
{
	check_permission(err);
	if (err)
		strings_addf(&trial->found.problems, "cannot %s %s of %s: %s", step,
			     group->single ? "an event" : "a group", group->pmu->name, strerror(-err));
	return !err;
}

static bool start_singles(struct trial *trial, struct group *groups)
{
	for (size_t i = 0; i < trial->count; i++) {
		struct group *group = &groups[i];

		*group = (struct group){
			.pmu = trial->batch.pmu, .cpu = trial->batch.cpu, .single = true
		};
		if (!worked(trial, group, "open", group_add(group, &trial->probes[i].event)) ||
		    !worked(trial, group, "start", group_enable(group, true)))
			return false;
	}
	return true;
}

static bool start_group(struct trial *trial, struct group *group)
{
	for (size_t i = 0; i < trial->count; i++) {
		const struct probe *probe = &trial->probes[i];
		const struct event *event = group == &trial->peer ? &probe->peer : &probe->event;

		if (!event->pmu)
			continue;
		group->pmu = event->pmu;
		if (!worked(trial, group, "open", group_add(group, event)))
			return false;
	}
	return !group->count || worked(trial, group, "start", group_enable(group, true));
}

static bool take_reading(struct trial *trial, struct group *group)
{
	if (!group->count)
		return true;
	if (!worked(trial, group, "read", group_read(group)))
		return false;
	if (!group->running_ns)
		strings_addf(&trial->found.problems, "perf never ran the events of %s",
			     group->pmu->name);
	return group->running_ns;
}

static bool reset_groups(struct trial *trial, struct group *groups, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (groups[i].count && !worked(trial, &groups[i], "reset", group_reset(&groups[i])))
			return false;
	return true;
}

/*
 * When an event starts, older kernels pause others, each at a moment of its own.
 * So the spans begin anew once all run.  The inner ones do so twice: the first
 * time may take a value that was read ahead, before the peer's.
 */
static bool begin_after_pauses(struct trial *trial)
{
	return reset_groups(trial, trial->outer, trial->count) && reset_groups(trial, &trial->batch, 1) &&
	       reset_groups(trial, &trial->peer, 1) && reset_groups(trial, trial->inner, trial->count) &&
	       reset_groups(trial, trial->inner, trial->count);
}

static bool measure(struct trial *trial, double seconds)
{
	/* An in-tree driver gives a level only until that falls, so it starts late. */
	bool late = trial->batch.pmu->family->levels;

	if (!start_singles(trial, trial->outer) || !start_group(trial, &trial->batch) ||
	    (!late && !start_group(trial, &trial->peer)) || !start_singles(trial, trial->inner))
		return false;
	if (!late && !begin_after_pauses(trial))
		return false;
	sleep_until(monotonic_seconds() + seconds);

	for (size_t i = 0; i < trial->count; i++)
		if (!take_reading(trial, &trial->inner[i]))
			return false;
	if (late && !start_group(trial, &trial->peer))
		return false;
	if (!take_reading(trial, &trial->peer) || !take_reading(trial, &trial->batch))
		return false;
	/* A running event might be given a value that was read ahead, before the batch. */
	for (size_t i = 0; i < trial->count; i++)
		if (!worked(trial, &trial->outer[i], "stop", group_enable(&trial->outer[i], false)) ||
		    !take_reading(trial, &trial->outer[i]))
			return false;
	return true;
}

static void check_between(struct trial *trial, size_t i, const char *how, u64 value,
			  u64 inner, u64 outer)
{
	bool level = trial->batch.pmu->family->levels;

	if (inner <= value && value <= outer)
		return;
	if (level && outer <= value && value <= inner)
		return;
	strings_addf(&trial->found.problems, "%s on CPU %d: %s %llu, but alone %llu to %llu",
		     trial->probes[i].terms, trial->batch.cpu, how, value, inner, outer);
}

static void judge(struct trial *trial)
{
	struct outcome *found = &trial->found;

	for (size_t i = 0; i < trial->count; i++) {
		u64 inner = trial->inner[i].values[0], outer = trial->outer[i].values[0];

		found->read++;
		found->moved += !!outer;
		check_between(trial, i, "batched", trial->batch.values[i], inner, outer);
		if (trial->probes[i].peer.pmu)
			check_between(trial, i, "in-tree", trial->peer.values[found->compared++],
				      inner, outer);
	}
}

static bool copy_reading(struct trial *trial, u64 *values)
{
	if (!take_reading(trial, &trial->batch))
		return false;
	memcpy(values, trial->batch.values, trial->count * sizeof(*values));
	return true;
}

static void hear_witness(struct trial *trial, double seconds)
{
	const struct witness *witness = trial->witness;
	struct outcome *found = &trial->found;
	u64 at[4][COMPARE_MAX], value;
	bool read = false;
	int err;

	if (!start_group(trial, &trial->batch) || !copy_reading(trial, at[0]))
		return;
	err = witness->start(trial->batch.pmu, trial->batch.cpu);
	/* Older in-tree drivers serve one interface at a time. */
	if (err == -ENOENT || err == -EPERM || err == -EACCES || err == -EBUSY) {
		found->closed = -err;
		return;
	}
	if (!err) {
		read = copy_reading(trial, at[1]);
		sleep_until(monotonic_seconds() + seconds);
		read = read && copy_reading(trial, at[2]);
		err = witness->finish();
	}
	if (err)
		strings_addf(&found->problems, "cannot read %s: %s", witness->name,
			     err == -EBADMSG ? "its data is not in the documented form" : strerror(-err));
	if (err || !read || !copy_reading(trial, at[3]))
		return;

	for (size_t i = 0; i < trial->count; i++) {
		if (!witness->count(&trial->probes[i].event, &value)) {
			strings_addf(&found->problems, "%s: %s leaves it out", trial->probes[i].terms,
				     witness->name);
			continue;
		}
		found->read++;
		found->moved += !!value;
		check_between(trial, i, witness->name, value, at[2][i] - at[1][i],
			      at[3][i] - at[0][i]);
	}
}

/* Reads that all failed would agree on 0, so the driver's accounts have a say too. */
static void attempt(struct trial *trial, double seconds)
{
	const struct pmu *pmu = trial->batch.pmu;
	u64 failures = pmu_stat(pmu, "failures"), resets = pmu_stat(pmu, "resets");

	if (trial->witness)
		hear_witness(trial, seconds);
	else if (measure(trial, seconds))
		judge(trial);
	failures = pmu_stat(pmu, "failures") - failures;
	resets = pmu_stat(pmu, "resets") - resets;
	if (failures || resets)
		strings_addf(&trial->found.problems,
			     "the driver counted %llu failure%s and %llu reset%s meanwhile",
			     failures, plural(failures), resets, plural(resets));

	for (size_t i = 0; i < trial->count; i++) {
		group_close(&trial->inner[i]);
		group_close(&trial->outer[i]);
	}
	group_close(&trial->batch);
	/* Last, because the in-tree IMC driver then pauses the engine. */
	group_close(&trial->peer);
}

void compare(const struct probe *probes, size_t count, int cpu, double seconds,
	     const struct witness *witness, struct outcome *findings)
{
	struct trial trial = {};

	for (int i = 0; i < ATTEMPTS && (!i || trial.found.problems.count); i++) {
		strings_free(&trial.found.problems);
		trial = (struct trial){
			.probes = probes,
			.count = count,
			.witness = witness,
			.batch = { .pmu = probes[0].event.pmu, .cpu = cpu },
			.peer = { .cpu = cpu },
		};
		attempt(&trial, seconds);
	}

	findings->closed = trial.found.closed;
	findings->read += trial.found.read;
	findings->moved += trial.found.moved;
	findings->compared += trial.found.compared;
	for (size_t i = 0; i < trial.found.problems.count; i++)
		strings_add(&findings->problems, trial.found.problems.item[i]);
	strings_free(&trial.found.problems);
}
