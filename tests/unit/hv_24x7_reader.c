// SPDX-License-Identifier: GPL-2.0
// sources: src/hv_24x7/plan.c src/hv_24x7/wire.c src/hv_24x7/reader.c src/hv_24x7/trust.c
// sources: src/sim/hv_24x7_data.c
/* The reader and its check of rectangles, on firmware of every kind. */
#include "tap.h"
#include "../hv_24x7/firmware.h"

#define Q(quirk)	BIT(PVM_##quirk)
#define SEEDS		300

static u64 dice;

static unsigned int count_with(bool answer, bool right)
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

/* Pairs of offsets on four cores: it has rows, and mostly rectangles too. */
static void add_pairs(unsigned int count)
{
	unsigned int i;

	for (i = 0; i < count; i++)
		bench_add(2, 0, i % 4, i / 8 * 64 + i / 4 % 2 * 8);
}

static void random_machine(unsigned int seed, u32 quirks)
{
	bench_reset(1 + !!(seed % 3), seed % 3 == 2, quirks);
	bench_add_random(seed);
}

static void test_quirks(void)
{
	const u32 harmless = Q(ELEMENTS_REVERSED) | Q(RESULTS_REVERSED) | Q(RESULTS_SPLIT) |
			     Q(FULL_OMITS) | Q(FULL_FAILS) | Q(FAILURE_KEEPS_RESULTS);
	unsigned int exact = 0, bounded = 0, kept = 0, seed;

	for (seed = 0; seed < SEEDS; seed++) {
		u64 r = scatter(~(u64)seed);

		random_machine(seed, r & harmless);
		if (seed % 5 == 0)
			bench.machine.room = 1900 + (r >> 32) % 2000;
		if (seed % 7 == 0)
			bench.machine.thread_groups = 1 + (r >> 48) % 2;

		bounded += bench_read() <= 2 * bench.count + 10;
		exact += right() == bench.count;
		kept += !bench.fallbacks;
	}
	is(exact, SEEDS, "any order, split or want of room: every value is right");
	is(bounded, SEEDS, "within the bound on calls");
	is(kept, SEEDS, "and rectangles stay on");

	bench_reset(2, false, Q(BAD_RESULT_COUNT));
	add_pairs(500);
	bench_read();
	ok(failed() && !wrong(), "a result count that overruns the buffer gives errors");

	bench_reset(2, true, 0);
	bench.machine.thread_groups = 4;
	add_pairs(500);
	bench_read();
	is(right(), 500, "four thread groups are summed as well as two");
}

/* A row planned for too few groups is cut off after just that many. */
static void test_more_groups(unsigned int before, unsigned int after)
{
	unsigned int i;

	bench_reset(2, true, 0);
	for (i = 0; i < 500 / before; i++)
		bench_add(2, 0, 0, 8 * i);
	bench.machine.thread_groups = before;
	bench.reader.layout.groups = before;
	bench_read();
	bench.machine.thread_groups = after;
	bench_read();
	is(right(), bench.count, "%u thread groups after %u: no part passes for the sum",
	   after, before);
}

static void test_absent(const char *name, u32 quirks)
{
	bench_reset(1, false, quirks);
	add_pairs(400);
	bench_read();

	bench.machine.absent = 1;
	bench_read();
	ok(right() == 300 && failed() == 100, "a core that %s stops no other", name);
	at_most(bench_read(), 100 + 2 + 3, "and costs one call for each of its counters");

	bench.machine.absent = U16_MAX;
	bench_read();
	bench.now_ms += 1000;
	bench_read();
	ok(bench_read() == 2 && right() == 400, "when it is back, so are rectangles");
}

static void test_privilege(const char *name, u32 quirks, unsigned int calls)
{
	bench_reset(2, false, quirks);
	add_pairs(400);
	bench_read();
	bench_add(3, HV24X7_LPAR_OWN, 0, 8);
	bench.machine.privileged = 0;
	at_most(bench_read(), calls, "privilege is withdrawn with %s", name);
	ok(right() == 1 && failed() == 400, "and one's own virtual CPU is still read");
}

static void test_damage(const char *name, u32 quirks)
{
	bench_reset(2, false, 0);
	add_pairs(16);
	bench_read();
	bench.machine.quirks = quirks;
	bench_read();
	ok(failed() == 16 && bench.failures, "%s gives errors, not values", name);
	bench.machine.quirks = 0;
	bench_read();
	ok(right() == 16 && !bench.fallbacks, "and nothing lasts of it");
}

/* After 169 results of version 1, the buffer has room for just a result's header. */
static int append_result(int err)
{
	static const u8 header[] = { 0, 1, 0, 1, 0, 8, 0, 0 };
	u8 *result = bench.reader.result;

	if (result[1] == 169) {
		result[1]++;
		memcpy(result + HV24X7_PAGE_SIZE - sizeof(header), header, sizeof(header));
	}
	return err;
}

static void test_element_past_end(void)
{
	unsigned int i;

	bench_reset(1, false, 0);
	for (i = 0; i < 169; i++)
		bench_add(2, 0, 0, 64 * i);
	bench.meddle = append_result;
	bench_read();
	ok(bench.failures && !wrong(), "an element past the end of the buffer is a failure");
}

static void test_fallback(const char *name, u32 quirks)
{
	static const unsigned int full[] = { 169, 127, 72 };
	unsigned int i;

	for (i = 0; i < 3; i++) {
		bench_reset(1 + !!i, i == 2, quirks);
		add_pairs(4 * full[i]);
		bench_read();
		ok(right() == bench.count && bench.fallbacks == 1, "rectangles %s: noticed", name);
		bench.now_ms += 100000;
		ok(bench_read() == 4 && right() == bench.count &&
		   hv24x7_read_ahead(&bench.reader, bench.counters) == full[i] &&
		   bench.fallbacks == 1, "calls then hold %u counters, for good", full[i]);
	}
}

static u64 all_zero(u64 key)
{
	return 0;
}

static u64 all_alike(u64 key)
{
	return 42;
}

static u64 wrapping(u64 key)
{
	return hv24x7_key_offset(key) * 1000 + hv24x7_key_index(key) * 100 - 100 + bench.calls;
}

/* Somebody adds so much during the check that any value lies between. */
static u64 leaping(u64 key)
{
	return scatter(key) / 4 + (bench.calls >= 2 ? BIT_ULL(62) : 0);
}

/* Somebody sets the counters back and forth just then. */
static u64 dipping(u64 key)
{
	return scatter(key) - (bench.calls == 1 ? 1000 : 0);
}

static void check_with(u64 (*value)(u64 key), u32 quirks)
{
	bench_reset(1, false, quirks);
	bench.value = value;
	add_pairs(64);
	bench_read();
}

static void test_check(void)
{
	check_with(NULL, 0);
	is(bench.calls, 3 + 1, "the check takes three calls, on frozen counters too");
	is(bench.reader.trust.proven, HV24X7_OFFSETS | HV24X7_INDEXES, "and proves what it saw");
	is(bench_read(), 1, "once");
	bench.machine.config_id++;
	is(bench_read(), 1 + 3 + 1, "and once more on another machine");
	bench.machine.config_id++;
	bench.machine.quirks = Q(RECTANGLES_WRONG);
	bench_read();
	is(right(), 64, "whose first rectangles are not believed");

	check_with(all_zero, Q(RECTANGLES_WRONG));
	is(bench.reader.trust.proven, 0, "counters at zero prove nothing");
	check_with(all_alike, Q(RECTANGLES_WRONG));
	is(bench.reader.trust.proven, 0, "nor do counters that are alike");
	bench.value = NULL;
	ok(bench_read() == 1 && right() == 64, "so single requests serve meanwhile");
	bench.now_ms += 1000;
	bench_read();
	ok(right() == 64 && bench.fallbacks, "until a later check can tell");

	check_with(leaping, 0);
	ok(!bench.reader.trust.proven && !bench.fallbacks, "a leap decides nothing");
	check_with(dipping, 0);
	ok(bench.reader.trust.proven && !bench.fallbacks, "one disagreement is looked at again");
	check_with(wrapping, 0);
	ok(bench.reader.trust.proven && !bench.fallbacks, "a counter may wrap meanwhile");
}

static int fail_some(int err)
{
	static const int errors[] = { -EBUSY, -EIO, -EINVAL, -EACCES, -ENODEV };
	u64 r = scatter(dice++);

	if (r % 100 >= 5)
		return err;
	if (r & BIT(20))
		pvm_blame(&bench.machine, bench.reader.result, (r >> 24) % bench.reader.call.nr_rects);
	return errors[(r >> 32) % ARRAY_SIZE(errors)];
}

static void test_random_failures(void)
{
	unsigned int wrongs = 0, fallbacks = 0, healed = 0, failures = 0, seed, i;

	for (seed = 0; seed < SEEDS; seed++) {
		random_machine(seed, 0);
		bench.meddle = fail_some;
		for (i = 0; i < 5; i++) {
			bench.reader.trust.proven = 0;
			bench.now_ms += 1000;
			bench_read();
			wrongs += wrong();
		}
		bench.meddle = NULL;
		bench_read();
		healed += right() == bench.count;
		fallbacks += bench.fallbacks;
		failures += bench.failures;
	}
	ok(failures > SEEDS && !wrongs, "%u random failures give no wrong value", failures);
	is(fallbacks, 0, "nor do they switch rectangles off");
	is(healed, SEEDS, "and the next read has every value");
}

static int always_busy(int err)
{
	return -EBUSY;
}

static void test_busy(void)
{
	bench_reset(2, false, 0);
	add_pairs(1000);
	bench_read();
	bench.meddle = always_busy;
	ok(bench_read() == 1 && bench.counters[999].err == -EBUSY, "busy firmware is left alone");
}

static void test_read_ahead(void)
{
	unsigned int one_call = 0, exact = 0, full = 0, seed, count, calls, i;

	for (seed = 0; seed < SEEDS; seed++) {
		random_machine(seed, 0);
		hv24x7_read_ahead(&bench.reader, bench.counters);
		bench.reader.trust.proven = HV24X7_ALL_SHAPES;

		for (i = 0; i < bench.count; i++)
			bench.counters[i].err = -EIO;
		calls = bench.calls;
		count = hv24x7_read_ahead(&bench.reader, bench.counters);
		for (i = 0; i < count && !bench.counters[i].err; i++)
			;

		one_call += bench.calls == calls + 1;
		exact += i == count && right() == count;
		full += count == min_t(u32, bench.count, HV24X7_MAX_WINDOW) ||
			bench.reader.call.bytes >= 4064 * 9 / 10;
	}
	is(one_call, SEEDS, "read-ahead makes one call");
	is(exact, SEEDS, "for the counters that come next");
	is(full, SEEDS, "and fills nine tenths of it, if there are enough");

	bench_reset(2, false, Q(ABSENT_FAILS));
	add_pairs(100);
	bench.machine.absent = 1;
	hv24x7_read_ahead(&bench.reader, bench.counters);
	ok(!bench.counters[0].err && bench.counters[0].value == true_value(bench.counters[0].key),
	   "a bad counter further on does not stop the one that is wanted");
}

int main(void)
{
	test_quirks();
	test_more_groups(1, 2);
	test_more_groups(2, 4);
	test_absent("is left out", 0);
	test_absent("fails its request", Q(ABSENT_FAILS));
	test_absent("empties its request", Q(ABSENT_EMPTIES));
	test_absent("is replaced by the next", Q(ABSENT_SKIPPED));
	test_privilege("H_AUTHORITY", 0, 2);
	test_privilege("H_PARAMETER", Q(AUTHORITY_AS_PARAMETER), 2 * 401 + 1);
	test_damage("a wrong result index", Q(BAD_RESULT_INDEX));
	test_damage("a wrong element count", Q(BAD_ELEMENT_COUNT));
	test_damage("a wrong element size", Q(BAD_ELEMENT_SIZE));
	test_element_past_end();
	test_fallback("refused", Q(RECTANGLES_REFUSED));
	test_fallback("clipped", Q(RECTANGLES_CLIPPED));
	test_fallback("wrong", Q(RECTANGLES_WRONG));
	test_check();
	test_random_failures();
	test_busy();
	test_read_ahead();
	return done_testing();
}
