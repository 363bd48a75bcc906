// SPDX-License-Identifier: GPL-2.0
/* One way, from the open to the close. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "ways.h"

#define CGROUP	CGROUP_DIR "/ways"

bool shared_sw_context;

bool can_go_offline(int cpu)
{
	return file_text("/sys/devices/system/cpu/cpu%d/online", cpu);
}

uint64_t owner_mask(void)
{
	const char *list = file_text(PMU_DIR "/%s/cpumask", way.pmu->name);
	uint64_t mask = 0;
	char *end;

	for (; list && *list; list = *end ? end + 1 : end) {
		unsigned long cpu = strtoul(list, &end, 10);
		unsigned long last = *end == '-' ? strtoul(end + 1, &end, 10) : cpu;

		while (cpu <= last)
			mask |= 1ULL << cpu++;
	}
	return mask;
}

/* One that can go offline, and one of the cpumask; if not both, what the PMU allows. */
static int home_cpu(void)
{
	uint64_t owners = owner_mask();
	int owner = owners ? 63 - __builtin_clzll(owners) : -1;

	if (owners && (!way.pmu->follows_tasks || can_go_offline(owner)))
		return owner;
	return cpu_count() - 1;
}

/* Those of the target, and a stranger. */
void all_work(void)
{
	for (enum role role = SUBJECT; role < ROLES; role++)
		if (is_alive(role))
			turn(role, work);
	if (way.target == ON_CGROUP)
		turn(RESIDENT, work);
	work();
}

static void begin(unsigned int seed)
{
	static const struct pmu *placed;

	/* Only hotplug changes an owner. */
	if (placed != way.pmu)
		gather_on(home_cpu());
	placed = way.meanwhile->flags & HOTPLUG ? NULL : way.pmu;

	moment = "at the start";
	model_begin(seed);
	spawn(SUBJECT, way.target == ON_CGROUP ? RESIDENT : CONDUCTOR, false);
}

static void end(void)
{
	close_events();
	for (enum role role = ROLES; role-- > OPENER;)
		dismiss(role);
}

void expect_refusal(int want)
{
	int err;

	begin(0);
	err = open_events();
	if (err != want || members[FIRST].open)
		wrong("the open gives '%s', want '%s'", strerror(err), strerror(want));
	end();
}

static void enable_all(void)
{
	switch_all(true);
}

static void disable_all(void)
{
	switch_all(false);
}

static void count(void)
{
	turn(SUBJECT, work);
	by_hand(way.hand, enable_all);
	/* A task's children must not count, unless they inherit. */
	if (way.target == ON_TASK || way.target == ON_CHILDREN)
		spawn(CHILD, SUBJECT, false);
	if (way.target == ON_CHILDREN)
		spawn(GRANDCHILD, CHILD, false);
	all_work();

	moment = "meanwhile";
	way.meanwhile->happen();
	all_work();

	moment = "while it runs";
	read_each_way(way.hand);
	if (way.hand != INSIDE)
		read_each_way(INSIDE);
	all_work();

	/* A child's count goes to its parent, both while the events run and after. */
	moment = "after the disable";
	dismiss(GRANDCHILD);
	by_hand(way.hand, disable_all);
	all_work();
	read_all();
	moment = "after the last exit";
	dismiss(CHILD);
	dismiss(SUBJECT);
	read_all();
}

void play(unsigned int seed)
{
	int err;

	begin(seed);
	if (way.meanwhile->flags & FAILING && way.pmu->calls_only_at_open)
		sim_fail(way.pmu->model, 1, 0);
	err = open_events();
	if (err)
		wrong("the open gives '%s'", strerror(err));
	else
		count();
	end();
}

void play_init(void)
{
	if (cpu_count() < 2 || cpu_count() > 64)
		bail("needs 2 to 64 CPUs");
	must("fwpmu sim start --frozen");
	shared_sw_context = !kernel_has("PMU_CONTEXT");
	cast_init();
	spawn(REMOTE, CONDUCTOR, false);
	spawn(RESIDENT, CONDUCTOR, false);
	mkdir(CGROUP, 0755);
	if (file_write(CGROUP "/cgroup.procs", "%d", pid_of(RESIDENT)))
		bail("cannot use the cgroup " CGROUP);
	events_init(open(CGROUP, O_RDONLY | O_CLOEXEC));
}

void play_end(void)
{
	dismiss(REMOTE);
	dismiss(RESIDENT);
	rmdir(CGROUP);
	model_end();
	must("fwpmu sim stop");
}
