// SPDX-License-Identifier: GPL-2.0
// sources: src/hv_24x7/wire.c src/hv_24x7/channel.c src/hv_24x7/reader.c src/hv_24x7/probe.c
// sources: src/sim/hv_24x7/data.c
/* The reader, compiled and linked without rect/: the manual's example, and full calls. */
#define NO_RECTANGLES
#include "tap.h"
#include "../hv_24x7/firmware.h"

static char seen[256];

/* Note each call as the cores of its requests, with a "!" if it failed. */
static int watch(struct hv24x7_channel *channel, int err)
{
	const struct hv24x7_call *call = &channel->wire.call;
	char *end = seen + strlen(seen);
	unsigned int i;

	if (end > seen)
		*end++ = ' ';
	for (i = 0; i < call->nr_requests; i++)
		*end++ = '0' + hv24x7_key_index(call->requests[i].key);
	snprintf(end, 2, "%s", err ? "!" : "");
	return err;
}

static bool calls_are(unsigned int (*callback)(void), const char *want)
{
	*seen = '\0';
	bench.meddle = watch;
	callback();
	bench.meddle = NULL;
	if (strcmp(seen, want))
		diag("calls: %s", seen);
	return !strcmp(seen, want) && !wrong();
}

/* Two counters on each of three cores, of which core 1 has just gone */
static const struct hv24x7_place *lose_core(u32 quirks)
{
	unsigned int i;

	bench_reset(2, false, quirks);
	for (i = 0; i < 6; i++)
		bench_add(2, 0, i / 2, 8 * (i % 2));
	bench_read();
	bench.machine.absent = 1;
	return bench.counters[2].place;
}

static void test_example(void)
{
	const struct hv24x7_place *core = lose_core(Q(ABSENT_FAILS));

	ok(calls_are(bench_read, "001122! 00 22 11!") && right() == 4,
	   "a refused core is asked for again after the others");
	is(core->state, HV24X7_MISSED, "it has a miss");
	is(bench.counters[0].place->state, HV24X7_PRESENT, "and they have none");

	bench_work();
	ok(calls_are(bench_read, "0022 11!") && right() == 4, "the next read asks for it last");
	is(core->state, HV24X7_ABSENT, "it is absent then");
	ok(calls_are(bench_read, "0022") && right() == 4, "and costs reads nothing");
	ok(calls_are(bench_stop, "0022 11!") && right() == 4, "a stop asks for it, once");

	bench.machine.absent = U16_MAX;
	bench_work();
	ok(calls_are(bench_read, "001122") && right() == 6, "after a good probe it is read again");
}

static void test_states(void)
{
	const struct hv24x7_place *core = lose_core(0);

	ok(calls_are(bench_read, "001122") && right() == 4 && core->state == HV24X7_MISSED,
	   "a core that is only left out has a miss without a further call");
	bench.machine.absent = U16_MAX;
	ok(calls_are(bench_read, "0022 11") && core->state == HV24X7_BACK, "an answer brings it back");
	bench.machine.absent = 1;
	bench_read();
	is(core->state, HV24X7_MISSED, "and misses count anew");

	core = lose_core(Q(ABSENT_FAILS));
	ok(bench_stop() > 4 && core->state == HV24X7_MISSED, "all attempts of a stop are one miss");

	/* That offset is past the end of its domain. */
	bench_reset(2, false, 0);
	bench_add(2, 0, 0, PVM_DOMAIN_SIZE);
	bench_add(2, 0, 0, 8);
	bench.counters[0].bad_offset = true;
	bench.places[0].state = HV24X7_ABSENT;
	bench_stop();
	is(right(), 1, "an offset that is known to be bad costs a stop no other of its place");
}

static void test_full_calls(unsigned int version, bool smt8, unsigned int fit)
{
	unsigned int i;

	bench_reset(version, smt8, 0);
	for (i = 0; i < 3 * fit; i++)
		bench_add(2, 0, i % 4, 8 * i);
	ok(bench_read() == 3 && right() == 3 * fit, "a call holds %u counters", fit);
	is(bench_run(0, 3 * fit, false), 2 * fit, "read-ahead fills two");
	is(bench_run(0, 3 * fit / 2, true), fit, "or one, and leaves half a call to the next");
	bench_add(2, 0, 0, 8 * i);
	is(bench_read(), 4, "one more counter takes one more call");
}

int main(void)
{
	test_example();
	test_states();
	test_full_calls(1, false, 169);
	test_full_calls(2, false, 127);
	test_full_calls(2, true, 72);
	return done_testing();
}
