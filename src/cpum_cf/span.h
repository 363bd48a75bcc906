/* SPDX-License-Identifier: GPL-2.0 */
/* What a diag event has counted since its last sample.  Pure code. */
#ifndef CPUM_CF_SPAN_H
#define CPUM_CF_SPAN_H

#include "sets.h"

/* The raw data of a sample: a record for each set, then the trailer. */
struct cf_sample_set {
	__be16 magic;
	__be16 set;
	__be16 count;
	__be16 reserved;
	__be64 delta[];
};

#define CF_SAMPLE_SET_MAGIC	0xfeef

/* perf report finds the trailer by its size, so it cannot grow. */
struct cf_sample_trailer {
	u8 flags;
	u8 reserved1[7];
	__be16 cfvn;
	__be16 csvn;
	__be32 speed;
	__be64 tod_stop;
	__be64 tod_start;
	u8 reserved2[16];
	__be64 tod_base;
	__be16 type;
	u8 reserved3[6];
};

#define CF_SAMPLE_TOD_BASE_VALID	0x80
#define CF_SAMPLE_SPEED_VALID		0x40
#define CF_SAMPLE_MT_DATA_LOST		0x20
#define CF_SAMPLE_AUTH_CHANGED		0x10
#define CF_SAMPLE_DATA_LOST		0x08

#define CF_SAMPLE_MAX	(CF_SETS * sizeof(struct cf_sample_set) + \
			 CF_ALL_MAX * sizeof(__be64) + sizeof(struct cf_sample_trailer))

/**
 * struct cf_span - one or more stretches of counting; all zeroes is empty
 * @has_baseline: mask of the sets that have a baseline in @prev
 * @has_sum: mask of the sets that have differences in @sum
 * @flags: CF_SAMPLE_* that the next sample has to report
 * @tod_start: when the first stretch began
 * @epoch: for each set, the life of the counters that @prev belongs to
 * @prev: the last values read, set after set
 * @sum: the differences so far, likewise
 */
struct cf_span {
	u16 has_baseline;
	u16 has_sum;
	u8 flags;
	u64 tod_start;
	u64 epoch[CF_SETS];
	u64 prev[CF_ALL_MAX];
	u64 sum[CF_ALL_MAX];
};

bool cf_span_update(struct cf_span *span, const struct cf_machine *machine,
		    enum cf_set set, const u64 *values, u64 epoch);
void cf_span_lose(struct cf_span *span, enum cf_set set);
size_t cf_span_take(struct cf_span *span, const struct cf_machine *machine,
		    u64 tod, u64 tod_base, void *sample);

#endif /* CPUM_CF_SPAN_H */
