// SPDX-License-Identifier: GPL-2.0
/* Reading meters in as few groups, and so firmware calls, as possible. */
#include <unistd.h>

#include "meter.h"

/* perf's limit on one read is 16 KiB.  In-tree, 72 24x7 results fill the buffer. */
#define GROUP_MAX		1000
#define GROUP_MAX_IN_TREE	72

/* Moving a group to another CPU stops it for a moment. */
#define RUNNING_ENOUGH		0.99

/* A second in all */
#define FIRMWARE_WAITS		20
#define FIRMWARE_WAIT_US	50000

/* A group, and the history of its events */
struct source {
	struct group group;
	size_t owner;		/* 1 + the index of a meter that is apart, or 0 */
	struct track *tracks;
	double seconds;
};

struct term {
	struct source *source;
	size_t index;
	int sum;
	double weight;
};

struct meter *meter_new(struct meters *meters, enum meter_kind kind, const char *pmu,
			const char *scope, const char *id, ...)
{
	struct meter *meter;
	va_list args;

	meters->meter = xgrow(meters->meter, meters->count + 1, sizeof(*meter));
	meter = &meters->meter[meters->count++];
	*meter = (struct meter){ .kind = kind, .pmu = pmu, .scope = scope };
	va_start(args, id);
	vsnprintf(meter->id, sizeof(meter->id), id, args);
	va_end(args);
	return meter;
}

static struct source *source_for(struct meters *meters, const struct pmu *pmu, int cpu)
{
	size_t owner = meters->meter[meters->count - 1].apart ? meters->count : 0;
	struct source *source;

	for (size_t i = 0; i < meters->source_count; i++) {
		source = meters->sources[i];
		if (source->group.pmu == pmu && source->group.cpu == cpu && source->owner == owner &&
		    source->group.count < (pmu->ours ? GROUP_MAX : GROUP_MAX_IN_TREE))
			return source;
	}

	source = xcalloc(1, sizeof(*source));
	*source = (struct source){ .group = { .pmu = pmu, .cpu = cpu }, .owner = owner };
	meters->sources = xgrow(meters->sources, meters->source_count + 1, sizeof(source));
	meters->sources[meters->source_count++] = source;
	return source;
}

bool wait_for_firmware(unsigned int *waits)
{
	if (++*waits > FIRMWARE_WAITS)
		return false;
	usleep(FIRMWARE_WAIT_US);
	return true;
}

void meter_add(struct meters *meters, int sum, double weight, const struct event *event, int cpu)
{
	struct meter *meter = &meters->meter[meters->count - 1];
	struct source *source = source_for(meters, event->pmu, cpu);
	unsigned int waits = 0;
	int err;

	do {
		err = group_add(&source->group, event);
	} while (err == -EIO && wait_for_firmware(&waits));
	check_permission(err);
	if (err)
		die("cannot open %s/config=%#llx,config1=%#llx/ for %s %s: %s; see 'fwpmu status'",
		    event->pmu->name, event->config[0], event->config[1], meter->scope, meter->id,
		    strerror(-err));

	meter->has[sum] = true;
	meter->terms = xgrow(meter->terms, meter->term_count + 1, sizeof(*meter->terms));
	meter->terms[meter->term_count++] = (struct term){
		.source = source,
		.index = source->group.count - 1,
		.sum = sum,
		.weight = weight,
	};
}

/* Open the same events afresh, and leave the old ones if that fails. */
static bool reopen(struct group *group)
{
	struct group fresh = { .pmu = group->pmu, .cpu = group->cpu };
	int err = 0;

	/* Each CPU or chip has counters of its own in the others. */
	if (group->pmu->family == KVM_HV || group->pmu->family == HV_24X7)
		fresh.cpu = pmu_cpu(group->pmu);

	for (size_t i = 0; i < group->count && !err; i++)
		err = group_add(&fresh, &group->events[i]);
	if (err || group_enable(&fresh, true)) {
		group_close(&fresh);
		return false;
	}
	group_close(group);
	*group = fresh;
	return true;
}

/* Returns as group_read().  @failed: the PMU counted a failure meanwhile. */
static int read_with_accounts(struct group *group, bool *failed)
{
	u64 failures = pmu_stat(group->pmu, "failures");
	int err = group_read(group);

	*failed = pmu_stat(group->pmu, "failures") != failures;
	return err;
}

/* Returns true if the group no longer counts, as after its CPU went offline. */
static bool observe(struct group *group, struct observation *seen)
{
	const struct pmu *pmu = group->pmu;
	u64 enabled = group->enabled_ns, running = group->running_ns;
	u64 resets = pmu_stat(pmu, "resets");
	bool failed;
	int err = read_with_accounts(group, &failed);

	/* It may have been another chip's failure.  A stopped engine fails every read. */
	if (!err && failed && pmu->family == IMC)
		err = read_with_accounts(group, &failed);

	enabled = group->enabled_ns - enabled;
	running = group->running_ns - running;
	*seen = (struct observation){
		.ours = pmu->ours,
		.lost = err || !running || running < enabled * RUNNING_ENOUGH,
		.failed = failed,
		.reset = pmu_stat(pmu, "resets") != resets,
		/* An engine that stops has posted part of the interval. */
		.partial = pmu->family == IMC,
		.seconds = enabled / 1e9,
	};
	return err ? err == -ENODEV : !running;
}

static void track_source(struct source *source, const struct observation *seen)
{
	const struct group *group = &source->group;

	for (size_t i = 0; i < group->count; i++) {
		if (group->pmu->family == KVM_HV)
			track_level(&source->tracks[i], seen, group->values[i]);
		else
			track_counter(&source->tracks[i], seen, group->values[i]);
	}
}

/* Replace @seen by a first read of new events, or mark it lost if there are none. */
static void start_afresh(struct source *source, struct observation *seen)
{
	struct group *group = &source->group;
	bool lost = seen->lost;

	if (!reopen(group)) {
		seen->lost = true;
		return;
	}
	memset(source->tracks, 0, group->count * sizeof(*source->tracks));
	observe(group, seen);

	/* A level needs no baseline, but only the old events know the interval's length. */
	if (group->pmu->family == KVM_HV)
		seen->lost |= lost;
}

static void read_source(struct source *source)
{
	const struct pmu *pmu = source->group.pmu;
	struct observation seen;
	bool dead = observe(&source->group, &seen);

	source->seconds = seen.seconds;
	/* The in-tree kvm-hv adds up rises; only a new event starts from the level. */
	if (dead || (pmu->family == KVM_HV && !pmu->ours))
		start_afresh(source, &seen);
	track_source(source, &seen);
}

void meters_start(struct meters *meters)
{
	for (size_t i = 0; i < meters->source_count; i++) {
		struct source *source = meters->sources[i];
		int err = group_enable(&source->group, true);

		if (err)
			die("cannot start %s: %s", source->group.pmu->name, strerror(-err));
		source->tracks = xcalloc(source->group.count, sizeof(*source->tracks));
	}
	meters_read(meters);
}

static void total(struct meter *meter)
{
	const struct pmu *pmu = meter->terms[0].source->group.pmu;
	bool moved = false;

	memset(meter->sum, 0, sizeof(meter->sum));
	meter->seconds = meter->terms[0].source->seconds;
	meter->gap = GAP_NONE;
	for (size_t i = 0; i < meter->term_count; i++) {
		const struct term *term = &meter->terms[i];
		const struct track *track = &term->source->tracks[term->index];

		meter->sum[term->sum] += term->weight *
					 (meter->kind == POOL ? track->value : track->delta);
		meter->gap = meter->gap ?: track->gap;
		moved |= track->delta;
	}

	/* The in-tree driver does not notice a stopped engine; memory is never that quiet. */
	if (meter->kind == MEMORY && pmu->family == IMC && !pmu->ours && !moved)
		meter->gap = GAP_OUTAGE;
}

void meters_read(struct meters *meters)
{
	for (size_t i = 0; i < meters->source_count; i++)
		read_source(meters->sources[i]);
	for (size_t i = 0; i < meters->count; i++)
		total(&meters->meter[i]);
}

void meters_free(struct meters *meters)
{
	for (size_t i = 0; i < meters->source_count; i++) {
		group_close(&meters->sources[i]->group);
		free(meters->sources[i]->tracks);
		free(meters->sources[i]);
	}
	for (size_t i = 0; i < meters->count; i++)
		free(meters->meter[i].terms);
	free(meters->sources);
	free(meters->meter);
}
