// SPDX-License-Identifier: GPL-2.0
/* perf_sample_save_raw_data() in its first form (6.3). */
#include <linux/perf_event.h>

void (*probe)(struct perf_sample_data *, struct perf_raw_record *) = perf_sample_save_raw_data;
