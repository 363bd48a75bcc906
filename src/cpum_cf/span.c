// SPDX-License-Identifier: GPL-2.0
/* What a diag event has counted since its last sample.  Pure code. */
#include <fwpmu/counter.h>

#include "span.h"

static_assert(sizeof(struct cf_sample_trailer) == 64);

static unsigned int cf_span_offset(const struct cf_machine *machine, enum cf_set set)
{
	unsigned int offset = 0;

	while (set--)
		offset += machine->size[set];
	return offset;
}

/* Some of the set's counts are missing from this span. */
void cf_span_lose(struct cf_span *span, enum cf_set set)
{
	span->flags |= set == CF_MT ? CF_SAMPLE_MT_DATA_LOST : CF_SAMPLE_DATA_LOST;
}

/* Returns true if a counter fell. */
static bool cf_add_differences(u64 *sum, const u64 *prev, const u64 *values, size_t count)
{
	bool reset = false;
	size_t i;

	for (i = 0; i < count; i++) {
		struct fwpmu_counter counter = { .prev = prev[i], .valid = true };
		u64 delta;

		if (unlikely(fwpmu_counter_update(&counter, values[i], 0, &delta)))
			reset = true;
		else
			sum[i] += delta;
	}
	return reset;
}

/**
 * cf_span_update() - add what a set has counted since its baseline, if any
 * @span: the span
 * @machine: gives the size of the set
 * @set: the set
 * @values: all its counters, which become the baseline
 * @epoch: any number that changes when the set is cleared
 *
 * Return: true if counters were reset, and so added nothing.
 */
bool cf_span_update(struct cf_span *span, const struct cf_machine *machine,
		    enum cf_set set, const u64 *values, u64 epoch)
{
	unsigned int offset = cf_span_offset(machine, set), size = machine->size[set];
	u16 mask = cf_sets[set].mask;
	bool reset = false;

	if (span->has_baseline & mask)
		reset = epoch != span->epoch[set] ||
			cf_add_differences(span->sum + offset, span->prev + offset, values, size);
	memcpy(span->prev + offset, values, size * sizeof(*values));
	span->epoch[set] = epoch;
	span->has_sum |= span->has_baseline & mask;
	span->has_baseline |= mask;
	if (reset)
		cf_span_lose(span, set);
	return reset;
}

static size_t cf_span_take_set(struct cf_span *span, const struct cf_machine *machine,
			       enum cf_set set, struct cf_sample_set *record)
{
	u64 *sum = span->sum + cf_span_offset(machine, set);
	size_t i, count = machine->size[set];
	u64 *delta;

	record->magic = cpu_to_be16(CF_SAMPLE_SET_MAGIC);
	record->set = cpu_to_be16(set);
	record->count = cpu_to_be16(count);
	record->reserved = 0;
	delta = memcpy(record->delta, sum, count * sizeof(*sum));
	for (i = 0; i < count; i++)
		cpu_to_be64s(&delta[i]);
	memset(sum, 0, count * sizeof(*sum));
	return struct_size(record, delta, count);
}

/**
 * cf_span_take() - turn a span into a sample, and begin the next
 * @span: the span, which keeps its baselines
 * @machine: for the sizes and the trailer
 * @tod: the time now
 * @tod_base: the time at boot
 * @sample: receives the raw data, at most CF_SAMPLE_MAX aligned bytes
 *
 * Return: the size of the raw data.
 */
size_t cf_span_take(struct cf_span *span, const struct cf_machine *machine,
		    u64 tod, u64 tod_base, void *sample)
{
	struct cf_sample_trailer trailer = {
		.flags = span->flags | CF_SAMPLE_TOD_BASE_VALID |
			 (machine->speed ? CF_SAMPLE_SPEED_VALID : 0),
		.cfvn = cpu_to_be16(machine->cfvn),
		.csvn = cpu_to_be16(machine->csvn),
		.speed = cpu_to_be32(machine->speed),
		.tod_stop = cpu_to_be64(tod),
		.tod_start = cpu_to_be64(span->tod_start),
		.tod_base = cpu_to_be64(tod_base),
		.type = cpu_to_be16(machine->type),
	};
	enum cf_set set;
	size_t size = 0;

	cf_for_each_set(set, span->has_sum & machine->present)
		size += cf_span_take_set(span, machine, set, sample + size);
	memcpy(sample + size, &trailer, sizeof(trailer));

	span->has_sum = 0;
	span->flags = 0;
	span->tod_start = tod;
	return size + sizeof(trailer);
}
