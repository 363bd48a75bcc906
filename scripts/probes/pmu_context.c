// SPDX-License-Identifier: GPL-2.0
/* Each PMU has a part of a context to itself (6.2). */
#include <linux/perf_event.h>

struct perf_event_pmu_context probe;
