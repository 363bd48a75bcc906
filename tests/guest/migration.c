// SPDX-License-Identifier: GPL-2.0
// lab: --smp 4
/* Every group of an owner CPU that goes offline moves, not just the first. */
#include <unistd.h>

#include "guest.h"

#define PMU	"nest_mcs01_imc"
#define EVENTS	6

static uint64_t config_of(int event)
{
	return 0x1000 + 8 * event;
}

static void add_to_all(void)
{
	int i;

	for (i = 0; i < EVENTS; i++)
		sim_add("imc", config_of(i), 0, 2, 100 + i);
}

int main(void)
{
	int fds[EVENTS], i;

	must("fwpmu sim start --frozen");
	for (i = 0; i < EVENTS; i++) {
		struct perf_event_attr attr = event_attr(PMU, config_of(i), 0);

		attr.disabled = 0;
		attr.pinned = i < 2;
		fds[i] = event_open(&attr, -1, 2, i == EVENTS - 1 ? fds[i - 1] : -1);
	}

	add_to_all();
	cpu_set_online(2, false);
	is_str(file_text(PMU_DIR "/" PMU "/cpumask"), "0,3", "the chip's other CPU takes over");
	add_to_all();
	cpu_set_online(2, true);
	cpu_set_online(3, false);
	add_to_all();
	cpu_set_online(3, true);

	for (i = 0; i < EVENTS; i++) {
		is(event_read(fds[i]), 3 * (100 + i), "event %d moved there and back", i);
		close(fds[i]);
	}
	return done_testing();
}
