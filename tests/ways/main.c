// SPDX-License-Identifier: GPL-2.0
/*
 * Every way through perf has to give the count that the simulator was told to add.
 *
 * A way is called PMU/TARGET/OPENER/LEADER/MEANWHILE/HAND.  WAYS in the
 * environment is a shell pattern of those to go; without it, SEED picks a part.
 */
#include <errno.h>
#include <fnmatch.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "ways.h"

/* The seeded part is one way in so many. */
#define ONE_IN	12

#define CORE_COUNTER(offset)	((uint64_t)(offset) << 32 | 2)
#define PROCESSOR_TIME(index)	((uint64_t)(index) << 32 | 0x10)

static const struct pmu pmus[] = {
	{
		.name = "kvm-hv", .model = "kvm-hv", .kind = GAUGE, .follows_tasks = true,
		.counters = { 0, 1, 2, 3 },
	}, {
		.name = "hv_24x7", .model = "hv_24x7", .kind = COUNTER, .reads_ahead = true,
		.counters = { CORE_COUNTER(8), CORE_COUNTER(16), CORE_COUNTER(64), CORE_COUNTER(24) },
	}, {
		.name = "hv_gpci", .model = "hv_gpci", .kind = COUNTER, .reads_ahead = true,
		.config1 = 8 << 24,
		.counters = { PROCESSOR_TIME(0), PROCESSOR_TIME(1), PROCESSOR_TIME(5), PROCESSOR_TIME(2) },
	}, {
		.name = "nest_mcs01_imc", .model = "imc", .kind = COUNTER, .calls_only_at_open = true,
		.counters = { 0x1000, 0x1008, 0x1010, 0x1018 },
	}, {
		/* Of two sets, so that a set is switched on and off beside a running one */
		.name = "cpum_cf", .model = "cpum_cf", .kind = COUNTER, .follows_tasks = true,
		.counters = { 0, 1, 128, 129 },
	}, {
		.name = "cpum_cf_diag", .model = "cpum_cf", .kind = SAMPLES, .follows_tasks = true,
		.counters = { 0, 1, 128, 129 },
	},
};

static const char *const targets[TARGETS] = { "cpu", "task", "children", "cgroup" };
static const char *const openers[OPENERS] = { "lives", "exited", "passed" };
static const char *const leaders[LEADERS] = { "none", "own", "software", "sampling" };
static const char *const hands[HANDS] = { "inside", "outside", "afar" };

struct way way;

static const char *pattern;
static unsigned int seed;
static char name[128];
static unsigned int gone, failed;
static bool has_failed;

void wrong(const char *fmt, ...)
{
	char text[256];
	va_list args;

	if (has_failed)
		return;
	has_failed = true;
	failed++;
	va_start(args, fmt);
	vsnprintf(text, sizeof(text), fmt, args);
	va_end(args);
	diag("%s: %s", name, text);
}

/* Counters of a chip or of the machine know nothing of tasks. */
static int refusal(void)
{
	return way.target == ON_CPU || way.pmu->follows_tasks ? 0 : EINVAL;
}

/* The other points of the product describe nothing that could be tried. */
static bool exists(void)
{
	unsigned int flags = way.meanwhile->flags;

	if (way.hand == AFAR && !(flags & FAR))
		return false;
	/* A CPU's events know no strangers. */
	if (way.hand == OUTSIDE && (!(flags & (NEAR | FAR)) || way.target == ON_CPU))
		return false;
	if (flags & NEEDS_LEADER && way.leader == NO_LEADER)
		return false;
	if (flags & NEEDS_NO_HEIRS && way.target == ON_CHILDREN)
		return false;
	/* Nothing happens to events that do not open. */
	return !refusal() || (way.meanwhile == meanwhiles && way.hand == INSIDE);
}

/* FNV-1a.  A way's numbers thus do not depend on which others are gone. */
static unsigned int hash_of_name(void)
{
	uint64_t hash = 0xcbf29ce484222325 ^ seed;

	for (const char *next = name; *next; next++)
		hash = (hash ^ *next) * 0x100000001b3;
	return hash >> 24;
}

static void go_if_chosen(void)
{
	snprintf(name, sizeof(name), "%s/%s/%s/%s/%s/%s", way.pmu->name, targets[way.target],
		 openers[way.opener], leaders[way.leader], way.meanwhile->name, hands[way.hand]);
	/* Refusals are few and cheap, so the seeded part has them all. */
	if (pattern ? fnmatch(pattern, name, 0) : !refusal() && hash_of_name() % ONE_IN)
		return;

	gone++;
	has_failed = false;
	if (refusal())
		expect_refusal(refusal());
	else
		play(hash_of_name());
}

/* Returns how many ways it went. */
static unsigned int go_to_target(void)
{
	gone = 0;
	failed = 0;
	for (way.opener = 0; way.opener < OPENERS; way.opener++)
		for (way.leader = 0; way.leader < LEADERS; way.leader++)
			for (way.meanwhile = meanwhiles; way.meanwhile->name; way.meanwhile++)
				for (way.hand = 0; way.hand < HANDS; way.hand++)
					if (exists())
						go_if_chosen();
	if (gone)
		ok(!failed, "%s/%s: %u of %u ways %s", way.pmu->name, targets[way.target],
		   gone - failed, gone, refusal() ? "are refused" : "count right");
	return gone;
}

int main(void)
{
	unsigned int total = 0;

	pattern = getenv("WAYS");
	seed = strtoul(getenv("SEED") ?: "1", NULL, 0);
	play_init();

	for (way.pmu = pmus; way.pmu < pmus + ARRAY_SIZE(pmus); way.pmu++)
		for (way.target = 0; way.target < TARGETS; way.target++)
			total += go_to_target();
	play_end();

	if (!total)
		bail("no way is called %s", pattern);
	diag("%u ways with seed %u; to go some again: tests/run --env WAYS=PATTERN ways", total, seed);
	return done_testing();
}
