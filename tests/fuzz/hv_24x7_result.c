// SPDX-License-Identifier: GPL-2.0
// sources: src/hv_24x7/wire.c src/hv_24x7/channel.c src/hv_24x7/reader.c src/hv_24x7/probe.c
// sources: src/hv_24x7/rect/shortcut.c src/hv_24x7/rect/merge.c src/hv_24x7/rect/check.c
// sources: src/sim/hv_24x7/data.c
/*
 * The input chooses a machine and a set of counters, and then spoils each
 * reply of firmware in turn.  The reader has to stay within its buffers and
 * its bound on calls, settle every counter, and be right again afterwards.
 */
#include "../hv_24x7/firmware.h"
#include "input.h"

/* Zeroes are empty results, which lead up to the end of a well filled buffer. */
static void stretch(struct hv24x7_channel *channel, bool with_element)
{
	u8 *result = channel->wire.result, *last = result + HV24X7_PAGE_SIZE - HV24X7_RESULT_HEADER;

	result[1] = U8_MAX;
	if (with_element) {
		put_unaligned_be16(1, last + 2);
		put_unaligned_be16(channel->wire.call.requests[0].size, last + 4);
	}
}

static int spoil(struct hv24x7_channel *channel, int err)
{
	static const int errors[] = { 0, -EBUSY, -EIO, -EINVAL, -EACCES };
	unsigned int choice = take(), changes = choice % 16;
	u8 *result = channel->wire.result;

	if (choice / 16 == 9 || choice / 16 == 10)
		stretch(channel, choice / 16 == 10);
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
	unsigned int machine, healthy, round, i;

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

	/* Without rectangles, which a spoiled reply may call into question */
	healthy = bench_read();
	bench_settle();

	bench.meddle = spoil;
	for (round = 0; round < 3 && input_left; round++) {
		unsigned int calls = bench.calls, from = take() % bench.count;

		bench_run(from, bench.count - from, take() % 2);
		assert(bench.calls - calls <= 2 + HV24X7_SPARE_CALLS);
		/* Made-up thread groups may take four times the room. */
		assert((take() % 2 ? bench_read() : bench_stop()) <=
		       2 * 4 * healthy + HV24X7_SPARE_CALLS);
		for (i = 0; i < bench.count; i++)
			assert(bench.counters[i].err != HV24X7_UNANSWERED);
		bench_work();
	}

	bench.meddle = NULL;
	bench_work();
	bench_settle();
	assert(right() == bench.count);
	return 0;
}
