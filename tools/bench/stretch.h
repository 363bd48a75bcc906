/* SPDX-License-Identifier: GPL-2.0 */
/* Time with interrupts off, and background work, on the simulated PowerVM.  Needs irq_watch. */
#ifndef BENCH_STRETCH_H
#define BENCH_STRETCH_H

#include "guest.h"

#define LONGEST_NS	"/sys/module/irq_watch/parameters/longest_ns"
#define LATENCY_US	SIM_DIR "/hv_24x7/latency_us"

static inline void begin_stretch(void)
{
	set_file(LATENCY_US, "100");
	set_file(LONGEST_NS, "0");
}

/* Returns the longest since begin_stretch(), in ms. */
static inline double end_stretch(void)
{
	double longest = file_number(LONGEST_NS) / 1e6;

	set_file(LATENCY_US, "0");
	return longest;
}

/* Instructions are time, so what a loop does not get has gone to others.  Returns turns a second. */
static inline double spin(unsigned int seconds)
{
	double end = now_seconds() + seconds, turns = 0;

	for (; now_seconds() < end; turns++)
		for (int i = 0; i < 10000; i++)
			__asm__ volatile("");
	return turns / seconds;
}

#endif /* BENCH_STRETCH_H */
