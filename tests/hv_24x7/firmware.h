/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The driver's reader on the simulator's H_GET_24X7_DATA, on the host.  A
 * program that includes this compiles in both.
 */
#ifndef HV_24X7_FIRMWARE_H
#define HV_24X7_FIRMWARE_H

#include "../../src/hv_24x7/reader.h"
#include "../../src/sim/hv_24x7.h"

#define MAX_COUNTERS	2048

static struct bench {
	struct pvm_machine machine;
	struct hv24x7_reader reader;
	struct hv24x7_counter counters[MAX_COUNTERS];
	unsigned int count;
	unsigned int calls, failures, fallbacks;
	u64 now_ms;
	/* Optional: other values, and a hand on each finished call */
	u64 (*value)(u64 key);
	int (*meddle)(int err);
} bench;

static inline u64 scatter(u64 x)
{
	x = (x + 1) * 0x9e3779b97f4a7c15ULL;
	x = (x ^ x >> 31) * 0xbf58476d1ce4e5b9ULL;
	return x ^ x >> 29;
}

static inline u64 true_value(u64 key)
{
	if (hv24x7_key_domain(key) > 2 && !hv24x7_lpar_literal(hv24x7_key_lpar(key)))
		key = hv24x7_key(hv24x7_key_domain(key), PVM_OWN_LPAR, hv24x7_key_index(key),
				 hv24x7_key_offset(key));
	return bench.value ? bench.value(key) : scatter(key);
}

u64 pvm_now_us(const struct pvm_machine *machine)
{
	return 0;
}

u64 pvm_value(const struct pvm_machine *machine, const struct pvm_counter *counter, u64 now_us)
{
	return true_value(hv24x7_key(counter->domain, counter->lpar, counter->index,
				     counter->offset));
}

static int bench_call(struct hv24x7_reader *reader)
{
	size_t used;
	long status = pvm_get_data(&bench.machine, reader->request, HV24X7_PAGE_SIZE,
				   reader->result, HV24X7_PAGE_SIZE, &used);
	int err = !status ? 0 : status == FWPMU_H_PARAMETER ? -EINVAL : -EACCES;

	bench.calls++;
	return bench.meddle ? bench.meddle(err) : err;
}

static void bench_failed(struct hv24x7_reader *reader, int err, const struct hv24x7_rect *rect,
			 const char *why)
{
	bench.failures++;
}

static void bench_fell_back(struct hv24x7_reader *reader, const char *why)
{
	bench.fallbacks++;
}

static u64 bench_now_ms(struct hv24x7_reader *reader)
{
	return bench.now_ms;
}

static struct hv24x7_counter *bench_next(struct hv24x7_counter *counter)
{
	return ++counter < bench.counters + bench.count ? counter : NULL;
}

/* A new machine with 16 cores and 4 partitions, and a reader that knows nothing. */
static inline void bench_reset(unsigned int version, bool smt8, u32 quirks)
{
	static const struct hv24x7_reader_ops ops = {
		bench_call, bench_failed, bench_fell_back, bench_now_ms, bench_next
	};
	static u8 request[HV24X7_PAGE_SIZE], result[HV24X7_PAGE_SIZE];

	memset(&bench, 0, sizeof(bench));
	bench.machine = (struct pvm_machine) {
		.version = version, .threads = smt8 ? 8 : 4, .thread_groups = 2,
		.sockets = 4, .chips_per_socket = 4, .cores = 16, .partitions = 4,
		.privileged = 1, .absent = U16_MAX, .room = PVM_PAGE, .quirks = quirks,
	};
	bench.reader.ops = &ops;
	bench.reader.request = request;
	bench.reader.result = result;
	bench.reader.layout = (struct hv24x7_layout) { version, smt8, 2 };
}

static inline void bench_add(u8 domain, u16 lpar, u16 index, u32 offset)
{
	if (bench.count < MAX_COUNTERS)
		bench.counters[bench.count++].key = hv24x7_key(domain, lpar, index, offset);
}

/* Some blocks of counters, with holes and overlaps, in no order. */
static inline void bench_add_random(u64 seed)
{
	static const u16 lpars[] = { 0, 1, 2, 3, HV24X7_LPAR_OWN };
	unsigned int blocks = 1 + scatter(seed) % 6, i;

	while (blocks--) {
		u64 r = scatter(seed = scatter(seed));
		unsigned int offsets = 1 + r % (r & 256 ? 600 : 12), step = 1 + (r >> 10) % 5;
		unsigned int indexes = 1 + (r >> 16) % 8, lpar = lpars[(r >> 24) % 5];
		unsigned int partitions = hv24x7_lpar_literal(lpar) ? 1 + (r >> 28) % 2 : 1;

		for (i = 0; i < offsets * indexes * partitions; i++)
			if (r & 512 || scatter(r + i) % 16)
				bench_add(1 + (r >> 32) % 6, lpar + i / offsets / indexes,
					  (r >> 40) % 8 + i / offsets % indexes,
					  8 * ((r >> 48) % 16 + i % offsets * step));
	}
	for (i = 1; i < bench.count; i++) {
		struct hv24x7_counter *other = &bench.counters[scatter(seed + i) % (i + 1)];
		u64 key = other->key;

		other->key = bench.counters[i].key;
		bench.counters[i].key = key;
	}
}

/* Read all counters.  Returns the number of calls that it took. */
static inline unsigned int bench_read(void)
{
	static struct hv24x7_counter *list[MAX_COUNTERS];
	unsigned int calls = bench.calls, i;

	for (i = 0; i < bench.count; i++)
		list[i] = &bench.counters[i];
	hv24x7_read(&bench.reader, list, bench.count);
	return bench.calls - calls;
}

#endif /* HV_24X7_FIRMWARE_H */
