// SPDX-License-Identifier: GPL-2.0
// sources: src/hv_24x7/wire.c src/hv_24x7/channel.c src/hv_24x7/reader.c src/hv_24x7/probe.c
// sources: src/hv_24x7/rect/shortcut.c src/hv_24x7/rect/merge.c src/hv_24x7/rect/check.c
// sources: src/sim/hv_24x7/data.c
/* The reader and its check of rectangles, on firmware of every kind. */
#include "tap.h"
#include "../hv_24x7/firmware.h"

#define SEEDS		300

static u64 dice;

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
	static const u32 harmless[] = {
		Q(ELEMENTS_REVERSED), Q(RESULTS_REVERSED), Q(RESULTS_SPLIT), Q(FULL_OMITS),
		Q(FAILURE_KEEPS_RESULTS), Q(GARBAGE_PARTITION), Q(GARBAGE_INDEX),
		Q(GARBAGE_THREAD_GROUP), Q(NEVER_COMPLETE), Q(REPLY_V1),
	};
	unsigned int exact = 0, kept = 0, seed, i;

	for (seed = 0; seed < SEEDS; seed++) {
		u64 r = scatter(~(u64)seed);

		random_machine(seed, 0);
		for (i = 0; i < ARRAY_SIZE(harmless); i++)
			bench.machine.quirks |= r & BIT(i) ? harmless[i] : 0;
		if (seed % 5 == 0)
			bench.machine.room = 2600 + (r >> 32) % 1400;
		if (seed % 7 == 0)
			bench.machine.thread_groups = 1 + (r >> 48) % 2;

		bench_settle();
		exact += right() == bench.count;
		kept += !bench.fallbacks;
	}
	is(exact, SEEDS, "any order, split, want of room or unreliable field: every value is right");
	is(kept, SEEDS, "and rectangles stay on");

	bench_reset(2, false, Q(RESULTS_SPLIT) | Q(FULL_FAILS));
	add_pairs(1000);
	bench_settle();
	is(right(), 1000, "also where want of room fails the call");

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

/* As in an open and the first read, on each interface */
static void test_unreliable_field(const char *name, u32 quirk, unsigned int field)
{
	unsigned int good = 0, noticed = 0, i, index;

	for (i = 0; i < 3; i++) {
		bench_reset(1 + !!i, i == 2, quirk);
		for (index = 0; index < 16; index++) {
			bench.count = 0;
			bench_add(3, 2, index, 8 * index);
			good += !hv24x7_try(&bench.slow, bench.counters[0].key);
			bench_work();
			good += bench_read() == 1 && right();
		}
		noticed |= bench.channel.wire.unreliable;
	}
	is(good, 3 * 16 * 2, "a single counter needs no %s", name);
	is(noticed, field, "and just that field is noted");
}

/* Firmware that labels a core with its physical id */
static int relabel(struct hv24x7_channel *channel, int err)
{
	u8 *index = (u8 *)channel->wire.result + 32 + 8 + 2;

	put_unaligned_be16(2 * get_unaligned_be16(index), index);
	return err;
}

/* The first two elements of version 1 each get the label of the next index. */
static int shift_labels(struct hv24x7_channel *channel, int err)
{
	u8 *index = (u8 *)channel->wire.result + 32 + 8 + 2;

	if (channel->wire.call.requests[0].indexes > 1) {
		index[1]++;
		index[16 + 1]++;
	}
	return err;
}

static void test_labels(void)
{
	bench_reset(2, false, Q(ABSENT_SKIPPED));
	bench.machine.absent = 1;
	is(hv24x7_try(&bench.slow, hv24x7_key(2, 0, 1, 8)), -ENODATA,
	   "the next core does not pass for an absent one");

	bench_reset(2, false, 0);
	bench_add(2, 0, 1, 8);
	bench.meddle = relabel;
	bench_read();
	bench_work();
	bench_read();
	ok(right(), "but a label that only looks like that is found out");

	bench.meddle = NULL;
	bench.channel.migrations++;
	bench_read();
	is(bench.channel.wire.unreliable, 0, "another machine's labels start with a clean record");

	bench_reset(1, false, 0);
	bench_add(2, 0, 2, 8);
	bench_add(2, 0, 3, 8);
	bench_settle();
	bench.meddle = shift_labels;
	bench_read();
	is(wrong(), 0, "one stray element discredits the others of its rectangle");
}

static int scribble(struct hv24x7_channel *channel, int err)
{
	memset(channel->wire.request, 0xff, 2);
	return err;
}

static int answer_nothing(struct hv24x7_channel *channel, int err)
{
	return 0;
}

static void test_buffers(void)
{
	bench_reset(2, false, 0);
	add_pairs(200);
	bench.meddle = scribble;
	bench_settle();
	is(right(), 200, "firmware may write on its request");

	bench.machine.version = 1;
	bench.meddle = answer_nothing;
	bench_read();
	is(failed(), 200, "an old result does not pass for a new one");
}

/* A row planned for too few groups is cut off after just that many. */
static void test_more_groups(unsigned int before, unsigned int after)
{
	unsigned int i;

	bench_reset(2, true, 0);
	for (i = 0; i < 500 / before; i++)
		bench_add(2, 0, 0, 8 * i);
	bench.machine.thread_groups = before;
	bench_settle();
	bench.machine.thread_groups = after;
	bench_read();
	is(right(), bench.count, "%u thread groups after %u: no part passes for the sum",
	   after, before);
}

static void test_absent(const char *name, u32 quirks)
{
	bench_reset(1, false, quirks);
	add_pairs(400);
	bench_settle();

	bench.machine.absent = 1;
	bench_read();
	ok(right() == 300 && failed() == 100, "a core that %s stops no other", name);
	bench_read();
	ok(bench_read() == 2 && right() == 300, "and costs nothing from the third read on");

	bench.machine.absent = U16_MAX;
	bench_stop();
	is(right(), 400, "a stop finds it back");
	ok(bench_read() == 2 && right() == 400, "and so are rectangles");
}

static void test_privilege(const char *name, u32 quirks, unsigned int calls)
{
	bench_reset(2, false, quirks);
	add_pairs(400);
	bench_settle();
	bench_add(3, HV24X7_LPAR_OWN, 0, 8);
	bench.machine.privileged = 0;
	at_most(bench_read(), calls, "privilege is withdrawn with %s", name);
	ok(right() == 1 && failed() == 400, "and one's own virtual CPU is still read");
}

static void test_damage(const char *name, u32 quirks)
{
	bench_reset(2, false, 0);
	add_pairs(16);
	bench_settle();
	bench.machine.quirks = quirks;
	bench_read();
	bench_work();
	bench_read();
	ok(failed() == 16 && bench.failures, "%s gives errors, not values", name);
	bench.machine.quirks = 0;
	bench_read();
	ok(right() == 16 && !bench.fallbacks, "and nothing lasts of it");
}

/* After 169 results of version 1, the buffer has room for just a result's header. */
static int append_result(struct hv24x7_channel *channel, int err)
{
	static const u8 header[] = { 0, 1, 0, 1, 0, 8, 0, 0 };
	u8 *result = channel->wire.result;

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
		bench_settle();
		ok(right() == bench.count && bench.fallbacks == 1, "rectangles %s: noticed", name);
		bench_work();
		ok(bench_read() == 4 && right() == bench.count && !bench.rects.corners.count,
		   "calls then hold %u counters, for good", full[i]);
	}
}

static void test_change_of_mind(const char *name, u32 quirks)
{
	bench_reset(1, false, 0);
	add_pairs(400);
	bench_settle();
	bench.machine.quirks = quirks;
	bench_read();
	is(right(), 400, "proven rectangles are suddenly %s: single requests serve", name);
	bench_work();
	is(bench.fallbacks, 1, "and another check rules them out");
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
	return hv24x7_key_offset(key) * 1000 + hv24x7_key_index(key) * 100 - 100 + bench.slow_calls;
}

/* Somebody adds so much during the check that any value lies between. */
static u64 leaping(u64 key)
{
	return scatter(key) / 4 + (bench.slow_calls >= 2 ? BIT_ULL(62) : 0);
}

/* Somebody sets the counters back and forth just then. */
static u64 dipping(u64 key)
{
	return scatter(key) - (bench.slow_calls == 1 ? 1000 : 0);
}

static u64 shift;

static u64 shifted(u64 key)
{
	return scatter(key) + shift;
}

static void check_with(u64 (*value)(u64 key), u32 quirks)
{
	bench_reset(1, false, quirks);
	bench.value = value;
	add_pairs(64);
	bench_read();
	bench_work();
}

static void test_check(void)
{
	check_with(NULL, 0);
	ok(bench.calls == 1 && bench.slow_calls == 3,
	   "the check takes three calls, none of them in the read");
	is(proven(), HV24X7_OFFSETS | HV24X7_INDEXES, "and proves what it saw");
	bench_settle();
	is(bench.slow_calls, 3, "once");
	bench.channel.migrations++;
	bench.machine.quirks = Q(RECTANGLES_WRONG);
	bench_read();
	is(right(), 64, "another machine's first rectangles are not believed");

	check_with(NULL, 0);
	bench.machine.config_id++;
	bench.machine.quirks = Q(RECTANGLES_WRONG);
	bench_read();
	is(right(), 64, "even if only a configuration id gives it away");

	bench_reset(1, false, 0);
	add_pairs(64);
	bench_read();
	bench.slow.migrations++;
	bench_work();
	is(proven(), 0, "a check holds only for the machine that passed it");

	check_with(all_zero, Q(RECTANGLES_WRONG));
	is(proven(), 0, "counters at zero prove nothing");
	check_with(all_alike, Q(RECTANGLES_WRONG));
	is(proven(), 0, "nor do counters that are alike");
	bench.value = NULL;
	ok(bench_read() == 1 && right() == 64, "so single requests serve meanwhile");
	bench_settle();
	ok(right() == 64 && bench.fallbacks, "until a later check can tell");

	check_with(leaping, 0);
	ok(!proven() && !bench.fallbacks, "a leap decides nothing");
	check_with(dipping, 0);
	ok(proven() && !bench.fallbacks, "one disagreement is looked at again");
	check_with(wrapping, 0);
	ok(proven() && !bench.fallbacks, "a counter may wrap meanwhile");
}

/* Does a counter restart when it moves this far, @seconds after its last read? */
static bool restarts(u64 step, unsigned int seconds, u64 *changed_id)
{
	u64 epoch = bench.counters[0].epoch;

	shift += step;
	bench.channel.second += seconds;
	if (changed_id)
		++*changed_id;
	bench_read();
	return bench.counters[0].epoch != epoch;
}

static void test_configuration(void)
{
	u64 *id = &bench.machine.config_id;

	bench_reset(1, false, 0);
	bench.value = shifted;
	bench_add(3, 2, 0, 8);
	bench_add(3, 2, 0, 16);
	bench_settle();

	ok(!restarts(1000, 0, id) && proven(), "a new configuration id costs nothing");
	ok(!restarts(BIT_ULL(44), 100, id), "nor with a rise that there was time for");
	ok(!restarts(BIT_ULL(44), 0, NULL), "and without one, any rise counts");
	ok(restarts(BIT_ULL(44), 10, id), "a new id with a rise that is too fast is a restart");
	ok(restarts(-1ULL, 0, id), "and so it is with a fall");

	bench.machine.lpar_config_id++;
	ok(!restarts(1000, 0, NULL), "the same goes for a partition's id");
	bench.machine.lpar_config_id++;
	ok(restarts(BIT_ULL(44), 0, NULL), "both ways");
	ok(restarts(0, 0, &bench.machine.catalog_version), "another catalog always is a restart");
}

/* Partition 2 is stopped for 100 s, during which only the configuration id shows a change. */
static bool restarts_on_return(u64 step, bool witness, bool seen_absent)
{
	u64 epoch;

	bench_reset(1, false, 0);
	bench.value = shifted;
	bench_add(2, 0, 0, 8);
	bench_add(3, 2, 0, 8);
	bench_settle();
	epoch = bench.counters[1].epoch;

	bench.machine.lpars[2].stopped = true;
	bench.channel.second += 100;
	bench_run(seen_absent, 1, false);
	shift += step;
	bench.machine.config_id++;
	if (witness)
		bench_run(0, 1, false);
	bench.machine.lpars[2].stopped = false;
	bench_run(1, 1, false);
	return bench.counters[1].epoch != epoch;
}

static void test_return(void)
{
	ok(restarts_on_return(BIT_ULL(44), true, false), "a jump that one counter sees holds for an unread one");
	ok(restarts_on_return(BIT_ULL(44), false, true), "the time of an absence excuses no jump");
	ok(!restarts_on_return(1000, true, false) && !restarts_on_return(1000, false, true),
	   "without a jump, neither costs a count");
}

static int fail_some(struct hv24x7_channel *channel, int err)
{
	static const int errors[] = { -EBUSY, -EIO, -EINVAL, -EACCES, -ENODEV };
	u64 r = scatter(dice++);

	if (r % 100 >= 5)
		return err;
	if (r & BIT(20))
		pvm_blame(&bench.machine, channel->wire.result, (r >> 24) % channel->wire.call.nr_requests);
	return errors[(r >> 32) % ARRAY_SIZE(errors)];
}

static void test_random_failures(void)
{
	unsigned int wrongs = 0, fallbacks = 0, healed = 0, stopped = 0, failures = 0, seed, i;

	for (seed = 0; seed < SEEDS; seed++) {
		random_machine(seed, 0);
		bench.meddle = fail_some;
		for (i = 0; i < 5; i++) {
			bench.rects.proven &= scatter(dice++);
			bench_read();
			bench_work();
			wrongs += wrong();
		}
		bench_stop();
		stopped += right() == bench.count;
		bench.meddle = NULL;
		bench_read();
		healed += right() == bench.count;
		fallbacks += bench.fallbacks;
		failures += bench.failures;
	}
	ok(failures > SEEDS && !wrongs, "%u random failures give no wrong value", failures);
	is(fallbacks, 0, "nor do they switch rectangles off");
	is(stopped, SEEDS, "a stop has every value in spite of them");
	is(healed, SEEDS, "and so has the next read");
}

static int always_busy(struct hv24x7_channel *channel, int err)
{
	return -EBUSY;
}

static void test_busy(void)
{
	bench_reset(2, false, 0);
	add_pairs(1000);
	bench_settle();
	bench.meddle = always_busy;
	ok(bench_read() == 1 && bench.counters[999].err == -EBUSY, "busy firmware is left alone");
}

static void test_read_ahead(void)
{
	unsigned int bounded = 0, exact = 0, full = 0, kept = 0, seed, count, calls;
	u64 plans;

	for (seed = 0; seed < SEEDS; seed++) {
		const struct hv24x7_plan *plan;

		random_machine(seed, 0);
		bench_read();
		bench.rects.proven_on = bench.channel.firmware;
		bench.rects.proven = seed % 2 ? ALL_SHAPES : HV24X7_OFFSETS;
		bench_run(0, bench.count, true);

		for (count = 0; count < bench.count; count++)
			bench.counters[count].err = -EIO;
		calls = bench.calls;
		plans = bench.rects.plans;
		count = bench_run(0, bench.count, true);
		plan = &bench.rects.order[0]->memo->plan;

		bounded += bench.calls - calls == plan->calls && plan->calls <= HV24X7_RUN_CALLS;
		exact += right() == count && !bench.counters[count - 1].err;
		full += plan->calls == 1 || seed % 2 || bench.channel.wire.result_used > 4096 * 9 / 10;
		kept += bench.rects.plans == plans;
	}
	is(bounded, SEEDS, "read-ahead makes two calls at most");
	is(exact, SEEDS, "for the counters that come next");
	is(full, SEEDS, "fills nine tenths of a second call with rows");
	is(kept, SEEDS, "and does not plan them twice");

	bench_reset(2, false, Q(ABSENT_FAILS));
	add_pairs(100);
	bench.machine.absent = 1;
	bench_run(0, 100, false);
	ok(!bench.counters[0].err && bench.counters[0].value == true_value(bench.counters[0].key),
	   "a bad counter further on does not stop the one that is wanted");
}

int main(void)
{
	test_quirks();
	test_unreliable_field("partition field", Q(GARBAGE_PARTITION), HV24X7_FIELD_LPAR);
	test_unreliable_field("index field", Q(GARBAGE_INDEX), HV24X7_FIELD_INDEX);
	test_unreliable_field("thread group field", Q(GARBAGE_THREAD_GROUP), HV24X7_FIELD_GROUP);
	test_unreliable_field("complete flag", Q(NEVER_COMPLETE), HV24X7_FIELD_COMPLETE);
	test_unreliable_field("reply of its own version", Q(REPLY_V1), HV24X7_FIELD_VERSION);
	test_labels();
	test_buffers();
	test_more_groups(1, 2);
	test_more_groups(2, 4);
	test_absent("is left out", 0);
	test_absent("fails its request", Q(ABSENT_FAILS));
	test_absent("empties its request", Q(ABSENT_EMPTIES));
	test_absent("is replaced by the next", Q(ABSENT_SKIPPED));
	test_privilege("H_AUTHORITY", 0, 2);
	test_privilege("H_PARAMETER", Q(AUTHORITY_AS_PARAMETER), 2 * 2 + 16);
	test_damage("a wrong result index", Q(BAD_RESULT_INDEX));
	test_damage("a wrong element count", Q(BAD_ELEMENT_COUNT));
	test_damage("a wrong element size", Q(BAD_ELEMENT_SIZE));
	test_element_past_end();
	test_fallback("refused", Q(RECTANGLES_REFUSED));
	test_fallback("clipped", Q(RECTANGLES_CLIPPED));
	test_fallback("wrong", Q(RECTANGLES_WRONG));
	test_change_of_mind("refused", Q(RECTANGLES_REFUSED));
	test_change_of_mind("clipped", Q(RECTANGLES_CLIPPED));
	test_check();
	test_configuration();
	test_return();
	test_random_failures();
	test_busy();
	test_read_ahead();
	return done_testing();
}
