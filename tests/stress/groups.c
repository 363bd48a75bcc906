// SPDX-License-Identifier: GPL-2.0
/*
 * A worker's perf events.  A count has to be exact, unless something that the
 * manual lists has demonstrably happened to that very group; and even then it
 * may err only in the direction, and by the amount, that this explains.
 */
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "stress.h"

#define GROUPS		6
#define MEMBERS		4
#define READS		40	/* more than a spell of failures lasts */
#define MAX_DELTA	(1 << 20)

struct member {
	int fd;
	uint64_t config;
	uint64_t want;
	uint64_t slack;		/* added while disabled, but perhaps migrated */
	uint64_t before_reset;	/* added just before a RESET, and not read */
};

struct group {
	enum driver driver;
	const struct driver_names *names;
	int size;		/* 0 while closed */
	int cpu;
	bool task, as_group, enabled;
	unsigned int cpu_seq;	/* at the open */
	unsigned int hotplug_seq; /* when it was last disabled */
	uint64_t gaps;		/* then; or, if it gets switched, at the open */
	bool gap, source_reset, owner_left, reset_failed, migrated;
	struct member members[MEMBERS];
};

static struct group groups[GROUPS];
static unsigned int levels_set;
static int me;

static uint64_t stat_of(const struct group *group, const char *name)
{
	return pmu_stat(group->names->pmu, name);
}

/* Does perf stop and start it unasked?  6.1 does so whenever it enables a neighbour. */
static bool gets_switched(const struct group *group)
{
	return group->task || (group->driver == CPUM_CF && on_linux_6_1);
}

static void add_to(const struct group *group, const struct member *member, uint64_t delta)
{
	if (gets_switched(group))
		add_in_person(member->config, group->cpu, delta);
	else
		sim_add(group->names->model, member->config, 0, group->cpu, delta);
}

/* Levels rise and fall, and each shows that it is one. */
static uint64_t level(unsigned int number)
{
	return (uint64_t)(number * 2654435761u) << 32 | number;
}

static bool stays_on_its_cpu(const struct group *group)
{
	return group->driver == KVM_HV || group->driver == CPUM_CF;
}

/*
 * When a CPU goes offline, perf takes siblings out of their groups but leaves
 * them pointing at the leader.  Closing that first is then a use after free in
 * perf's core, with any PMU.  So only groups that cannot be left behind do it.
 */
static void close_group(struct group *group)
{
	bool may_strand = group->owner_left || (stays_on_its_cpu(group) && group->cpu != STABLE_CPU);
	bool leader_first = pick(2) && !may_strand;
	int i;

	for (i = 0; i < group->size; i++)
		close(group->members[leader_first ? i : group->size - 1 - i].fd);
	group->size = 0;
}

static uint64_t config_of(const struct group *group, int member, unsigned int core)
{
	uint64_t number = (me * GROUPS + (group - groups)) * MEMBERS + member;

	switch (group->driver) {
	case KVM_HV:
		return me;
	case HV_24X7:
		return 8 * (1 + number) << 32 | core << 16 | 2;
	case IMC:
		return 0x1000 + 8 * number;
	default:
		return 128 + number;
	}
}

static bool was_migrated(struct group *group)
{
	if (!group->enabled && !group->task && group->driver != CPUM_CF &&
	    changed_since(&shared->hotplug_seq, group->hotplug_seq))
		group->migrated = true;
	return group->migrated;
}

static bool open_may_fail(const struct group *group, int err, unsigned int reload_seq)
{
	if (changed_since(&shared->reload_seq[group->driver], reload_seq))
		return true;
	if (changed_since(&shared->hotplug_seq, group->hotplug_seq) ||
	    changed_since(&shared->cpu_seq[group->cpu], group->cpu_seq))
		if (err == ENODEV || err == EINVAL)
			return true;
	return (group->driver == HV_24X7 || group->driver == IMC) &&
	       (err == EIO || err == EBUSY || err == ETIMEDOUT);
}

static int open_members(struct group *group, int size)
{
	struct perf_event_attr attr = {
		.size = sizeof(attr),
		.type = shared->type[group->driver],
		.read_format = group->as_group ? PERF_FORMAT_GROUP : 0,
	};
	unsigned int core = pick(2);

	for (; group->size < size; group->size++) {
		struct member *member = &group->members[group->size];

		attr.config = config_of(group, group->size, core);
		attr.disabled = !group->size;
		member->config = attr.config;
		member->fd = event_open(&attr, group->task ? 0 : -1, group->task ? -1 : group->cpu,
					group->size ? group->members[0].fd : -1);
		if (member->fd < 0)
			return -member->fd;
	}
	return 0;
}

static void open_group(struct group *group)
{
	enum driver driver = pick(DRIVERS);
	unsigned int reload_seq = shared->reload_seq[driver];
	int err;

	*group = (struct group) { .driver = driver, .names = &driver_names[driver] };
	group->as_group = pick(2);
	group->task = (driver == KVM_HV || driver == CPUM_CF) && !pick(3);
	group->cpu = group->task ? STABLE_CPU : pick(cpus);
	group->cpu_seq = shared->cpu_seq[group->cpu];
	group->hotplug_seq = shared->hotplug_seq;

	err = open_members(group, 1 + pick(MEMBERS));
	/* The owner that it was sent to may have left before it arrived. */
	group->owner_left = !group->task && changed_since(&shared->hotplug_seq, group->hotplug_seq);
	if (err && open_may_fail(group, err, reload_seq))
		tally(FAILED_OPENS);
	else if (err)
		wrong("%s: open on CPU %d: %s", group->names->pmu, group->cpu, strerror(err));
	if (err || changed_since(&shared->reload_seq[driver], reload_seq)) {
		close_group(group);
		return;
	}

	group->gaps = stat_of(group, "gaps");

	/* Close to a wrap; which is a leap, if a migration has enabled the group. */
	if (driver != KVM_HV && !pick(4)) {
		sim_set(group->names->model, group->members[0].config, 0, group->cpu,
			-(uint64_t)pick(MAX_DELTA));
		if (was_migrated(group))
			close_group(group);
	}
}

static bool went_offline(const struct group *group)
{
	return group->owner_left ||
	       (stays_on_its_cpu(group) && changed_since(&shared->cpu_seq[group->cpu], group->cpu_seq));
}

/* Why this count may be what it is, or WRONG. */
static enum tally excuse(struct group *group, const struct member *member, uint64_t got)
{
	bool gauge = group->driver == KVM_HV;
	bool short_of = gauge || got < member->want + member->slack + member->before_reset;

	if (gauge && got != level(got))
		return WRONG;
	if (member->before_reset && got == member->want + member->before_reset) {
		if (group->reset_failed)
			return FAILED_RESET;
		if (group->driver == HV_24X7 && !group->as_group)
			return EARLY_RESET;
	}
	if (was_migrated(group) &&
	    (gauge || got - member->want <= member->slack + member->before_reset))
		return RE_ENABLED;
	if (!short_of)
		return WRONG;

	if (group->source_reset)
		return SOURCE_RESET;
	if (went_offline(group))
		return WENT_OFFLINE;
	if (group->gap || (gets_switched(group) && stat_of(group, "gaps") != group->gaps))
		return GAP;
	return WRONG;
}

/* The first member whose count is not exact, if any. */
static struct member *read_group(struct group *group, uint64_t *got)
{
	uint64_t values[MEMBERS];
	int i, err = -EIO;

	if (group->as_group) {
		for (i = 0; i < READS && err == -EIO; i++)
			err = group_read(group->members[0].fd, values, group->size);
		/* perf breaks up the groups of a CPU that goes offline. */
		if (err == -ENODATA && went_offline(group)) {
			tally(WENT_OFFLINE);
			close_group(group);
			return NULL;
		}
		if (err)
			bail("%s: cannot read a group: %s", group->names->pmu, strerror(-err));
	} else {
		for (i = 0; i < group->size; i++)
			values[i] = event_read(group->members[i].fd);
	}

	for (i = 0; i < group->size; i++) {
		*got = values[i];
		if (*got != group->members[i].want)
			return &group->members[i];
	}
	return NULL;
}

/* A read that failed or was read ahead lags.  Closes a group that is not exact. */
static bool check(struct group *group)
{
	struct member *member;
	enum tally verdict;
	uint64_t got;
	int reads = 0;

	do {
		member = read_group(group, &got);
		if (!group->size)
			return false;
		if (!member) {
			tally(EXACT_KVM_HV + group->driver);
			return true;
		}
	} while (group->enabled && ++reads < READS &&
		 (group->driver == KVM_HV ? got == level(got) : got < member->want));

	verdict = excuse(group, member, got);
	tally(verdict);
	if (verdict == WRONG)
		diag("%s/%#" PRIx64 "/ on %s %d, %sabled: got %" PRIu64 ", want %" PRIu64,
		     group->names->pmu, member->config, group->task ? "a task, CPU" : "CPU",
		     group->cpu, group->enabled ? "en" : "dis", got, member->want);
	close_group(group);
	return false;
}

static void want_all(struct group *group, uint64_t want)
{
	int i;

	for (i = 0; i < group->size; i++)
		group->members[i].want = want;
}

static void set_level(void)
{
	struct group *group;

	sim_set(driver_names[KVM_HV].model, me, 0, 0, level(++levels_set));
	for (group = groups; group < groups + GROUPS; group++)
		if (group->driver == KVM_HV && group->enabled)
			want_all(group, level(levels_set));
}

static void count(struct group *group, struct member *member, uint64_t delta)
{
	add_to(group, member, delta);
	if (group->enabled)
		member->want += delta;
	else if (was_migrated(group))
		member->slack += delta;
}

static void toggle(struct group *group)
{
	uint64_t gaps = stat_of(group, "gaps");

	if (group->enabled)
		group->hotplug_seq = shared->hotplug_seq;
	event_ioctl(group->members[0].fd,
		    group->enabled ? PERF_EVENT_IOC_DISABLE : PERF_EVENT_IOC_ENABLE);

	/* If a migration enabled it, the start was then. */
	if (stat_of(group, "gaps") != (was_migrated(group) ? group->gaps : gaps))
		group->gap = true;
	if (!gets_switched(group))
		group->gaps = gaps;

	group->enabled = !group->enabled;
	if (group->driver == KVM_HV && group->enabled)
		want_all(group, level(levels_set));
}

static void reset(struct group *group)
{
	bool unread = group->enabled && group->driver != KVM_HV && pick(2);
	struct member *member = &group->members[0];
	uint64_t failures;

	if (!check(group))
		return;

	failures = stat_of(group, "failures");
	if (unread) {
		member->before_reset = 1 + pick(MAX_DELTA);
		add_to(group, member, member->before_reset);
	}
	if (ioctl(member->fd, PERF_EVENT_IOC_RESET, PERF_IOC_FLAG_GROUP))
		bail("RESET: %m");
	group->reset_failed = stat_of(group, "failures") != failures;

	/* If perf has broken the group up, only the leader was reset. */
	if (went_offline(group)) {
		close_group(group);
		return;
	}

	if (group->driver != KVM_HV || !group->enabled)
		want_all(group, 0);
	if (unread) {
		/* More than that, so that a lagging read cannot look exact. */
		count(group, member, MAX_DELTA + 1);
		check(group);
		member->before_reset = 0;
	}
}

void groups_close(void)
{
	struct group *group;

	for (group = groups; group < groups + GROUPS; group++)
		close_group(group);
}

void group_step(int worker)
{
	struct group *group;
	unsigned int choice = pick(100);

	me = worker;
	if (!levels_set)
		set_level();

	for (group = groups; group < groups + GROUPS; group++)
		if (reloading(group->driver))
			close_group(group);

	group = &groups[pick(GROUPS)];
	if (!group->size) {
		open_group(group);
	} else if (choice < (group->enabled ? 12 : 45)) {
		toggle(group);
	} else if (choice < 64 && group->driver == KVM_HV) {
		set_level();
	} else if (choice < 64) {
		count(group, &group->members[pick(group->size)], 1 + pick(MAX_DELTA));
	} else if (choice < 86) {
		check(group);
	} else if (choice < 93) {
		reset(group);
	} else if (choice < 94 && group->driver != KVM_HV) {
		add_to(group, &group->members[0], -(1ULL << 40));
		group->source_reset = true;
	} else if (check(group)) {
		close_group(group);
	}
}
