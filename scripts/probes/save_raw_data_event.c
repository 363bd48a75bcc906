// SPDX-License-Identifier: GPL-2.0
/* perf_sample_save_raw_data() takes the event (6.14, and backports). */
#include <linux/perf_event.h>

void (*probe)(struct perf_sample_data *, struct perf_event *,
	      struct perf_raw_record *) = perf_sample_save_raw_data;
