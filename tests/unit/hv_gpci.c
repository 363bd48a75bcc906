// SPDX-License-Identifier: GPL-2.0
// sources: src/hv_gpci/wire.c src/hv_gpci/reader.c src/sim/hv_gpci/info.c src/sim/hv_gpci/layout.c
/* The reader against an oracle, on random machines with random sets of quirks and of counters. */
#include "../hv_gpci/firmware.h"
#include "tap.h"

#define SEEDS		1500
#define MOST		2000
#define HEALTHY_QUIRKS	(BIT(INFO_BAD_COUNT) - 1)

/* From the interface's description, and not from either side's tables */
static const struct kind {
	u32 request, first, counters, size;
} kinds[] = {
	{ 0x20, 8, 5, 48 }, { 0xe0, 8, 9, 80 }, { 0x100, 8, 2, 24 }, { 0x10, 0, 1, 48 }, { 0xf0, 0, 4, 32 },
};

static struct gpci_counter counters[MOST];
static size_t count;

static bool has(enum info_quirk quirk)
{
	return info_has(&bench.firmware, quirk);
}

static u32 pick(u32 below)
{
	return random() % below;
}

static bool exists(u32 request, u32 index)
{
	if (request == 0xf0 || index == GPCI_OWN)
		return true;
	if (request == 0x10)
		return index < bench.machine.cores && index != bench.machine.absent;
	if (!index || index == INFO_SERVICE_LPAR)
		return has(INFO_SERVICE_PARTITIONS);
	return index <= bench.machine.partitions && !bench.machine.lpars[index].deleted &&
	       (!bench.machine.lpars[index].stopped || has(INFO_STOPPED_LISTED));
}

static struct gpci_counter counter_of(u32 request, u32 index, u32 offset)
{
	return (struct gpci_counter) { { gpci_layout_of(request), index, 0, 8 }, offset, 8 };
}

static bool is_right(const struct gpci_counter *counter)
{
	u32 request = counter->question.layout->request, index = counter->question.index;
	u32 which = counter->offset / 8 - (request != 0x10 && request != 0xf0);

	if (!exists(request, index))
		return counter->err == -ENODATA || counter->err == -ENXIO;
	if (index == GPCI_OWN)
		index = request == 0xf0 ? 0 : PVM_OWN_LPAR;
	return !counter->err && counter->value == value_of(request, index, which);
}

static void draw_machine(unsigned int seed)
{
	u32 quirks, gone;

	srandom(seed);
	quirks = seed < INFO_BAD_COUNT ? BIT(seed) : random() & random() & HEALTHY_QUIRKS;
	bench_reset(1 + pick(pick(2) ? PVM_MAX_LPARS : 100), quirks);
	bench.machine.absent = pick(300);
	gone = pick(3) ? pick(100) : 0;
	for (u32 lpar = 2; lpar <= bench.machine.partitions; lpar++) {
		bench.machine.lpars[lpar].stopped = pick(100) < gone;
		bench.machine.lpars[lpar].deleted = bench.machine.lpars[lpar].stopped && pick(2);
	}

	count = 1 + pick(pick(2) ? MOST : 20);
	for (size_t i = 0; i < count; i++) {
		const struct kind *kind = &kinds[pick(ARRAY_SIZE(kinds))];
		u32 index = pick(kind->request == 0x10 ? 250 : bench.machine.partitions + 5);

		if (kind->request == 0xf0 || (kind->request != 0x10 && !pick(200)))
			index = GPCI_OWN;
		counters[i] = counter_of(kind->request, index, kind->first + 8 * pick(kind->counters));
	}
}

/* Each call begins at the lowest index that is left, and covers as many that exist as fit. */
static unsigned int fewest_calls(void)
{
	unsigned int calls = 0;

	for (const struct kind *kind = kinds; kind < kinds + ARRAY_SIZE(kinds); kind++) {
		u32 fit = GPCI_ROOM / (kind->size + (has(INFO_LONGER_ELEMENTS) ? 24 : 0)), room = 0;
		bool wanted[PVM_MAX_LPARS + 8] = {}, own = false;

		for (size_t i = 0; i < count; i++) {
			if (counters[i].question.layout->request != kind->request)
				continue;
			if (counters[i].question.index == GPCI_OWN)
				own = true;
			else
				wanted[counters[i].question.index] = true;
		}
		calls += own;
		for (u32 index = 0; index < ARRAY_SIZE(wanted); index++) {
			if (wanted[index] && !room) {
				calls++;
				room = fit;
			}
			room -= room && exists(kind->request, index);
		}
	}
	return calls;
}

static size_t count_wrong(bool may_fail)
{
	size_t wrong = 0;

	for (size_t i = 0; i < count; i++)
		wrong += !is_right(&counters[i]) && !(may_fail && counters[i].err < 0 &&
						      counters[i].err != -ENODATA);
	return wrong;
}

static void fail_some(struct gpci_reply *reply)
{
	static const long codes[] = { -1, -2, -3, -4, -10, 1, 3 };

	if (pick(4))
		return;
	gpci_build(reply);
	reply->status = codes[pick(ARRAY_SIZE(codes))];
}

/* One by one, as perf stat reads.  Returns the calls. */
static unsigned int read_singly(void)
{
	unsigned int calls = 0;

	for (size_t i = 0; i < count; i++)
		if (!gpci_recall(&bench.reader, &counters[i], bench.now - 1, true))
			calls += bench_read(&counters[i], 1, true);
	return calls;
}

static void test_random_reads(void)
{
	size_t wrong = 0, costly = 0, wrong_failing = 0, wrong_singly = 0, failed = 0;

	for (unsigned int seed = 0; seed < SEEDS; seed++) {
		unsigned int calls, fewest;

		draw_machine(seed);
		fewest = fewest_calls();
		calls = bench_read(counters, count, false);
		if (count_wrong(false) || calls > fewest)
			diag("seed %u: %zu wrong, %u calls for %u", seed, count_wrong(false), calls, fewest);
		wrong += count_wrong(false);
		costly += calls > fewest;

		bench.now++;
		bench.meddle = fail_some;
		costly += bench_read(counters, count, false) > fewest;
		wrong_failing += count_wrong(true);
		failed += count_wrong(false);

		bench.now++;
		bench.meddle = NULL;
		count = min_t(size_t, count, 100);
		read_singly();
		wrong_singly += count_wrong(false);
	}
	is(wrong, 0, "on %d machines, each counter has its own value or is absent", SEEDS);
	is(costly, 0, "no read takes more calls than the fewest that fit, also when some fail");
	ok(failed && !wrong_failing, "after failed calls, %zu have an error and none another value", failed);
	is(wrong_singly, 0, "single reads give the same");
}

static void choose_all(bool by_partition, u32 partitions)
{
	static const u32 of[16][2] = {
		{ 0x20, 8 }, { 0x20, 16 }, { 0x20, 24 }, { 0x20, 32 }, { 0x20, 40 }, { 0xe0, 8 },
		{ 0xe0, 16 }, { 0xe0, 24 }, { 0xe0, 32 }, { 0xe0, 40 }, { 0xe0, 48 }, { 0xe0, 56 },
		{ 0xe0, 64 }, { 0xe0, 72 }, { 0x100, 8 }, { 0x100, 16 },
	};

	for (count = 0; count < 16 * partitions; count++) {
		const u32 *one = of[by_partition ? count % 16 : count / partitions];

		counters[count] = counter_of(one[0], 1 + (by_partition ? count / 16 : count % partitions),
					     one[1]);
	}
}

static void test_kept_replies(void)
{
	for (int by_partition = 0; by_partition < 2; by_partition++) {
		bench_reset(100, 0);
		choose_all(by_partition, 100);
		is(read_singly(), 5, "1,600 single reads by %s take 5 calls", by_partition ? "partition" : "event");
		is(read_singly(), 5, "... and so do the next, which use no value twice");
	}
	bench_read(counters, 1, true);
	ok(!gpci_recall(&bench.reader, &counters[1], bench.now, true), "an old reply is not used");
	bench_read(counters + 1, count - 1, false);
	ok(!gpci_recall(&bench.reader, counters, 0, true), "nor one that was not for a read");
}

static void test_faults(void)
{
	for (u32 quirk = INFO_BAD_COUNT; quirk < INFO_QUIRKS; quirk++) {
		size_t answered = 0;

		bench_reset(100, BIT(quirk));
		choose_all(true, 100);
		at_most(bench_read(counters, count, false), 3, "fault %u costs a call for each request", quirk);
		for (size_t i = 0; i < count; i++)
			answered += counters[i].err != -EIO;
		is(answered, 0, "... and gives no value");
	}

	bench_reset(100, 0);
	choose_all(true, 100);
	bench.firmware.room = GPCI_HEADER + 80;
	at_most(bench_read(counters, count, false), GPCI_POOR_CALLS + 2, "tiny replies are given up");
	is(count_wrong(true), 0, "... without a wrong value");
	bench.firmware.room = GPCI_HEADER;
	ok(bench_read(counters, count, false) == 3 && counters[0].err == -EIO, "so are empty ones");

	bench_reset(100, 0);
	bench.machine.privileged = 0;
	counters[0] = counter_of(0x20, 2, 8);
	counters[1] = counter_of(0x20, GPCI_OWN, 8);
	bench_read(counters, 2, false);
	ok(counters[0].err == -EPERM && is_right(&counters[1]), "a refusal leaves our own partition alone");
}

static void test_odd_fields(void)
{
	struct gpci_counter *counter = counters;
	u64 epoch, value;

	bench_reset(5, 0);
	counters[0] = counter_of(0x20, 2, 48 + 8);
	counters[1] = counter_of(0x20, 5, 48 + 8);
	counters[2] = counter_of(0x20, 1, 8);
	bench_read(counters, 3, false);
	ok(counter->value == value_of(0x20, 3, 0) && counters[1].err == -ENODATA,
	   "an offset reaches into the next element, if there is one");
	epoch = counter->epoch;
	bench.machine.lpars[3].stopped = true;
	bench_read(counter, 1, false);
	ok(counter->epoch != epoch, "... and another one there is a reset");

	*counter = counter_of(0x20, 2, 15);
	counter->length = 1;
	bench.now = 250;
	bench_read(counter, 1, false);
	value = counter->value;
	bench.now = 260;
	bench_read(counter, 1, false);
	is(counter->value - value, 10, "a short field wraps");

	bench_reset(5, BIT(INFO_WANDERING));
	*counter = counter_of(0x10, GPCI_OWN, 0);
	bench_read(counter, 1, false);
	epoch = counter->epoch;
	bench_read(counter, 1, false);
	ok(counter->epoch != epoch, "so is it when our own processor is another");
	ok(!gpci_layout_of(0x80001000) && !gpci_layout_of(0x110), "no request is known that may write");
}

/* Every label of a table, once */
static bool walk(u32 request, size_t wanted)
{
	static u8 seen[PVM_MAX_LPARS + 2][4];
	struct gpci_reply reply = { { gpci_layout_of(request) }, bench.reader.kept[0].reply.buf };
	size_t found = 0;

	memset(seen, 0, sizeof(seen));
	do {
		if (bench_call(&reply))
			return false;
		for (size_t at = 0; at < reply.used; at += gpci_element_size(&reply, at)) {
			u32 label = gpci_label(&reply, at), lpar = request == 0xa0 ? label >> 16 : label;

			if (!exists(0x20, lpar) ||
			    seen[min_t(u32, lpar, PVM_MAX_LPARS + 1)][request == 0xa0 ? label & 3 : 0]++)
				return false;
			found++;
		}
	} while (gpci_ask_on(&reply));
	return found == wanted;
}

static void test_tables(void)
{
	size_t wrong = 0;

	for (unsigned int seed = 0; seed < SEEDS / 10; seed++) {
		size_t lpars = 0, vcpus = 0;

		draw_machine(seed);
		bench.machine.absent = U16_MAX;
		bench.machine.cores_per_chip = 1;
		for (u32 lpar = 0; lpar <= U16_MAX; lpar++) {
			lpars += exists(0x20, lpar);
			if (exists(0x20, lpar))
				vcpus += lpar && lpar <= PVM_MAX_LPARS ? bench.machine.lpars[lpar].vcpus : 1;
		}
		wrong += !walk(0x20, lpars) + !walk(0xb1, lpars) + !walk(0xa0, vcpus);
	}
	is(wrong, 0, "a walk finds each partition and each virtual CPU once");
}

int main(void)
{
	test_random_reads();
	test_kept_replies();
	test_faults();
	test_odd_fields();
	test_tables();
	return done_testing();
}
