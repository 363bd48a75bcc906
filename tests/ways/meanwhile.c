// SPDX-License-Identifier: GPL-2.0
/* What can happen while events count.  Each finds work that no read has seen yet. */
#include <stdio.h>
#include <sys/ioctl.h>

#include "ways.h"

/* Defines something that is done by the way's hand. */
#define DEED(name, statement)			\
static void name##_now(void)			\
{						\
	statement;				\
}						\
						\
static void name(void)				\
{						\
	by_hand(way.hand, name##_now);		\
}

static void nothing(void)
{
}

static void reset_member(struct member *member)
{
	event_ioctl(member->fd, PERF_EVENT_IOC_RESET);
	model_reset(member);
}

/* With PERF_IOC_FLAG_GROUP, so that each member is read and cleared in turn. */
static void reset_members(void)
{
	struct member *member;

	if (ioctl(members[LEAD].fd, PERF_EVENT_IOC_RESET, PERF_IOC_FLAG_GROUP))
		bail("RESET: %m");
	for_each_member(member)
		model_reset(member);
}

DEED(start_software, open_newcomer(NEW_SOFTWARE))
DEED(start_own, open_newcomer(NEW_OWN))
DEED(start_pinned, open_newcomer(NEW_PINNED))
DEED(start_pinned_on_cpu, open_newcomer(NEW_PINNED_ON_CPU))
DEED(start_sibling, open_newcomer(NEW_SIBLING))
DEED(close_neighbour, close_member(&members[NEIGHBOUR]))
DEED(close_first, close_member(&members[FIRST]))
DEED(close_leader, close_member(&members[LEAD]))
DEED(disable, switch_all(false))
DEED(enable, switch_all(true))
DEED(disable_first, switch_member(&members[FIRST], false))
DEED(enable_first, switch_member(&members[FIRST], true))
DEED(reset_first, reset_member(&members[FIRST]))
DEED(reset_group, reset_members())
DEED(read_in_vain, read_and_forget())

static void pause_with(void (*stop)(void), void (*start)(void))
{
	stop();
	all_work();
	read_all();
	start();
}

static void pause_all(void)
{
	pause_with(disable, enable);
}

static void pause_first(void)
{
	pause_with(disable_first, enable_first);
}

static void exec_shell(void)
{
	char commands[SLOTS][COMMAND_MAX], script[SLOTS * (COMMAND_MAX + 16) + 128];
	int len = sprintf(script, "exec >" SIM_DIR "/%s/counter", way.pmu->model);

	plan_work(commands);
	for (enum slot slot = 0; slot < SLOTS; slot++)
		len += sprintf(script + len, " && echo %s", commands[slot]);
	execl("/bin/sh", "sh", "-c", script, NULL);
	bail("exec: %m");
}

/* The new program works too, and then ends. */
static void exec_subject(void)
{
	open_exec_neighbour();
	last_turn(SUBJECT, exec_shell);
}

static void exit_subject(void)
{
	dismiss(SUBJECT);
}

/* Does this event move, when its CPU goes and another takes over? */
static bool migrates(const struct member *member)
{
	const struct member *leader = member->grouped ? &members[LEAD] : member;

	if (!way.pmu->follows_tasks)
		return true;
	/* perf_pmu_migrate_context() looks only among the events that have no cgroup. */
	if (way.target == ON_CGROUP)
		return false;
	/* Such a PMU's events are with perf's software events, if they must or if one leads. */
	return leader->ours && !shared_sw_context;
}

/* The CPU of the events goes offline under the subject, or else a bystander does. */
static void hotplug_now(void)
{
	int home = stage, victim = can_go_offline(home) ? home : cpu_count() - 1, heir = -1;
	uint64_t owners = owner_mask(), new_owners;
	struct member *member;

	cpu_set_online(victim, false);
	new_owners = owner_mask() & ~owners;
	if (victim == home) {
		if (new_owners)
			heir = __builtin_ctzll(new_owners);
		gather_on(heir < 0 ? another_cpu(home) : heir);
	}
	if (victim == home && (way.target == ON_CPU || way.target == ON_CGROUP)) {
		for_each_member(member) {
			if (heir >= 0 && migrates(member))
				member->cpu = heir;
			else
				member->ended = true;
		}
	}

	work();
	cpu_set_online(victim, true);
	gather_on(members[FIRST].cpu == heir && heir >= 0 ? heir : home);
}

static void hotplug(void)
{
	turn(SUBJECT, hotplug_now);
}

/*
 * One call fails.  Events that are off the CPU make none at the deed, and then
 * it is that of their next context switch.
 */
static void with_failure(void (*deed)(void))
{
	sim_fail(way.pmu->model, 1, 0);
	deed();
	by_hand(INSIDE, nothing);
	sim_fail(way.pmu->model, 0, 0);
}

static void fail_read(void)
{
	with_failure(read_in_vain);
}

static void failing_disable(void)
{
	with_failure(disable);
}

static void failing_enable(void)
{
	with_failure(enable);
}

static void fail_pause(void)
{
	pause_with(failing_disable, failing_enable);
}

static void fail_start(void)
{
	with_failure(start_software);
}

const struct meanwhile meanwhiles[] = {
	{ "nothing",		nothing,		FAR },
	{ "start-software",	start_software,		FAR },
	{ "start-own",		start_own,		NEAR },
	{ "start-pinned",	start_pinned,		NEAR },
	{ "start-pinned-cpu",	start_pinned_on_cpu,	NEAR },
	/* perf does not read a group that differs from its children's copies. */
	{ "start-sibling",	start_sibling,		NEAR | NEEDS_LEADER | NEEDS_NO_HEIRS },
	{ "close-software",	close_neighbour,	NEAR | NEEDS_SOFTWARE },
	{ "close-own",		close_neighbour,	NEAR | NEEDS_OWN },
	{ "close-sibling",	close_first,		NEAR | NEEDS_LEADER },
	{ "close-leader",	close_leader,		FAR | NEEDS_LEADER },
	{ "disable",		pause_all,		FAR },
	{ "disable-one",	pause_first,		NEAR },
	{ "reset",		reset_group,		NEAR | NEEDS_LEADER },
	{ "reset-one",		reset_first,		FAR },
	{ "exec",		exec_subject,		0 },
	{ "exit",		exit_subject,		0 },
	{ "hotplug",		hotplug,		HOTPLUG },
	{ "fail-read",		fail_read,		NEAR | FAILING },
	{ "fail-disable",	fail_pause,		FAR | FAILING },
	{ "fail-start",		fail_start,		NEAR | FAILING },
	{}
};
