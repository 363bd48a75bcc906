// SPDX-License-Identifier: GPL-2.0
/*
 * What each event should show.  This knows who has the CPU and what was asked
 * of perf, and nothing of how perf or the drivers go about it.
 */
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "ways.h"

struct member members[SLOTS];

static uint64_t levels[SLOTS];
static unsigned short dice[3];
static int counter_file = -1;

static bool is_target(const struct member *member, enum role role)
{
	switch (way.target) {
	case ON_TASK:
		return role == SUBJECT;
	case ON_CHILDREN:
		return role == SUBJECT || (role >= CHILD && !member->late);
	case ON_CGROUP:
		return role == SUBJECT || role == RESIDENT;
	default:
		return true;
	}
}

bool is_counting(const struct member *member)
{
	if (!member->on || member->ended || (member->grouped && !members[LEAD].on))
		return false;
	return (member->cpu < 0 || member->cpu == stage) && is_target(member, present);
}

/* A gauge shows the level of the last moment at which it counted. */
void model_settle(void)
{
	struct member *member;

	for_each_member(member)
		if (way.pmu->kind == GAUGE && is_counting(member))
			member->want = levels[member - members];
}

/* Samples that have been taken stay taken. */
void model_reset(struct member *member)
{
	if (way.pmu->kind != SAMPLES) {
		member->want = 0;
		member->seen = 0;
	}
	model_settle();
}

void plan_work(char commands[SLOTS][COMMAND_MAX])
{
	bool gauge = way.pmu->kind == GAUGE;

	for (enum slot slot = 0; slot < SLOTS; slot++) {
		uint64_t amount = 1 + nrand48(dice) % 1000000;

		snprintf(commands[slot], COMMAND_MAX, "%s %#" PRIx64 " 0 %d %" PRIu64,
			 gauge ? "set" : "add", way.pmu->counters[slot], stage, amount);
		if (gauge)
			levels[slot] = amount;
		else if (members[slot].open && is_counting(&members[slot]))
			members[slot].want += amount;
	}
	model_settle();
}

void work(void)
{
	char commands[SLOTS][COMMAND_MAX];

	plan_work(commands);
	for (enum slot slot = 0; slot < SLOTS; slot++)
		if (write(counter_file, commands[slot], strlen(commands[slot])) < 0)
			bail("%s: %s: %m", way.pmu->model, commands[slot]);
}

void model_end(void)
{
	if (counter_file >= 0)
		close(counter_file);
	counter_file = -1;
}

void model_begin(unsigned int seed)
{
	static const struct pmu *pmu;
	char path[128];

	/* Under emulation, an open would cost more than all the writes. */
	if (pmu != way.pmu) {
		pmu = way.pmu;
		model_end();
		snprintf(path, sizeof(path), SIM_DIR "/%s/counter", pmu->model);
		counter_file = open(path, O_WRONLY | O_CLOEXEC);
	}
	memset(members, 0, sizeof(members));
	dice[0] = 0;
	dice[1] = seed;
	dice[2] = seed >> 16;
	work();
}
