// SPDX-License-Identifier: GPL-2.0
/* What a worker does with its perf events. */
#include <errno.h>
#include <stddef.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "group.h"

#define GROUPS		6	/* and a large one */
#define MEMBERS		4	/* at most */
#define LARGE_LEAST	200
#define SPELL		200	/* operations at most */
#define REMOTE_SPELL	6
#define MAX_DELTA	(1 << 20)

static struct group groups[GROUPS + 1];
static unsigned int levels_set;
static int me;

#define for_each_group(group) \
	for ((group) = groups; (group) < groups + ARRAY_SIZE(groups); (group)++)

static void add_to(const struct group *group, const struct member *member, uint64_t delta)
{
	if (gets_switched(group))
		add_in_person(member->config, group->cpu, delta);
	else
		add_count(group->driver, member->config, member->config1, group->cpu, delta);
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

/* Counters of a core; or, spread over the partitions, of virtual CPUs. */
static void choose_24x7_counter(struct member *member, uint64_t number, int core)
{
	if (core >= 0) {
		member->config = 8 * (1 + number) << 32 | core << 16 | 2;
		return;
	}
	member->lpar = 1 + number % LPARS;
	member->config1 = member->lpar;
	member->config = 8 * (number / LPARS / 4) << 32 | number / LPARS % 4 << 16 | 3;
}

/* Five of request 0x20 and nine of 0xe0.  Small groups have the first few partitions. */
static void choose_gpci_counter(struct member *member, uint64_t number)
{
	uint64_t lpar = 1 + number / 14, which = number % 14;

	member->config = lpar << 32 | (which < 5 ? 0x20 : 0xe0);
	member->config1 = 8 * (which < 5 ? 1 + which : which - 4) << 32 | GPCI_LENGTH;
	member->lpar = lpar <= LPARS ? lpar : 0;
}

static void choose_counter(const struct group *group, struct member *member, int core)
{
	uint64_t number = member - group->members;

	if (group->large)
		number += WORKERS * GROUPS * MEMBERS + me * MAX_MEMBERS;
	else
		number += (me * GROUPS + (group - groups)) * MEMBERS;

	*member = (struct member) {};
	if (group->driver == HV_24X7)
		choose_24x7_counter(member, number, core);
	else if (group->driver == HV_GPCI)
		choose_gpci_counter(member, number);
	else if (group->driver == IMC)
		member->config = 0x1000 + 8 * number;
	else
		member->config = group->driver == KVM_HV ? (uint64_t)me : 128 + number;
}

void note_sequences(struct group *group)
{
	int i;

	group->cpu_seq = shared->cpu_seq[group->cpu];
	group->hotplug_seq = shared->hotplug_seq;
	group->migration_seq = shared->migration_seq;
	group->reconfigure_seq = shared->reconfigure_seq;
	for (i = 1; i <= LPARS; i++)
		group->lpar_seq[i] = shared->lpar_seq[i];
}

bool open_may_fail(const struct group *group, int err, unsigned int reload_seq)
{
	if (changed_since(&shared->reload_seq[group->driver], reload_seq))
		return true;
	if (changed_since(&shared->hotplug_seq, group->hotplug_seq) ||
	    changed_since(&shared->cpu_seq[group->cpu], group->cpu_seq))
		if (err == ENODEV || err == EINVAL)
			return true;
	if (group->driver == HV_GPCI)
		return err == EINVAL;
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
	int core = group->large || pick(2) ? -1 : (int)pick(2);

	for (; group->size < size; group->size++) {
		struct member *member = &group->members[group->size];

		choose_counter(group, member, core);
		attr.config = member->config;
		attr.config1 = member->config1;
		attr.disabled = !group->size;
		member->fd = event_open(&attr, group->task ? 0 : -1, group->task ? -1 : group->cpu,
					group->size ? group->members[0].fd : -1);
		if (member->fd < 0)
			return -member->fd;
	}
	return 0;
}

/* Go to the CPU that the group is on, or to any. */
static void visit(const struct group *group, bool remote)
{
	if (remote)
		run_on(pick(cpus));
	else
		run_on(stays_on_its_cpu(group) ? group->cpu : owner_of(group->driver, group->cpu));
}

static void open_group(struct group *group, bool remote)
{
	bool large = group == &groups[GROUPS];
	enum driver driver = !large ? pick(DRIVERS) : !pick(4) ? IMC : pick(3) ? HV_24X7 : HV_GPCI;
	unsigned int reload_seq = shared->reload_seq[driver];
	int err;

	memset(group, 0, offsetof(struct group, members));
	group->driver = driver;
	group->large = large;
	group->as_group = pick(large ? 8 : 2);
	group->task = (driver == KVM_HV || driver == CPUM_CF) && !pick(3);
	group->cpu = group->task ? STABLE_CPU : pick(cpus);
	visit(group, remote && !large);
	note_sequences(group);

	err = open_members(group, large ? LARGE_LEAST + pick(MAX_MEMBERS - LARGE_LEAST + 1) :
					  1 + pick(MEMBERS));
	/* The owner that it was sent to may have left before it arrived. */
	group->owner_left = !group->task && changed_since(&shared->hotplug_seq, group->hotplug_seq);
	if (err && open_may_fail(group, err, reload_seq))
		tally(FAILED_OPENS);
	else if (err)
		wrong("%s: open on CPU %d: %s", driver_names[driver].pmu, group->cpu, strerror(err));
	if (err || changed_since(&shared->reload_seq[driver], reload_seq)) {
		close_group(group);
		return;
	}

	group->gaps = account_of(group->driver, GAPS);
	group->resets = account_of(group->driver, RESETS);

	/* Close to a wrap; which is a leap, if a move has enabled the group. */
	if (driver != KVM_HV && !large && !pick(4)) {
		group->near_wrap = true;
		sim_set(driver_names[driver].model, group->members[0].config,
			group->members[0].config1, group->cpu, -(uint64_t)pick(MAX_DELTA));
		if (was_moved(group))
			close_group(group);
	}
}

/* Is it exact?  Closes a group that never will be. */
static bool check(struct group *group)
{
	enum tally verdict = judge(group);

	if (verdict != EXACT_KVM_HV && verdict != LAGGING)
		close_group(group);
	return verdict == EXACT_KVM_HV;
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
	for_each_group(group)
		if (group->driver == KVM_HV && group->enabled)
			want_all(group, level(levels_set));
}

static void count(struct group *group, struct member *member, uint64_t delta)
{
	add_to(group, member, delta);
	if (group->enabled)
		member->want += delta;
	else if (was_moved(group))
		member->slack += delta;
}

static void toggle(struct group *group)
{
	uint64_t gaps = account_of(group->driver, GAPS);

	if (group->enabled)
		group->hotplug_seq = shared->hotplug_seq;
	event_ioctl(group->members[0].fd,
		    group->enabled ? PERF_EVENT_IOC_DISABLE : PERF_EVENT_IOC_ENABLE);

	/* If a move enabled it, the start was then. */
	if (account_of(group->driver, GAPS) != (was_moved(group) ? group->gaps : gaps))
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

	failures = account_of(group->driver, FAILURES);
	if (unread) {
		member->before_reset = 1 + pick(MAX_DELTA);
		add_to(group, member, member->before_reset);
	}
	if (ioctl(member->fd, PERF_EVENT_IOC_RESET, PERF_IOC_FLAG_GROUP))
		bail("RESET: %m");
	group->reset_failed = account_of(group->driver, FAILURES) != failures;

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
		/* While it lags, the RESET may yet turn out to have missed something. */
		if (!check(group))
			close_group(group);
		member->before_reset = 0;
	}
}

void groups_close(void)
{
	struct group *group;

	for_each_group(group)
		close_group(group);
}

void groups_let_go(void)
{
	struct group *group;

	for_each_group(group)
		if (reloading(group->driver))
			close_group(group);
}

static void step(struct group *group)
{
	unsigned int choice = pick(100);

	if (choice < (group->enabled ? 12 : 45))
		toggle(group);
	else if (choice < 64 && group->driver == KVM_HV)
		set_level();
	else if (choice < 64)
		count(group, &group->members[pick(group->size)], 1 + pick(MAX_DELTA));
	else if (choice < 93)
		check(group);
	else
		reset(group);
}

/* A large group costs hundreds of system calls to replace, so it lives longer. */
unsigned int group_spell(int worker)
{
	struct group *group = &groups[pick(GROUPS + 1)];
	unsigned int ops = 0, length, ending;
	bool remote = !pick(4);

	me = worker;
	if (!levels_set)
		set_level();

	if (!group->size) {
		open_group(group, remote);
		ops++;
	} else {
		visit(group, remote);
	}

	length = 1 + pick(remote ? REMOTE_SPELL : group->large ? SPELL / 10 : SPELL);
	for (; group->size && ops < length; ops++)
		step(group);

	ending = pick(group->large ? 100 : 10);
	if (!group->size || ending > 2)
		return ops;
	if (!ending && group->driver != KVM_HV) {
		add_to(group, &group->members[0], -(1ULL << 40));
		group->source_reset = true;
	} else if (check(group)) {
		close_group(group);
	}
	return ops + 1;
}
