// SPDX-License-Identifier: GPL-2.0
/* The functions that the driver calls and the kernel does not export, and other names for it. */
#include <linux/slab.h>

#include "glue.h"

/* Both drivers can then be loaded, as long as only one counts at a time. */
static char *prefix = "";
module_param(prefix, charp, 0444);

int peer_pmu_register(struct pmu *pmu, const char *name, int type)
{
	name = kasprintf(GFP_KERNEL, "%s%s", prefix, name);
	return name ? perf_pmu_register(pmu, name, type) : -ENOMEM;
}

int peer_misc_register(struct miscdevice *device)
{
	device->name = kasprintf(GFP_KERNEL, "%s%s", prefix, device->name);
	return device->name ? misc_register(device) : -ENOMEM;
}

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
