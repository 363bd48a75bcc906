// SPDX-License-Identifier: GPL-2.0
/*
 * A count has to be exact, unless something that the manual lists has
 * demonstrably happened to that very group; and even then it may err only in
 * the direction, and by the amount, that this explains.
 */
#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "group.h"

#define READS		40	/* more than a spell of failures lasts */
#define PROBE_SECONDS	10	/* within which a place that was set aside counts again */

/* Does perf stop and start it unasked?  Up to 6.1 it does whenever it enables a neighbour. */
bool gets_switched(const struct group *group)
{
	return group->task || (group->driver == CPUM_CF && shared_sw_context);
}

bool stays_on_its_cpu(const struct group *group)
{
	return group->driver == KVM_HV || group->driver == CPUM_CF;
}

/* Has perf perhaps moved it to another CPU while it was disabled, and so enabled it? */
bool was_moved(struct group *group)
{
	if (!group->enabled && !group->task && group->driver != CPUM_CF &&
	    changed_since(&shared->hotplug_seq, group->hotplug_seq))
		group->moved = true;
	return group->moved;
}

bool went_offline(const struct group *group)
{
	return group->owner_left ||
	       (stays_on_its_cpu(group) && changed_since(&shared->cpu_seq[group->cpu], group->cpu_seq));
}

static bool is_stopped(const struct member *member)
{
	return shared->lpar_seq[member->lpar] % 2;
}

static bool may_be_set_aside(const struct group *group, const struct member *member)
{
	return member->lpar && changed_since(&shared->lpar_seq[member->lpar],
					     group->lpar_seq[member->lpar]);
}

/* A reconfiguration alone is none, but under it a wrap cannot be told from a fall. */
static bool was_reset(const struct group *group, const struct member *member)
{
	bool wrapped = group->driver == HV_24X7 && group->near_wrap && member == group->members &&
		       changed_since(&shared->reconfigure_seq, group->reconfigure_seq);

	if (group->source_reset)
		return true;
	return is_powervm(group->driver) && account_of(group->driver, RESETS) != group->resets &&
	       (wrapped || changed_since(&shared->migration_seq, group->migration_seq));
}

/* Why this count may be what it is, or WRONG. */
static enum tally excuse(struct group *group, const struct member *member, uint64_t got)
{
	bool gauge = group->driver == KVM_HV;
	bool short_of = gauge || got < member->want + member->slack + member->before_reset;

	if (gauge && got != level(got))
		return WRONG;
	if (member->before_reset && got == member->want + member->before_reset) {
		if (group->reset_failed || may_be_set_aside(group, member))
			return FAILED_RESET;
		if (is_powervm(group->driver) && !group->as_group)
			return EARLY_RESET;
	}
	if (was_moved(group) &&
	    (gauge || got - member->want <= member->slack + member->before_reset))
		return RE_ENABLED;
	if (!short_of)
		return WRONG;

	if (was_reset(group, member))
		return SOURCE_RESET;
	if (went_offline(group))
		return WENT_OFFLINE;
	if (group->gap || ((gets_switched(group) || group->moved) &&
			   account_of(group->driver, GAPS) != group->gaps))
		return GAP;
	return WRONG;
}

/* Returns as group_read() does. */
static int read_members(const struct group *group, uint64_t *values)
{
	int i;

	if (group->as_group)
		return group_read(group->members[0].fd, values, group->size);
	for (i = 0; i < group->size; i++)
		values[i] = event_read(group->members[i].fd);
	return 0;
}

/* A running event makes up for a read that failed or was read ahead. */
static bool lags(const struct group *group, const struct member *member, uint64_t got)
{
	return group->enabled && (group->driver == KVM_HV ? got == level(got) : got < member->want);
}

/*
 * The first member whose count is not exact, if any.  Those that lag since
 * their partition has stopped come last, and set @waiting.
 */
static struct member *find_inexact(struct group *group, const uint64_t *values, bool *waiting)
{
	struct member *member, *found = NULL;

	for (member = group->members; member < group->members + group->size; member++) {
		uint64_t got = values ? values[member - group->members] : 0;

		if (values && got == member->want)
			continue;
		*waiting = may_be_set_aside(group, member) && (!values || lags(group, member, got));
		if (!*waiting)
			return member;
		if (!found || is_stopped(member))
			found = member;
	}
	return found;
}

/* Three times what the manual promises, since a busy host steals time from the guest. */
static bool may_wait(struct group *group, const struct member *member)
{
	if (!group->lagging_since || is_stopped(member))
		group->lagging_since = time(NULL);
	return time(NULL) - group->lagging_since <= 3 * PROBE_SECONDS;
}

static void tally_exact(struct group *group)
{
	int i;

	if (!group->traced)
		tally(EXACT_KVM_HV + group->driver);
	if (group->large)
		tally(EXACT_LARGE);
	if (group->lagging_since)
		tally(EXACT_AFTER_LAG);
	group->lagging_since = 0;

	for (i = 0; group->enabled && i < group->size; i++) {
		if (is_stopped(&group->members[i])) {
			tally(EXACT_BESIDE_STOPPED);
			break;
		}
	}
}

/**
 * judge() - read a group, and tally the verdict
 * @group: an open group
 *
 * Return: EXACT_KVM_HV for any exact group; LAGGING if it is too early to say;
 * else an exception or WRONG, after which the group is of no more use.
 */
enum tally judge(struct group *group)
{
	static uint64_t values[MAX_MEMBERS];
	enum tally verdict = WRONG;
	struct member *member;
	int err, reads = 0;
	bool waiting;
	uint64_t got;

	do {
		err = read_members(group, values);
		/* perf breaks up the groups of a CPU that goes offline. */
		if (err == -ENODATA && went_offline(group))
			return tally(WENT_OFFLINE);
		if (err && err != -EIO)
			bail("%s: cannot read a group: %s", driver_names[group->driver].pmu,
			     strerror(-err));

		member = find_inexact(group, err ? NULL : values, &waiting);
		if (!member) {
			tally_exact(group);
			return EXACT_KVM_HV;
		}
		got = values[member - group->members];
	} while (!waiting && (err || lags(group, member, got)) && ++reads < READS);

	if (!err)
		verdict = excuse(group, member, got);
	/* A spell of failures can have a place set aside, as a stop does. */
	if (is_powervm(group->driver) && (err || lags(group, member, got)) &&
	    (verdict == WRONG || (waiting && is_stopped(member))) &&
	    (group->driver == HV_24X7 || waiting) && may_wait(group, member))
		return tally(LAGGING);

	if (verdict == WRONG)
		diag("%s/%#" PRIx64 "/ of partition %u, one of %d on %s %d, %sabled: got %" PRIu64
		     ", want %" PRIu64 ", error %d", driver_names[group->driver].pmu,
		     member->config, member->lpar, group->size,
		     group->task ? "a task, CPU" : group->traced ? "a tracepoint, CPU" : "CPU",
		     group->cpu, group->enabled ? "en" : "dis", got, member->want, err);
	return tally(verdict);
}
