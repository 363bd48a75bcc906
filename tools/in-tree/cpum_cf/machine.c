// SPDX-License-Identifier: GPL-2.0
/* What the in-tree cpum_cf needs of the machine, and of the kernel beyond its exports. */
#define IN_TREE_GLUE
#include <fwpmu/seam_cpum_cf.h>

#include "machine.h"
#include "module.h"

#define seam container_of(in_tree_backend, struct fwpmu_cpum_cf_backend, backend)

bool in_tree_facility(unsigned int bit)
{
	return seam->facility(bit);
}

void in_tree_cpu_id(struct cpuid *id)
{
	get_cpu_id(id);
	id->machine = seam->type();
}

static ext_int_handler_t alert_handler;

static void alert(u32 alerts)
{
	alert_handler((struct ext_code){ .code = EXT_IRQ_MEASURE_ALERT }, alerts, 0);
}

static void undo_listen(void *unused)
{
	seam->unlisten();
}

int in_tree_listen(u16 code, ext_int_handler_t handler)
{
	alert_handler = handler;
	return in_tree_undo(seam->listen(alert), undo_listen, NULL);
}

int in_tree_unlisten(u16 code, ext_int_handler_t handler)
{
	devm_release_action(in_tree_device, undo_listen, NULL);
	return 0;
}

static void undo_misc(void *device)
{
	misc_deregister(device);
}

int in_tree_misc_register(struct miscdevice *device)
{
	return in_tree_undo(misc_register(device), undo_misc, device);
}

void in_tree_misc_deregister(struct miscdevice *device)
{
	devm_release_action(in_tree_device, undo_misc, device);
}

static void undo_debug(void *area)
{
	debug_unregister(area);
}

debug_info_t *in_tree_debug_register(const char *name, int pages, int areas, int size)
{
	debug_info_t *area = debug_register(name, pages, areas, size);

	return in_tree_undo(0, undo_debug, area) ? NULL : area;
}

void in_tree_debug_unregister(debug_info_t *area)
{
	devm_release_action(in_tree_device, undo_debug, area);
}

/* The kernel's own also throttles, and runs BPF programs and signals. */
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

#if __has_include("asm/cpu_mcf.h")
#include <asm/cpu_mcf.h>

void __percpu *in_tree_per_cpu;

static int __init start_early(void)
{
	in_tree_per_cpu = devm_alloc_percpu(in_tree_device, struct cpu_cf_events);
	return in_tree_per_cpu ? in_tree_early_init() : -ENOMEM;
}
#else
#define start_early() 0
#endif

static int __init start(void)
{
	/* On a CPU that has the instructions, they would count for real. */
	if (seam->cpu)
		return -ENODEV;
	return start_early() ?: in_tree_init();
}

static int __init in_tree_cpum_cf_init(void)
{
	return in_tree_load(FWPMU_SEAM_CPUM_CF, start);
}

static void __exit in_tree_cpum_cf_exit(void)
{
	in_tree_unload();
}

module_init(in_tree_cpum_cf_init);
module_exit(in_tree_cpum_cf_exit);

MODULE_DESCRIPTION("Linux's own cpum_cf driver on a simulated counter facility");
