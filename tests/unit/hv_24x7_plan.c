// SPDX-License-Identifier: GPL-2.0
// sources: src/hv_24x7/wire.c src/hv_24x7/channel.c src/hv_24x7/reader.c src/hv_24x7/probe.c
// sources: src/hv_24x7/rect/shortcut.c src/hv_24x7/rect/merge.c src/hv_24x7/rect/check.c
// sources: src/sim/hv_24x7/data.c
/* The planner: worked examples, and properties of seeded plans. */
#include "tap.h"
#include "../hv_24x7/firmware.h"

#define SEEDS	600

static struct hv24x7_counter *list[MAX_COUNTERS], *spare[MAX_COUNTERS];
static const struct hv24x7_call *const call = &bench.channel.wire.call;

struct plan {
	unsigned int calls, rects, bytes;
	bool covers, fits, full, exact;
};

static bool inside(const struct hv24x7_request *rect, u64 key)
{
	return hv24x7_key_domain(key) == hv24x7_key_domain(rect->key) &&
	       hv24x7_key_offset(key) - hv24x7_key_offset(rect->key) < rect->size &&
	       (unsigned int)(hv24x7_key_index(key) - hv24x7_key_index(rect->key)) < rect->indexes &&
	       (unsigned int)(hv24x7_key_lpar(key) - hv24x7_key_lpar(rect->key)) < rect->lpars;
}

/* The sizes here are spelled out, so as not to trust the planner's own. */
static unsigned int judge_call(struct plan *plan, unsigned int shapes, unsigned int *covered)
{
	bool v2 = bench.machine.version == 2, smt8 = bench.machine.threads == 8;
	unsigned int bytes = 0, r, i;

	for (r = 0; r < call->nr_requests; r++) {
		const struct hv24x7_request *rect = &call->requests[r];
		struct hv24x7_counter *const *counters = call->counters + rect->first;
		bool groups = v2 && hv24x7_key_domain(rect->key) != 1;
		unsigned int places = 0, lpar = hv24x7_key_lpar(rect->key);

		bytes += 8 + rect->lpars * rect->indexes * (groups && smt8 ? 2 : 1) *
			     ((v2 ? 16 : 8) + rect->size);
		for (i = 0; i < rect->count; i++) {
			covered[counters[i] - bench.counters] += inside(rect, counters[i]->key);
			places += !i || hv24x7_key_place(counters[i]->key) !=
					hv24x7_key_place(counters[i - 1]->key);
		}
		plan->exact &= places == (unsigned int)rect->lpars * rect->indexes;
		plan->exact &= !(hv24x7_shapes_of(rect) & ~shapes);
		plan->exact &= !groups || smt8 || rect->indexes == 1;
		plan->exact &= rect->lpars == 1 || (lpar && lpar + rect->lpars <= 0xffff);
	}
	plan->fits &= 32 + bytes <= 4096 && 16 + call->nr_requests * (v2 ? 32 : 16) <= 4096;
	plan->calls++;
	plan->rects += call->nr_requests;
	plan->bytes += bytes;
	return bytes;
}

static struct plan make_plan(unsigned int shapes)
{
	struct plan plan = { .covers = true, .fits = true, .full = true, .exact = true };
	unsigned int covered[MAX_COUNTERS] = {}, i;

	for (i = 0; i < bench.count; i++)
		list[i] = &bench.counters[i];
	hv24x7_arrange(&bench.channel.wire.layout, shapes, list, spare, bench.count);

	for (i = 0; i < bench.count; i += call->count) {
		unsigned int bytes = hv24x7_merge(&bench.channel.wire, shapes, list + i, bench.count - i);
		unsigned int true_bytes = judge_call(&plan, shapes, covered);

		plan.fits &= bytes == true_bytes;
		plan.full &= i + call->count == bench.count || bytes + 56 > 4064;
	}
	for (i = 0; i < bench.count; i++)
		plan.covers &= covered[i] == 1;
	return plan;
}

static struct plan block(unsigned int version, bool smt8, u8 domain, unsigned int lpars,
			 unsigned int indexes, unsigned int offsets, unsigned int step)
{
	unsigned int i;

	bench_reset(version, smt8, 0);
	for (i = lpars * indexes * offsets; i--;)
		bench_add(domain, 1 + i % lpars, i / lpars % indexes, i / lpars / indexes * step);
	return make_plan(ALL_SHAPES);
}

static void test_merging(void)
{
	is(block(1, false, 2, 1, 1, 2, 16).bytes, 8 + 8 + 24, "version 1 bridges a gap of 8");
	is(block(1, false, 2, 1, 1, 2, 24).rects, 2, "but not one of 16");
	is(block(2, false, 2, 1, 1, 2, 24).bytes, 8 + 16 + 32, "version 2 bridges a gap of 16");
	is(block(2, false, 2, 1, 1, 2, 32).rects, 2, "but not one of 24");
	is(block(1, false, 3, 3, 4, 5, 8).rects, 1, "offsets, indexes and partitions merge");
	is(block(2, true, 2, 1, 4, 2, 8).bytes, 8 + 4 * 2 * 32, "SMT8 has two elements an index");
	is(block(2, false, 2, 1, 4, 2, 8).rects, 4, "below SMT8 a request has one core");
	is(block(2, false, 3, 3, 4, 2, 8).rects, 4, "and still several partitions");
	is(block(2, false, 1, 1, 4, 2, 8).rects, 1, "chips have no thread groups");
	is(block(2, false, 2, 1, 1, 1000, 0).bytes, 32, "a counter is asked for once");

	bench_reset(1, false, 0);
	bench_add(3, 0, 0, 0);
	bench_add(3, 1, 0, 0);
	bench_add(3, 0xfffe, 0, 0);
	bench_add(3, 0xffff, 0, 0);
	bench_add(2, 0, 0, 0xfffffff8);
	bench_add(2, 0, 1, 0);
	bench_add(4, 2, 0xffff, 0);
	bench_add(4, 2, 0, 0);
	is(make_plan(ALL_SHAPES).rects, 8, "nothing merges across the end of a field");
}

static void test_limits(unsigned int version, bool smt8, unsigned int singles, unsigned int row)
{
	is(block(version, smt8, 2, 1, 1, singles, 64).calls, 1, "%u singles fit", singles);
	is(block(version, smt8, 2, 1, 1, singles + 1, 64).calls, 2, "and no more");
	is(block(version, smt8, 2, 1, 1, row / 8, 8).calls, 1, "a row of %u bytes fits", row);
	is(block(version, smt8, 2, 1, 1, row / 8 + 1, 8).calls, 2, "and no more");
}

static void test_same_set(void)
{
	const struct hv24x7_rects *rects = &bench.rects;
	unsigned int healthy;
	u64 plans;

	block(1, false, 3, 3, 4, 50, 64);
	healthy = bench_settle();
	plans = rects->plans;
	bench_read();
	ok(rects->plans == plans && right() == bench.count, "a set is not planned again");

	bench.count--;
	bench_read();
	ok(rects->plans == plans + 1 && right() == bench.count, "a part of it is");
	bench.count++;
	bench_read();
	ok(rects->plans == plans + 2 && right() == bench.count, "and then the whole");

	bench.machine.absent = 1;
	bench_read();
	bench.machine.absent = U16_MAX;
	bench_work();
	bench_read();
	ok(right() == bench.count && bench_read() == healthy, "a failure leaves no broken plan");

	plans = rects->plans;
	bench.machine.version = 2;
	bench.channel.wire.layout.version = 2;
	bench_read();
	ok(rects->plans == plans + 1 && right() == bench.count, "another interface gets its own");
}

static void test_properties(void)
{
	unsigned int covers = 0, fits = 0, full = 0, exact = 0, saves = 0, seed;

	for (seed = 0; seed < SEEDS; seed++) {
		struct plan plan, singles;

		bench_reset(1 + !!(seed % 3), seed % 3 == 2, 0);
		bench_add_random(seed);
		singles = make_plan(0);
		plan = make_plan(seed % 2 ? ALL_SHAPES : seed / 2 % 8);

		covers += plan.covers && singles.covers;
		fits += plan.fits && singles.fits;
		full += plan.full && singles.full;
		exact += plan.exact && singles.exact;
		saves += plan.calls <= singles.calls && plan.bytes <= singles.bytes;
	}
	is(covers, SEEDS, "any plan covers each counter once");
	is(fits, SEEDS, "any plan fits both buffers");
	is(full, SEEDS, "no call but the last has room for one more result");
	is(exact, SEEDS, "no request has a place, or a shape, that it must not have");
	is(saves, SEEDS, "no plan costs more than single requests");
}

int main(void)
{
	test_merging();
	test_limits(1, false, 169, 4048);
	test_limits(2, false, 127, 4040);
	test_limits(2, true, 72, 2008);
	test_same_set();
	test_properties();
	return done_testing();
}
