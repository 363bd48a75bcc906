// SPDX-License-Identifier: GPL-2.0
/* A sample says which of its fields are filled in (6.1). */
#include <linux/perf_event.h>

struct perf_sample_data probe = { .sample_flags = 0 };
