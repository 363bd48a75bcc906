// SPDX-License-Identifier: GPL-2.0
/* An event can ask for SIGTRAP (5.13). */
#include <linux/perf_event.h>

struct perf_event_attr probe = { .sigtrap = 1 };
