// SPDX-License-Identifier: GPL-2.0
/* The two functions that the driver calls and the kernel does not export. */
#include "glue.h"

int perf_event_overflow(struct perf_event *event, struct perf_sample_data *data,
			struct pt_regs *regs)
{
	if (is_sampling_event(event))
		event->overflow_handler(event, data, regs);
	return 0;
}

ssize_t cpumf_events_sysfs_show(struct device *dev, struct device_attribute *attr, char *page)
{
	return sysfs_emit(page, "event=0x%04llx\n",
			  container_of(attr, struct perf_pmu_events_attr, attr)->id);
}

MODULE_DESCRIPTION("The in-tree cpum_cf driver, for tests and benchmarks");
MODULE_LICENSE("GPL");
