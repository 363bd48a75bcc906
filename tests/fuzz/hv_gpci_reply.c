// SPDX-License-Identifier: GPL-2.0
// sources: src/hv_gpci/wire.c src/hv_gpci/reader.c src/sim/hv_gpci/info.c src/sim/hv_gpci/layout.c
/*
 * The input chooses a machine and any counters, and then spoils each reply in turn.
 * The reader has to stay within its buffers and its bound on calls, settle every
 * counter, and be right again afterwards.  A walk of a table has to make headway.
 */
#include "../hv_gpci/firmware.h"
#include "input.h"

#define MOST	64

static void spoil(struct gpci_reply *reply)
{
	static const long codes[] = { 0, 1, 3, -1, -4, -4, -10 };
	unsigned int choice = take();

	for (unsigned int changes = choice % 16; changes--;) {
		unsigned int at = take();

		/* Mostly in the header and the first element */
		reply->buf[at & 0x80 ? (at << 8 | take()) % GPCI_BUFFER : at % 56] = take();
	}
	if (choice / 16 >= 9)
		reply->status = codes[choice / 16 - 9];
	if (choice / 16 == 14)
		put_unaligned_be32(0x1b, reply->buf + 12);
}

static const struct gpci_layout *take_layout(void)
{
	unsigned int choice = take();

	return gpci_layout_of(choice == 1 ? 0x80002000 : choice ?: 0x100) ?:
	       gpci_layout_of(choice & 0xf0) ?: gpci_layout_of(0xb1);
}

static void walk(void)
{
	static u8 buf[GPCI_BUFFER];
	struct gpci_reply reply = { { take_layout() }, buf };
	u64 wanted;

	while (reply.asked.layout->label_size && !bench_call(&reply)) {
		size_t at = 0;

		while (at < reply.used)
			at += gpci_element_size(&reply, at);
		assert(at == reply.used && at <= GPCI_ROOM);
		wanted = gpci_label_wanted(&reply.asked);
		if (!gpci_ask_on(&reply))
			break;
		assert(gpci_label_wanted(&reply.asked) > wanted);
	}
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	struct gpci_counter counters[MOST], own = { { gpci_layout_of(0x20), GPCI_OWN }, 8, 8 };
	size_t count;

	input = data;
	input_left = size;
	bench_reset(1 + take(), take() << 10 | take() << 18);
	bench.firmware.version = 6 + take() % 3;
	bench.firmware.quirks &= BIT(INFO_BAD_COUNT) - 1;
	count = 1 + take() % MOST;
	for (size_t i = 0; i < count; i++) {
		struct gpci_counter *counter = &counters[i];

		*counter = (struct gpci_counter) { { take_layout(), take() } };
		counter->question.index |= counter->question.index == U8_MAX ? GPCI_OWN : 0;
		counter->length = 8 - take() % 8;
		counter->offset = take();
		if (counter->offset & 0x80)
			counter->offset = (counter->offset << 8 | take()) % (GPCI_ROOM - counter->length + 1);
	}

	bench.meddle = spoil;
	for (int round = 0; round < 3 && input_left; round++) {
		assert(bench_read(counters, count - (count > 1), true) <= count);
		for (size_t i = 0; i + 1 < count; i++)
			assert(counters[i].err <= 0);
		gpci_recall(&bench.reader, &counters[count - 1], 0, true);
		walk();
	}

	bench.meddle = NULL;
	bench_read(&own, 1, false);
	assert(!own.err && own.value == value_of(0x20, PVM_OWN_LPAR, 0));
	return 0;
}
