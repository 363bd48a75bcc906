// SPDX-License-Identifier: GPL-2.0
/* Takes a PMU's name, as a driver built into the kernel would. */
#include <linux/module.h>
#include <linux/perf_event.h>

static char *name = "squatter";
module_param(name, charp, 0444);

static int squatter_event_init(struct perf_event *event)
{
	return -ENOENT;
}

static struct pmu squatter = {
	.module = THIS_MODULE,
	.task_ctx_nr = perf_invalid_context,
	.event_init = squatter_event_init,
};

static int __init squatter_init(void)
{
	return perf_pmu_register(&squatter, name, -1);
}

static void __exit squatter_exit(void)
{
	perf_pmu_unregister(&squatter);
}

module_init(squatter_init);
module_exit(squatter_exit);

MODULE_DESCRIPTION("Takes a PMU name, for tests");
MODULE_LICENSE("GPL");
