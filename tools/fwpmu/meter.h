/* SPDX-License-Identifier: GPL-2.0 */
/* A meter is one line of "fwpmu watch": a few weighted sums of events. */
#ifndef METER_H
#define METER_H

#include "gap.h"
#include "group.h"

enum meter_kind { MEMORY, POOL, CPI };

/* The sums of each kind */
enum { MEMORY_READ, MEMORY_WRITE };
enum { POOL_USED, POOL_LIMIT, POOL_RECLAIMED };
enum { CPI_CYCLES, CPI_INSTRUCTIONS };
#define METER_SUMS	3

struct source;
struct term;

/**
 * struct meter - one chip, pool, core or partition
 * @kind: what it measures
 * @pmu: the name to show for where its numbers come from
 * @scope: "chip", "pool", "core", "cpu" or "lpar"
 * @id: which of them
 * @apart: it may vanish, and so shares no group with other meters
 * @has: the sums that have an event
 * @sum: after meters_read(), levels for a pool, else amounts in @seconds
 * @seconds: the time between the last two reads
 * @gap: why @sum means nothing
 * @terms: private
 * @term_count: private
 */
struct meter {
	enum meter_kind kind;
	const char *pmu;
	const char *scope;
	char id[16];
	bool apart;

	bool has[METER_SUMS];
	double sum[METER_SUMS];
	double seconds;
	enum gap gap;

	struct term *terms;
	size_t term_count;
};

struct meters {
	struct meter *meter;
	size_t count;
	struct source **sources;
	size_t source_count;
};

/* The result lasts until the next meter is added. */
__printf(5, 6)
struct meter *meter_new(struct meters *meters, enum meter_kind kind, const char *pmu,
			const char *scope, const char *id, ...);
/* Open @event and add it, times @weight, to a sum of the newest meter. */
void meter_add(struct meters *meters, int sum, double weight, const struct event *event, int cpu);

/* Pause before another try at an open.  False once *@waits, 0 at first, is too many. */
bool wait_for_firmware(unsigned int *waits);

void meters_start(struct meters *meters);
void meters_read(struct meters *meters);
void meters_free(struct meters *meters);

#endif /* METER_H */
