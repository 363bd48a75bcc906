/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The driver's reader on the simulator's H_GET_24X7_DATA, on the host.  A
 * program that includes this compiles in both, and rect/ unless it defines
 * NO_RECTANGLES.
 */
#ifndef HV_24X7_FIRMWARE_H
#define HV_24X7_FIRMWARE_H

#include "../../src/hv_24x7/reader.h"
#include "../../src/sim/hv_24x7/powervm.h"
#ifndef NO_RECTANGLES
#include "../../src/hv_24x7/rect/rect.h"
#endif

#define MAX_COUNTERS	8192
#define Q(quirk)	BIT(PVM_##quirk)

static struct bench {
	struct pvm_machine machine;
	struct hv24x7_channel channel, slow;
	struct hv24x7_reader reader;
#ifndef NO_RECTANGLES
	struct hv24x7_rects rects;
	struct hv24x7_memo memos[MAX_COUNTERS];
#endif
	struct hv24x7_counter counters[MAX_COUNTERS];
	struct hv24x7_place places[MAX_COUNTERS];
	u64 place_ids[MAX_COUNTERS];
	unsigned int count, nr_places;
	unsigned int calls, slow_calls, failures, fallbacks;
	/* Optional: other values, and a hand on each finished call */
	u64 (*value)(u64 key);
	int (*meddle)(struct hv24x7_channel *channel, int err);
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

int hv24x7_call_firmware(struct hv24x7_channel *channel)
{
	size_t used;
	long status = pvm_get_data(&bench.machine, channel->wire.request, HV24X7_PAGE_SIZE,
				   channel->wire.result, HV24X7_PAGE_SIZE, &used);
	int err = !status ? 0 : status == FWPMU_H_PARAMETER ? -EINVAL : -EACCES;

	if (channel == &bench.slow)
		bench.slow_calls++;
	else
		bench.calls++;
	return bench.meddle ? bench.meddle(channel, err) : err;
}

void hv24x7_report_failure(struct hv24x7_channel *channel, int err,
			   const struct hv24x7_request *request, const char *why)
{
	bench.failures++;
}

#ifdef NO_RECTANGLES
#define bench_use_rectangles()	((void)0)
#define bench_new_memo()	NULL
#define bench_wants_check()	false
#define bench_check()		((void)0)
#define bench_lost_shapes()	false
#else
#define bench_use_rectangles()	hv24x7_use_rectangles(&bench.rects, &bench.reader)
#define bench_new_memo()	memset(&bench.memos[bench.count], 0, sizeof(bench.memos[0]))
#define bench_wants_check()	bench.rects.corners.count
#define ALL_SHAPES		(HV24X7_OFFSETS | HV24X7_PLACES)
#define proven()		hv24x7_proven_shapes(&bench.rects)

static inline void bench_check(void)
{
	static struct hv24x7_check check;

	check.corners = bench.rects.corners;
	if (check.corners.count) {
		hv24x7_check_rectangles(&bench.slow, &check);
		hv24x7_take_verdict(&bench.rects, &bench.slow, &check);
		bench.fallbacks += !!check.fault;
	}
}

/* Is some shape that was proven ruled out? */
static inline bool bench_lost_shapes(void)
{
	return proven() != (bench.reader.shortcut ? hv24x7_usable_shapes(&bench.rects) : 0);
}
#endif

/* A new machine with 16 cores and 4 partitions, and a reader that knows nothing. */
static inline void bench_reset(unsigned int version, bool smt8, u32 quirks)
{
	static u64 buffers[4][HV24X7_PAGE_SIZE / sizeof(u64)];
	const struct hv24x7_layout layout = { version, smt8, 2 };

	memset(buffers, 0, sizeof(buffers));
	memset(&bench, 0, offsetof(struct bench, counters));
	memset(&bench.count, 0, sizeof(bench) - offsetof(struct bench, count));
	bench.machine = (struct pvm_machine) {
		.version = version, .threads = smt8 ? 8 : 4, .thread_groups = 2,
		.sockets = 4, .chips_per_socket = 4, .cores = 16, .partitions = 4,
		.privileged = 1, .absent = U16_MAX, .room = PVM_PAGE, .quirks = quirks,
		.config_id = 1,
	};
	bench.channel.wire = (struct hv24x7_wire) { buffers[0], buffers[1], .layout = layout };
	bench.slow.wire = (struct hv24x7_wire) { buffers[2], buffers[3], .layout = layout };
	bench.reader.channel = &bench.channel;
	bench_use_rectangles();
}

static inline void bench_add(u8 domain, u16 lpar, u16 index, u32 offset)
{
	u64 key = hv24x7_key(domain, lpar, index, offset);
	unsigned int i = bench.nr_places;

	if (bench.count == MAX_COUNTERS)
		return;
	while (i && bench.place_ids[i - 1] != hv24x7_key_place(key))
		i--;
	if (!i) {
		bench.places[bench.nr_places] = (struct hv24x7_place) {};
		bench.place_ids[bench.nr_places] = hv24x7_key_place(key);
		i = ++bench.nr_places;
	}
	bench.counters[bench.count] = (struct hv24x7_counter) {
		.key = key, .place = &bench.places[i - 1], .memo = bench_new_memo(),
	};
	bench.count++;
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
	bench.count = min(bench.count, 2000U);
	for (i = 1; i < bench.count; i++) {
		struct hv24x7_counter *other = &bench.counters[scatter(seed + i) % (i + 1)];
		struct hv24x7_counter counter = *other;

		*other = bench.counters[i];
		bench.counters[i] = counter;
	}
}

/*
 * One attempt at all counters, or at those without an answer, the way that
 * fetch.c makes it.  Returns the number of calls that it took.
 */
static inline unsigned int bench_fetch(bool insist, bool first)
{
	static struct hv24x7_counter *set[HV24X7_MAX_SET];
	unsigned int calls = bench.calls, count = 0, i;

	if (first)
		hv24x7_begin_callback(&bench.reader);
	for (i = 0; i < bench.count; i++) {
		struct hv24x7_counter *counter = &bench.counters[i];

		if (hv24x7_is_set_aside(counter) && !insist)
			counter->err = -ENODATA;
		else if (first || (counter->err && counter->err != -ENODATA))
			set[count++] = counter;

		if (count == HV24X7_MAX_SET || (count && i == bench.count - 1)) {
			hv24x7_read(&bench.reader, set, count, first);
			count = 0;
		}
	}
	return bench.calls - calls;
}

static inline unsigned int bench_read(void)
{
	return bench_fetch(false, true);
}

/* A stop, with all the retries that the core allows */
static inline unsigned int bench_stop(void)
{
	unsigned int calls = 0, attempt;

	for (attempt = 0; attempt < 5; attempt++)
		calls += bench_fetch(true, !attempt);
	return calls;
}

/* Read ahead from a counter to the last.  Returns how many that took along. */
static inline unsigned int bench_run(unsigned int from, unsigned int count, bool more)
{
	static struct hv24x7_counter *set[HV24X7_MAX_SET];
	unsigned int i;

	more |= count > HV24X7_MAX_RUN;
	count = min_t(u32, count, HV24X7_MAX_RUN);
	for (i = 0; i < count; i++)
		set[i] = &bench.counters[from + i];
	hv24x7_begin_callback(&bench.reader);
	count = hv24x7_size_run(&bench.reader, set, count, more);
	hv24x7_read_run(&bench.reader, set, count);
	return count;
}

/* A second passes, in which the worker checks corners and probes places. */
static inline void bench_work(void)
{
	static struct hv24x7_counter probes[MAX_COUNTERS], *list[MAX_COUNTERS];
	unsigned int count = 0, i;

	bench_check();
	for (i = 0; i < bench.nr_places; i++) {
		if (hv24x7_answers(&bench.places[i]))
			continue;
		probes[count] = (struct hv24x7_counter) {
			.key = bench.place_ids[i] << HV24X7_KEY_INDEX, .place = &bench.places[i],
		};
		list[count] = &probes[count];
		count++;
	}
	for (i = 0; i < count; i += bench.slow.wire.call.count)
		hv24x7_probe(&bench.slow, list + i, count - i);
	for (i = 0; i < count; i++) {
		if (probes[i].err == HV24X7_UNANSWERED)
			probes[i].err = hv24x7_try(&bench.slow, probes[i].key);
		if (!probes[i].err)
			probes[i].place->state = HV24X7_BACK;
	}

	bench.channel.wire.unreliable |= bench.slow.wire.unreliable;
	bench.channel.second++;
	bench.slow.second++;
}

/* Until the checks have all that they want.  Returns the calls of a read then. */
static inline unsigned int bench_settle(void)
{
	unsigned int rounds;

	for (rounds = 0; rounds < 50; rounds++) {
		unsigned int calls = bench_read();

		if (!bench_wants_check() && rounds > 1)
			return calls;
		bench_work();
	}
	return bench_read();
}

static inline unsigned int count_with(bool answer, bool right)
{
	unsigned int found = 0, i;

	for (i = 0; i < bench.count; i++) {
		const struct hv24x7_counter *counter = &bench.counters[i];

		if (counter->err)
			found += !answer;
		else
			found += answer && right == (counter->value == true_value(counter->key));
	}
	return found;
}

#define right()		count_with(true, true)
#define wrong()		count_with(true, false)
#define failed()	count_with(false, false)

#endif /* HV_24X7_FIRMWARE_H */
