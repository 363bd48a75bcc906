// SPDX-License-Identifier: GPL-2.0
/* Takes a PMU's name, as a driver built into the kernel would. */
#include <linux/module.h>
#include <linux/perf_event.h>
#include <fwpmu/core.h>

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

/* Instead, be a driver that has forgotten its event_size. */
static bool careless;
module_param(careless, bool, 0444);

static int careless_check(struct fwpmu_pmu *pmu, struct perf_event *event)
{
	return 0;
}

static void careless_fetch(struct fwpmu_pmu *pmu, struct fwpmu_request *request)
{
}

static int __init try_careless(void)
{
	static const struct fwpmu_driver driver = {
		.module = THIS_MODULE, .check = careless_check, .fetch = careless_fetch,
	};
	struct fwpmu_pmu *pmu = fwpmu_pmu_create(&driver, NULL, NULL, name);

	fwpmu_pmu_destroy(pmu);
	return PTR_ERR_OR_ZERO(pmu) ?: -ENODEV;
}

static int __init squatter_init(void)
{
	if (careless)
		return try_careless();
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
