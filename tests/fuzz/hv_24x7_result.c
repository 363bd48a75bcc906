// SPDX-License-Identifier: GPL-2.0
// sources: src/hv_24x7/plan.c src/hv_24x7/wire.c src/hv_24x7/reader.c src/hv_24x7/trust.c
// sources: src/sim/hv_24x7_data.c
/*
 * The input chooses a machine and a set of counters, and then spoils each
 * reply of firmware in turn.  The reader has to stay within its buffers and
 * its bound on calls, settle every counter, and be right again afterwards.
 */
#include "../hv_24x7/firmware.h"

/* Two for each counter, and for each shape a check and a change of machine */
#define MOST_CALLS(counters)	(2 * (counters) + 2 + 3 * (13 + 1))

static const u8 *input;
static size_t input_left;

static unsigned int take(void)
{
	if (!input_left)
		return 0;
	input_left--;
	return *input++;
}

/* Zeroes are empty results, which lead up to the end of a well filled buffer. */
static void stretch(u8 *result, bool with_element)
{
	u8 *last = result + HV24X7_PAGE_SIZE - HV24X7_RESULT_HEADER;

	result[1] = U8_MAX;
	if (with_element) {
		put_unaligned_be16(1, last + 2);
		put_unaligned_be16(bench.reader.call.rects[0].size, last + 4);
	}
}

static int spoil(int err)
{
	static const int errors[] = { 0, -EBUSY, -EIO, -EINVAL, -EACCES };
	unsigned int choice = take(), changes = choice % 16;
	u8 *result = bench.reader.result;

	if (choice / 16 == 9 || choice / 16 == 10)
		stretch(result, choice / 16 == 10);
	while (changes--) {
		unsigned int at = take();

		/* Mostly near the front, where the headers are dense. */
		if (at & 0x80)
			at = (at << 8 | take()) % HV24X7_PAGE_SIZE;
		result[at] = take();
	}
	return choice / 16 >= 11 ? errors[choice / 16 - 11] : err;
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	unsigned int machine, round, i;

	input = data;
	input_left = size;
	machine = take();
	bench_reset(1 + machine % 2, machine & 2, machine & (BIT(PVM_ELEMENTS_REVERSED) |
		    BIT(PVM_RESULTS_REVERSED) | BIT(PVM_RESULTS_SPLIT)));
	bench.machine.thread_groups = 1 + machine / 64;
	bench_add_random(take());
	bench.count = min(bench.count, 1 + take());
	if (!bench.count)
		return 0;

	bench.meddle = spoil;
	for (round = 0; round < 3 && input_left; round++) {
		hv24x7_read_ahead(&bench.reader, &bench.counters[take() % bench.count]);
		assert(bench_read() <= MOST_CALLS(bench.count));
		for (i = 0; i < bench.count; i++)
			assert(bench.counters[i].err != -EINPROGRESS);
	}

	bench.meddle = NULL;
	bench_read();
	for (i = 0; i < bench.count; i++)
		assert(!bench.counters[i].err &&
		       bench.counters[i].value == true_value(bench.counters[i].key));
	return 0;
}
