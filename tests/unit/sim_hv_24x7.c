// SPDX-License-Identifier: GPL-2.0
// sources: src/sim/hv_24x7/data.c
/* The simulated hypervisor does what its controls say.  Tests of the driver rest on that. */
#include "../../src/sim/hv_24x7/powervm.h"
#include "tap.h"

#define RESULT		32
#define ELEMENT		(RESULT + 8)
#define ELEMENT_SIZE	24

static struct pvm_machine machine;
static u8 reply[PVM_PAGE];

u64 pvm_now_us(const struct pvm_machine *unused)
{
	return 0;
}

u64 pvm_value(const struct pvm_machine *unused, const struct pvm_counter *counter, u64 now_us)
{
	return 100 * counter->lpar + counter->index;
}

static void reset(u32 quirks)
{
	machine = (struct pvm_machine) {
		.version = 2, .threads = 4, .cores = 4, .partitions = 4, .privileged = 1,
		.absent = U16_MAX, .room = PVM_PAGE, .quirks = quirks,
	};
}

/* One counter of virtual CPU 2, in @count partitions from @lpar on */
static long ask(u16 lpar, u16 count)
{
	u8 request[48] = { 2, 1, [16] = 3, [19] = 8, [29] = 2, [31] = 1, [33] = 1 };
	size_t used;

	put_unaligned_be16(lpar, request + 24);
	put_unaligned_be16(count, request + 26);
	return pvm_get_data(&machine, request, sizeof(request), reply, sizeof(reply), &used);
}

static const char *values(u16 lpar, u16 count)
{
	static char text[64];
	size_t len = 0;

	if (ask(lpar, count))
		return "refused";
	*text = '\0';
	for (size_t i = 0; i < get_unaligned_be16(reply + RESULT + 2); i++)
		len += sprintf(text + len, "%llu ", (unsigned long long)
			       get_unaligned_be64(reply + ELEMENT + i * ELEMENT_SIZE + 16));
	return text;
}

static void test_partitions(void)
{
	static const struct {
		u32 quirks;
		const char *want;
	} cases[] = {
		{ 0, "102 302 " },
		{ BIT(PVM_ELEMENTS_REVERSED), "302 102 " },
		{ BIT(PVM_ABSENT_FAILS), "refused" },
		{ BIT(PVM_ABSENT_EMPTIES), "" },
		{ BIT(PVM_ABSENT_SKIPPED), "102 302 402 " },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		reset(cases[i].quirks);
		machine.lpars[2].stopped = true;
		is_str(values(1, 3), cases[i].want, "a stopped partition, quirks %#x", cases[i].quirks);
	}
	reset(0);
	machine.lpars[3].vcpus = 2;
	is_str(values(1, U16_MAX), "102 202 402 ", "a small partition lacks the virtual CPU");
}

static void test_fields(void)
{
	static const struct {
		enum pvm_quirk quirk;
		size_t at, size;
	} fields[] = {
		{ PVM_GARBAGE_PARTITION, ELEMENT, 2 },
		{ PVM_GARBAGE_INDEX, ELEMENT + 2, 2 },
		{ PVM_GARBAGE_THREAD_GROUP, ELEMENT + 8, 1 },
		{ PVM_NEVER_COMPLETE, RESULT + 1, 1 },
	};
	u8 sound[ELEMENT + ELEMENT_SIZE];

	reset(0);
	ask(2, 1);
	memcpy(sound, reply, sizeof(sound));
	for (size_t i = 0; i < ARRAY_SIZE(fields); i++) {
		reset(BIT(fields[i].quirk));
		ask(2, 1);
		ok(memcmp(reply, sound, sizeof(sound)), "quirk %d spoils the reply", fields[i].quirk);
		memcpy(reply + fields[i].at, sound + fields[i].at, fields[i].size);
		ok(!memcmp(reply, sound, sizeof(sound)), "... in its own field only");
	}

	reset(BIT(PVM_REPLY_V1));
	ask(2, 1);
	ok(reply[0] == 1 && get_unaligned_be64(reply + ELEMENT + 8) == 202,
	   "a reply of version 1 has short elements");
}

int main(void)
{
	test_partitions();
	test_fields();
	return done_testing();
}
