// SPDX-License-Identifier: GPL-2.0
/*
 * The acme PMU, an example: Documentation/adding-a-pmu.md goes through it.
 * Its counters are 64 bits wide and count for the whole machine.
 */
#include <linux/module.h>
#include <linux/nospec.h>
#include <fwpmu/core.h>

#include "seam_acme.h"

#define ACME_BUSY	(-1)

FWPMU_PREFIX_PARAM(prefix);

static const char *const acme_events[] = { "requests", "retries", "bytes" };

#define ACME_COUNTERS	ARRAY_SIZE(acme_events)

struct acme_event {
	struct fwpmu_event base;
	unsigned int index;
};

static struct fwpmu_pmu *acme_pmu;

static struct acme_event *to_acme_event(struct fwpmu_event *ev)
{
	return container_of(ev, struct acme_event, base);
}

static int acme_check(struct fwpmu_pmu *pmu, struct perf_event *event)
{
	if (event->attr.config >= ACME_COUNTERS)
		return fwpmu_refuse(pmu, -EINVAL, "there is no event %#llx", event->attr.config);
	return 0;
}

static int acme_open(struct fwpmu_event *ev)
{
	to_acme_event(ev)->index = array_index_nospec(ev->event->attr.config, ACME_COUNTERS);
	return 0;
}

/* One call for the whole request, and no retry: that is up to the core. */
static void acme_fetch(struct fwpmu_pmu *pmu, struct fwpmu_request *request)
{
	const struct fwpmu_acme_seam *seam =
		container_of(pmu->backend, struct fwpmu_acme_seam, backend);
	__be64 counters[ACME_COUNTERS] = {};
	long stored = seam->read(counters, ACME_COUNTERS);
	int err = stored == ACME_BUSY ? -EBUSY : -EIO;
	struct fwpmu_event *ev;

	fwpmu_account_call(pmu, "ACME_READ", stored, request->count);
	if (stored != ACME_COUNTERS)
		fwpmu_account_failure(pmu, err, "ACME_READ returned %ld", stored);

	fwpmu_for_each_event(ev, request) {
		long index = to_acme_event(ev)->index;

		if (index < stored)
			fwpmu_event_value(ev, be64_to_cpu(counters[index]), 0);
		else
			fwpmu_event_error(ev, err);
	}
}

static const struct fwpmu_driver acme_driver = {
	.module		= THIS_MODULE,
	.event_size	= sizeof(struct acme_event),
	.way_out	= "load with prefix=fw_",
	.check		= acme_check,
	.open		= acme_open,
	.fetch		= acme_fetch,
};

static int __init acme_register(struct fwpmu_pmu *pmu)
{
	int err = fwpmu_pmu_add_file(pmu, "format", "event", "config:0-7");
	unsigned int i;

	for (i = 0; !err && i < ACME_COUNTERS; i++)
		err = fwpmu_pmu_add_file(pmu, "events", acme_events[i], "event=%u", i);
	err = err ?: fwpmu_pmu_add_property(pmu, "bytes", "unit", "Bytes");

	return fwpmu_pmu_files_error(pmu, err) ?: fwpmu_pmu_register(pmu);
}

static int __init acme_init(void)
{
	const struct fwpmu_backend *backend;
	int err;

	/* A driver for real hardware passes its own back end in place of NULL. */
	backend = fwpmu_backend_get(THIS_MODULE, FWPMU_SEAM_ACME, NULL, "ACME firmware");
	if (IS_ERR(backend))
		return PTR_ERR(backend);

	acme_pmu = fwpmu_pmu_create(&acme_driver, backend, prefix, "acme");
	err = PTR_ERR_OR_ZERO(acme_pmu) ?: acme_register(acme_pmu);
	if (err) {
		fwpmu_pmu_destroy(acme_pmu);
		fwpmu_backend_put(backend);
	}
	return err;
}
module_init(acme_init);

static void __exit acme_exit(void)
{
	const struct fwpmu_backend *backend = acme_pmu->backend;

	fwpmu_pmu_destroy(acme_pmu);
	fwpmu_backend_put(backend);
}
module_exit(acme_exit);

MODULE_DESCRIPTION("An example of a PMU on the fwpmu core");
MODULE_LICENSE("GPL");
