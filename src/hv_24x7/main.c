// SPDX-License-Identifier: GPL-2.0
/*
 * The hv_24x7 PMU: the counters that PowerVM keeps for chips, cores and
 * virtual CPUs.
 *
 * They are 64 bits wide and always run.  A partition cannot start, stop or
 * reset them and gets no interrupt, so they cannot be sampled or filtered.  It
 * copies them out with a hypercall, and a catalog gives them names.
 *
 *	catalog.c, events.c	from the catalog to named events
 *	attr.c, open.c		attributes, privilege and the trial read
 *	places.c		the chips, cores and virtual CPUs that have events
 *	fetch.c			from the core's requests to the reader
 *	reader.c		making calls until each counter has its answer
 *	channel.c, wire.c	one call, and its bytes
 *	rounds.c, probe.c	which places to probe, and how
 *	worker.c		runs those in process context
 *	firmware.c, pseries.c	this side of the seam, and the real back end
 *	rect/			a shortcut for the reader, which can be left unread
 */
#include <linux/mm.h>
#include <linux/module.h>
#include <linux/slab.h>

#include "driver.h"

FWPMU_PREFIX_PARAM(prefix);

static unsigned int read_ahead_ms = 10;
module_param(read_ahead_ms, uint, 0644);
MODULE_PARM_DESC(read_ahead_ms, "Age limit of values that were read ahead; 0 is off (default 10)");

static const struct fwpmu_driver hv24x7_driver = {
	.module = THIS_MODULE,
	.event_size = sizeof(struct hv24x7_open_event),
	.way_out = "boot with initcall_blacklist=hv_24x7_init, or load with prefix=fw_",
	.ahead_ms = &read_ahead_ms,
	.check = hv24x7_check,
	.open = hv24x7_open,
	.close = hv24x7_close,
	.fetch = hv24x7_fetch,
	.start = hv24x7_start,
	.stop = hv24x7_stop,
	.place = hv24x7_name_place,
};

static struct hv24x7 *the_pmu;

static int __init hv24x7_setup(struct hv24x7 *hv)
{
	int err;

	hv->pmu->priv = hv;
	err = hv24x7_load_catalog(hv);
	if (err)
		return err;

	raw_spin_lock_init(&hv->fetch.lock);
	hv->fetch.reader.channel = &hv->fetch.caller.channel;
	mutex_init(&hv->slow.lock);
	INIT_LIST_HEAD(&hv->slow.places);
	if (hv24x7_caller_init(&hv->fetch.caller, hv) || hv24x7_caller_init(&hv->slow.caller, hv) ||
	    hv24x7_worker_init(hv))
		return fwpmu_no_memory(THIS_MODULE);
	hv24x7_rect_init(hv);

	err = hv24x7_add_formats(hv) ?: hv24x7_add_interface(hv);
	return fwpmu_pmu_files_error(hv->pmu, err) ?: fwpmu_pmu_register(hv->pmu);
}

/* No event is open, so nothing starts the worker again, which accounts to the PMU. */
static void hv24x7_teardown(struct hv24x7 *hv)
{
	hv24x7_worker_exit(hv);
	fwpmu_pmu_destroy(hv->pmu);
	hv24x7_caller_free(&hv->slow.caller);
	hv24x7_caller_free(&hv->fetch.caller);
	fwpmu_backend_put(&hv->seam->backend);
	kvfree(hv);
}

static int __init fwpmu_hv_24x7_init(void)
{
	const struct fwpmu_backend *backend;
	struct hv24x7 *hv;
	int err;

	backend = fwpmu_backend_get(THIS_MODULE, FWPMU_SEAM_HV_24X7, hv24x7_real_backend(),
				    "a Power hypervisor");
	if (IS_ERR(backend))
		return PTR_ERR(backend);

	hv = kvzalloc(sizeof(*hv), GFP_KERNEL);
	if (!hv) {
		fwpmu_backend_put(backend);
		return fwpmu_no_memory(THIS_MODULE);
	}
	hv->seam = container_of(backend, struct fwpmu_hv_24x7_seam, backend);

	hv->pmu = fwpmu_pmu_create(&hv24x7_driver, backend, prefix, "hv_24x7");
	err = PTR_ERR_OR_ZERO(hv->pmu) ?: hv24x7_setup(hv);
	if (err)
		hv24x7_teardown(hv);
	else
		the_pmu = hv;
	return err;
}

static void __exit fwpmu_hv_24x7_exit(void)
{
	hv24x7_teardown(the_pmu);
}

module_init(fwpmu_hv_24x7_init);
module_exit(fwpmu_hv_24x7_exit);

MODULE_DESCRIPTION("hv_24x7 PMU: PowerVM's counters for chips, cores and virtual CPUs");
MODULE_LICENSE("GPL");
