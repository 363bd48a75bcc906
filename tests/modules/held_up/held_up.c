// SPDX-License-Identifier: GPL-2.0
/* A software PMU whose read holds the CPU up, as a hypervisor does that takes it away. */
#include <linux/delay.h>
#include <linux/module.h>
#include <linux/perf_event.h>

#define HELD_UP_MS	50

static int held_up_event_init(struct perf_event *event)
{
	return event->attr.type == event->pmu->type ? 0 : -ENOENT;
}

static int held_up_add(struct perf_event *event, int flags)
{
	return 0;
}

static void held_up_nothing(struct perf_event *event, int flags)
{
}

static void held_up_read(struct perf_event *event)
{
	mdelay(HELD_UP_MS);
}

static struct pmu held_up = {
	.module = THIS_MODULE,
	.task_ctx_nr = perf_sw_context,
	.event_init = held_up_event_init,
	.add = held_up_add,
	.del = held_up_nothing,
	.start = held_up_nothing,
	.stop = held_up_nothing,
	.read = held_up_read,
};

static int __init held_up_init(void)
{
	return perf_pmu_register(&held_up, KBUILD_MODNAME, -1);
}

static void __exit held_up_exit(void)
{
	perf_pmu_unregister(&held_up);
}

module_init(held_up_init);
module_exit(held_up_exit);

MODULE_DESCRIPTION("Holds a CPU up within a group's read, for tests");
MODULE_LICENSE("GPL");
