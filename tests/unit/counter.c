// SPDX-License-Identifier: GPL-2.0
/* The delta arithmetic. */
#include <fwpmu/counter.h>

#include "tap.h"

static void step(const char *name, u64 from, u64 to, u64 epoch, u64 want, bool want_reset)
{
	struct fwpmu_counter counter = {};
	u64 delta;
	bool reset;

	fwpmu_counter_update(&counter, from, 0, &delta);
	reset = fwpmu_counter_update(&counter, to, epoch, &delta);
	ok(delta == want && reset == want_reset, "%s", name);

	reset = fwpmu_counter_update(&counter, to + 7, epoch, &delta);
	ok(delta == 7 && !reset, "... and counting goes on from there");
}

int main(void)
{
	struct fwpmu_counter counter = {};
	u64 delta = 1;

	ok(!fwpmu_counter_update(&counter, U64_MAX - 3, 9, &delta), "a first value is no reset");
	is(delta, 0, "a first value adds nothing");

	step("a rise", 100, 140, 0, 40, false);
	step("no change", 100, 100, 0, 0, false);
	step("a wrap", U64_MAX - 9, 5, 0, 15, false);
	step("the largest rise", 1, BIT_ULL(63), 0, BIT_ULL(63) - 1, false);
	step("a rise of 2^63 is a reset", 0, BIT_ULL(63), 0, 0, true);
	step("a fall is a reset", 100, 99, 0, 0, true);
	step("a rise in a new epoch is a reset", 100, 5000, 1, 0, true);
	return done_testing();
}
