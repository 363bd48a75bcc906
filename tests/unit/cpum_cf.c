// SPDX-License-Identifier: GPL-2.0
// sources: src/cpum_cf/attr.c src/cpum_cf/sets.c src/cpum_cf/span.c
/* cpum_cf's attribute rules, CPU masks and sample layout. */
#include "../../src/cpum_cf/attr.h"
#include "../../src/cpum_cf/hwctr_mask.h"
#include "../../src/cpum_cf/span.h"
#include "tap.h"

#define OWN	11
#define HW	PERF_TYPE_HARDWARE
#define RAW	PERF_TYPE_RAW

enum { USER = 1, KERNEL = 2, HV = 4, SAMPLING = 8 };

static const struct {
	u32 type;
	u64 config;
	int flags;
	int result;	/* a counter's number or an errno */
} attrs[] = {
	{ PERF_TYPE_HW_CACHE, 0, 0, -ENOENT },
	{ OWN + 1, 0, 0, -ENOENT },
	{ HW, 0, SAMPLING, -ENOENT },
	{ RAW, 128, SAMPLING | USER, -ENOENT },
	{ HW, 0, 0, 0 },
	{ HW, 1, HV, 1 },
	{ HW, 0, KERNEL, 32 },
	{ HW, 1, KERNEL | HV, 33 },
	{ HW, 33, 0, 33 },
	{ HW, 0, USER, -EOPNOTSUPP },
	{ HW, 0, USER | KERNEL, -EOPNOTSUPP },
	{ HW, 2, 0, -ENOENT },
	{ HW, 6, KERNEL, -ENOENT },
	{ HW, 7, 0, -EOPNOTSUPP },
	{ HW, 1ULL << 40, 0, -EOPNOTSUPP },
	{ OWN, 1, KERNEL, 33 },
	{ OWN, 32, KERNEL, 32 },
	{ OWN, 2, KERNEL, -EOPNOTSUPP },
	{ OWN, 128, HV, -EOPNOTSUPP },
	{ RAW, 0, KERNEL, -EOPNOTSUPP },
	{ RAW, 287, 0, 287 },
	{ OWN, 288, 0, -EINVAL },
	{ OWN, 447, 0, -EINVAL },
	{ OWN, 448, 0, 448 },
	{ OWN, 496, 0, -EINVAL },
	{ OWN, 0xffff, 0, -EINVAL },
	{ OWN, 0x10000, 0, -ENOENT },
	{ OWN, 1ULL << 32, 0, -ENOENT },
	{ OWN, U64_MAX, 0, -ENOENT },
};

static void test_attrs(void)
{
	for (size_t i = 0; i < ARRAY_SIZE(attrs); i++) {
		struct perf_event_attr attr = {
			.type = attrs[i].type,
			.config = attrs[i].config,
			.exclude_user = !!(attrs[i].flags & USER),
			.exclude_kernel = !!(attrs[i].flags & KERNEL),
			.exclude_hv = !!(attrs[i].flags & HV),
			.sample_period = attrs[i].flags & SAMPLING,
		};
		struct cf_counter counter;
		const char *why;
		int err = cf_counter_from_attr(&attr, OWN, &counter, &why);

		is(err ?: (int)(cf_sets[counter.set].first + counter.index), attrs[i].result,
		   "type %u, config %#llx, flags %d", attr.type, attr.config, attrs[i].flags);
	}
}

static void test_cpu_masks(void)
{
	const u64 words[] = { BIT_ULL(1) | BIT_ULL(63), BIT_ULL(0) | BIT_ULL(33), 0, BIT_ULL(7) };
	char cpus[64] = "";

	for (unsigned int cpu = 0; cpu < 256; cpu++)
		if (cf_hwctr_mask_has(words, cpu))
			sprintf(cpus + strlen(cpus), " %u", cpu);
	is_str(cpus, " 1 63 64 97 199", "a mask with CPUs above 63");
	is(cf_hwctr_mask_size(64, 64), 8, "64 CPUs need one word");
	is(cf_hwctr_mask_size(64, 65), 16, "65 need two");
	is(cf_hwctr_mask_size(8, 200), 8, "no more is read than the user gave");
	is(cf_hwctr_mask_size(1ULL << 32, 200), 32, "a huge length is cut, not wrapped");
}

/* Under ASan, in buffers of exactly the promised sizes. */
static void test_every_version_fits(void)
{
	static const u64 values[CF_SET_MAX];
	static __be64 sample[CF_SAMPLE_MAX / 8];
	size_t largest = 0;

	for (int version = 0; version < 12 * 12; version++) {
		struct cf_machine machine = {};
		struct cf_span span = {};
		enum cf_set set;

		cf_machine_set_version(&machine, version / 12, version % 12);
		for (int reading = 0; reading < 2; reading++)
			cf_for_each_set(set, HWCTR_ALL)
				cf_span_update(&span, &machine, set, values, 0);
		largest = max(largest, cf_span_take(&span, &machine, 0, 0, sample));
	}
	is(largest, CF_SAMPLE_MAX, "the largest sample of any version fills its buffer");
}

static void test_sample_bytes(void)
{
	static const u8 want[24 + 64] = {
		0xfe, 0xef, 0, 1, 0, 2, 0, 0,
		[15] = 15, [22] = 1,
		[24] = 0xc0, [33] = 3, [35] = 6, [38] = 0x14, 0x50,
		[47] = 9, [55] = 8, [79] = 7, 0x85, 0x61,
	};
	struct cf_machine machine = { .type = 0x8561, .speed = 5200 };
	struct cf_span span = { .tod_start = 8 };
	__be64 sample[CF_SAMPLE_MAX / 8];

	memset(sample, 0xa5, sizeof(sample));
	cf_machine_set_version(&machine, 3, 6);
	cf_span_update(&span, &machine, CF_PROBLEM_STATE, (u64 []){ -10ULL, 0 }, 0);
	cf_span_update(&span, &machine, CF_PROBLEM_STATE, (u64 []){ 5, 256 }, 0);
	cf_span_update(&span, &machine, CF_BASIC, (u64 []){ 99, 0, 0, 0, 0, 0 }, 0);
	is(cf_span_take(&span, &machine, 9, 7, sample), sizeof(want),
	   "a set that was read only once is left out");
	ok(!memcmp(sample, want, sizeof(want)), "every byte of a sample across a wrap");

	ok(cf_span_update(&span, &machine, CF_PROBLEM_STATE, (u64 []){ 4, 257 }, 0),
	   "a counter that fell was reset");
	cf_span_take(&span, &machine, 10, 7, sample);
	ok(!sample[1] && be64_to_cpu(sample[2]) == 1 && ((u8 *)sample)[24] == 0xc8,
	   "... adds nothing, and is flagged");
}

int main(void)
{
	test_attrs();
	test_cpu_masks();
	test_every_version_fits();
	test_sample_bytes();
	return done_testing();
}
