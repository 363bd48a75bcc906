// SPDX-License-Identifier: GPL-2.0
// sources: src/hv_24x7/wire.c src/hv_24x7/channel.c src/hv_24x7/reader.c src/hv_24x7/probe.c
// sources: src/hv_24x7/rect/shortcut.c src/hv_24x7/rect/merge.c src/hv_24x7/rect/check.c
// sources: src/sim/hv_24x7/data.c
/* The reader's budget of calls, with part of a large machine gone. */
#include "tap.h"
#include "../hv_24x7/firmware.h"

#define SEEDS	1200

/* With these, firmware's bytes cannot be told from right ones. */
#define LYING	(Q(RECTANGLES_WRONG) | Q(ABSENT_SKIPPED))

/* A lone counter whose last result was dropped looks like a core of fewer thread groups. */
static bool misled;

static void see_if_misled(void)
{
	misled |= bench.machine.quirks & Q(RESULTS_SPLIT) && bench.meddle &&
		  bench.channel.wire.layout.groups < bench.machine.thread_groups;
}

static u64 dice;

static unsigned int roll(unsigned int sides)
{
	return scatter(dice++) % sides;
}

/* A hostile firmware: any error, any blame, and results cut off anywhere */
static int misbehave(struct hv24x7_channel *channel, int err)
{
	static const int errors[] = { -EBUSY, -EIO, -EINVAL, -EINVAL, -EINVAL, -EACCES };
	u8 *result = channel->wire.result;

	see_if_misled();
	if (!err && roll(2)) {
		result[1] = roll(min_t(u8, result[1], 3) + 1);
		return 0;
	}
	if (roll(4))
		pvm_blame(&bench.machine, result, roll(channel->wire.call.nr_requests));
	return errors[roll(ARRAY_SIZE(errors))];
}

static void add_partitions(unsigned int partitions, unsigned int vcpus, unsigned int offsets)
{
	unsigned int i;

	bench.machine.partitions = partitions;
	for (i = 0; i < partitions * vcpus * offsets; i++)
		bench_add(3, 1 + i / offsets / vcpus, i / offsets % vcpus, 8 * (i % offsets));
}

static void break_machine(unsigned int seed)
{
	unsigned int lpar, share = roll(5);

	/* Each quirk alone, then any of them together */
	bench.machine.quirks |= seed < SEEDS / 2 ? BIT(seed % PVM_QUIRKS) :
			       scatter(dice) & scatter(~dice) & (BIT(PVM_QUIRKS) - 1);
	for (lpar = 1; lpar <= bench.machine.partitions; lpar++)
		bench.machine.lpars[lpar].stopped = roll(4) < share;
	if (!roll(3))
		bench.machine.absent = roll(8);
	if (!roll(8))
		bench.machine.room = 32 + roll(PVM_PAGE - 32);
	if (!roll(8))
		bench.machine.privileged = 0;
	if (!roll(4))
		bench.meddle = misbehave;
}

static void test_any_firmware(void)
{
	unsigned int bounded = 0, runs = 0, honest = 0, healed = 0, seed, round;

	for (seed = 0; seed < SEEDS; seed++) {
		unsigned int healthy, most = 0, run_calls = 0, wrongs = 0, calls;
		struct pvm_machine before;

		dice = (u64)seed << 32;
		bench_reset(1 + !!roll(3), !roll(3), 0);
		if (roll(2))
			bench_add_random(seed);
		else
			add_partitions(1 + roll(seed % 16 ? 40 : 400), 1 + roll(4), 1 + roll(8));
		healthy = bench_settle();
		before = bench.machine;
		break_machine(seed);

		for (round = 0; round < 4; round++) {
			misled = false;
			most = max(most, round % 2 ? bench_stop() : bench_read());
			see_if_misled();
			wrongs += misled ? 0 : wrong();

			calls = bench.calls;
			bench_run(0, min_t(u32, bench.count, HV24X7_MAX_SET), false);
			run_calls = max(run_calls, bench.calls - calls);

			/* From now on, this firmware may need more calls when it is healthy. */
			if (round == 1)
				bench_work();
			if (bench_lost_shapes())
				break;
		}
		if (most > 2 * healthy + 16 || (wrongs && !(bench.machine.quirks & LYING)))
			diag("seed %u: %u calls for %u, %u wrong", seed, most, healthy, wrongs);
		bounded += most <= 2 * healthy + 16;
		runs += run_calls <= 2 * 1 + 16;
		honest += !wrongs || bench.machine.quirks & LYING;

		bench.machine = before;
		bench.meddle = NULL;
		bench_work();
		bench_settle();
		healed += right() == bench.count;
	}
	is(bounded, SEEDS, "no read or stop takes more than twice the healthy calls, plus 16");
	is(runs, SEEDS, "nor does the read of one event, with all that it reads ahead");
	is(honest, SEEDS, "no value is wrong");
	is(healed, SEEDS, "and a probe brings every place back");
}

/* 500 live counters beside 6,000 in partitions that have stopped */
static void test_stopped(const char *name, u32 quirks, unsigned int per_partition)
{
	unsigned int partitions = 6500 / per_partition, good = 0, i, lpar;

	for (i = 0; i < 3; i++) {
		unsigned int healthy, alone, most;
		bool exact;

		bench_reset(1 + !!i, i == 2, quirks);
		add_partitions(500 / per_partition, 2, per_partition / 2);
		alone = bench_settle();
		bench_reset(1 + !!i, i == 2, quirks);
		add_partitions(partitions, 2, per_partition / 2);
		healthy = bench_settle();
		for (lpar = 1 + 500 / per_partition; lpar <= partitions; lpar++)
			bench.machine.lpars[lpar].stopped = true;

		most = bench_read();
		exact = right() == 500;
		most = max(most, bench_read());
		exact &= right() == 500 && bench_read() == alone && right() == 500;
		most = max(most, bench_stop());
		exact &= right() == 500;

		memset(bench.machine.lpars, 0, sizeof(bench.machine.lpars));
		bench_work();
		good += exact && most <= 2 * healthy + 16 && bench_read() == healthy &&
			right() == 6500;
	}
	is(good, 3, "%u partitions that are %s: the rest is exact, and the third read pays for no other",
	   6000 / per_partition, name);
}

/* Firmware uses so little of its buffer that no read can get everything. */
static void test_no_starving(void)
{
	static bool seen[2000];
	unsigned int answered = 0, round, i;

	bench_reset(2, false, 0);
	add_partitions(4, 5, 100);
	bench_settle();
	bench.reader.shortcut = NULL;
	for (round = 0; round < 2; round++) {
		bench.machine.room = 1000;
		bench_read();
		for (i = 0; i < bench.count; i++) {
			answered += !seen[i] && !bench.counters[i].err;
			seen[i] |= !bench.counters[i].err;
		}
	}
	ok(failed() && answered == 2000, "what one read does not reach, the next takes first");
}

int main(void)
{
	static const unsigned int sizes[] = { 100, 10 };
	unsigned int i;

	test_any_firmware();
	for (i = 0; i < ARRAY_SIZE(sizes); i++) {
		test_stopped("left out", 0, sizes[i]);
		test_stopped("refused", Q(ABSENT_FAILS), sizes[i]);
		test_stopped("left out, with their request", Q(ABSENT_EMPTIES), sizes[i]);
		test_stopped("passed over", Q(ABSENT_SKIPPED), sizes[i]);
		test_stopped("left out, with no flag", Q(NEVER_COMPLETE), sizes[i]);
	}
	test_no_starving();
	return done_testing();
}
