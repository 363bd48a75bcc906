// SPDX-License-Identifier: GPL-2.0
/*
 * The kvm-hv PMU: the two pools that the level 0 hypervisor keeps for the KVM
 * guests of this partition, a heap and a space for page tables.
 *
 * All five events are levels in bytes, for the whole partition.  They cannot
 * be sampled or filtered.  One hypercall fetches them all.
 */
#include <linux/module.h>
#include <linux/nospec.h>
#include <linux/slab.h>
#include <fwpmu/core.h>
#include <fwpmu/hcall.h>

#include "gsb.h"
#include "pseries.h"

#define GET_STATE_HOST_WIDE	BIT_ULL(62)
#define ALL_VALUES		(BIT(GSB_VALUES) - 1)

FWPMU_PREFIX_PARAM(prefix);

static const char *const event_names[GSB_VALUES] = {
	[GSB_HEAP]		= "host_heap",
	[GSB_HEAP_MAX]		= "host_heap_max",
	[GSB_PAGETABLE]		= "host_pagetable",
	[GSB_PAGETABLE_MAX]	= "host_pagetable_max",
	[GSB_PAGETABLE_RECLAIM]	= "host_pagetable_reclaim",
};

static struct fwpmu_pmu *kvm_hv_pmu;

/*
 * A request for each possible CPU, used with interrupts off.  Per-CPU data
 * would do, but need not lie in the linear map.
 */
static u8 (*buffers)[ALIGN(GSB_REQUEST_SIZE, SMP_CACHE_BYTES)];

struct reply {
	long status;
	u64 bad_element;
	unsigned int answered;
	u64 values[GSB_VALUES];
};

static void get_state(struct fwpmu_pmu *pmu, u8 *buf, struct reply *reply)
{
	const struct fwpmu_kvm_hv_seam *seam =
		container_of(pmu->backend, struct fwpmu_kvm_hv_seam, backend);

	/* Anew each time: the hypervisor has had its hands on the last one. */
	gsb_build(buf);
	reply->status = seam->get_state(GET_STATE_HOST_WIDE, 0, 0, buf, GSB_REQUEST_SIZE,
					&reply->bad_element);
	reply->answered = reply->status ? 0 : gsb_parse(buf, GSB_REQUEST_SIZE, reply->values);
	fwpmu_account_call(pmu, "H_GUEST_GET_STATE", reply->status, GSB_VALUES);
}

static void report_failure(struct fwpmu_pmu *pmu, const struct reply *reply, int err)
{
	switch (reply->status) {
	case FWPMU_H_SUCCESS:
		fwpmu_account_failure(pmu, err, "H_GUEST_GET_STATE gave a damaged reply");
		break;
	case FWPMU_H_INVALID_ELEMENT_VALUE ... FWPMU_H_INVALID_ELEMENT_ID:
		fwpmu_account_failure(pmu, err,
				      "H_GUEST_GET_STATE refused element %llu with status %ld",
				      reply->bad_element, reply->status);
		break;
	default:
		fwpmu_account_failure(pmu, err, "H_GUEST_GET_STATE failed with status %ld",
				      reply->status);
	}
}

static void kvm_hv_fetch(struct fwpmu_pmu *pmu, struct fwpmu_request *request)
{
	struct fwpmu_event *ev;
	struct reply reply;
	int err;

	get_state(pmu, buffers[smp_processor_id()], &reply);
	err = fwpmu_hcall_errno(reply.status) ?: -EIO;
	if (reply.answered != ALL_VALUES)
		report_failure(pmu, &reply, err);

	fwpmu_for_each_event(ev, request) {
		unsigned int which = ev->event->hw.config;

		if (reply.answered & BIT(which))
			fwpmu_event_value(ev, reply.values[which], 0);
		else
			fwpmu_event_error(ev, err);
	}
}

static int kvm_hv_check(struct fwpmu_pmu *pmu, struct perf_event *event)
{
	if (event->attr.config >= GSB_VALUES)
		return fwpmu_refuse(pmu, -EINVAL, "there is no event %#llx", event->attr.config);
	return 0;
}

static int kvm_hv_open(struct fwpmu_event *ev)
{
	ev->event->hw.config = array_index_nospec(ev->event->attr.config, GSB_VALUES);
	return 0;
}

static const struct fwpmu_driver kvm_hv_driver = {
	.module = THIS_MODULE,
	.flags = FWPMU_GAUGE | FWPMU_TASKS,
	.event_size = sizeof(struct fwpmu_event),
	.way_out = "run 'rmmod kvm_hv_pmu', or boot with initcall_blacklist=kvmppc_register_pmu if that is built in, or load with prefix=fw_",
	.check = kvm_hv_check,
	.open = kvm_hv_open,
	.fetch = kvm_hv_fetch,
};

/* No capability announces host-wide state: only a trial shows it. */
static int __init try_hypervisor(struct fwpmu_pmu *pmu)
{
	unsigned int waited_ms = 0;
	struct reply reply;

	do
		get_state(pmu, buffers[0], &reply);
	while (fwpmu_hcall_wait(reply.status, &waited_ms));

	if (reply.answered == ALL_VALUES)
		return 0;
	if (reply.status == FWPMU_H_FUNCTION)
		return fwpmu_load_error(THIS_MODULE, -ENODEV,
					"the hypervisor has no nested KVM API v2 (H_GUEST_GET_STATE)");
	if (fwpmu_hcall_errno(reply.status) == -EBUSY)
		return fwpmu_load_error(THIS_MODULE, -EBUSY,
					"the hypervisor stays busy: try again");
	return fwpmu_load_error(THIS_MODULE, -ENODEV,
				"the hypervisor gives no host-wide state (H_GUEST_GET_STATE status %ld)",
				reply.status);
}

static int __init add_event(struct fwpmu_pmu *pmu, unsigned int which)
{
	const char *name = event_names[which];

	/* Without .snapshot, perf stat -I shows the change of a level. */
	return fwpmu_pmu_add_file(pmu, "events", name, "event=0x%02x", which) ?:
	       fwpmu_pmu_add_property(pmu, name, "unit", "Bytes") ?:
	       fwpmu_pmu_add_property(pmu, name, "snapshot", "1");
}

static int __init kvm_hv_setup(struct fwpmu_pmu *pmu)
{
	unsigned int i;
	int err;

	buffers = kcalloc(nr_cpu_ids, sizeof(*buffers), GFP_KERNEL);
	if (!buffers)
		return fwpmu_no_memory(THIS_MODULE);

	err = fwpmu_pmu_add_file(pmu, "format", "event", "config:0-5");
	for (i = 0; !err && i < GSB_VALUES; i++)
		err = add_event(pmu, i);

	return fwpmu_pmu_files_error(pmu, err) ?: try_hypervisor(pmu) ?: fwpmu_pmu_register(pmu);
}

static void kvm_hv_teardown(const struct fwpmu_backend *backend)
{
	fwpmu_pmu_destroy(kvm_hv_pmu);
	kfree(buffers);
	fwpmu_backend_put(backend);
}

static int __init fwpmu_kvm_hv_init(void)
{
	const struct fwpmu_backend *backend;
	int err;

	backend = fwpmu_backend_get(THIS_MODULE, FWPMU_SEAM_KVM_HV, kvm_hv_real_backend(),
				    "a Power hypervisor");
	if (IS_ERR(backend))
		return PTR_ERR(backend);

	kvm_hv_pmu = fwpmu_pmu_create(&kvm_hv_driver, backend, prefix, "kvm-hv");
	err = PTR_ERR_OR_ZERO(kvm_hv_pmu) ?: kvm_hv_setup(kvm_hv_pmu);
	if (err)
		kvm_hv_teardown(backend);
	return err;
}

static void __exit fwpmu_kvm_hv_exit(void)
{
	kvm_hv_teardown(kvm_hv_pmu->backend);
}

module_init(fwpmu_kvm_hv_init);
module_exit(fwpmu_kvm_hv_exit);

MODULE_DESCRIPTION("kvm-hv PMU: the hypervisor's pools for nested KVM guests");
MODULE_LICENSE("GPL");
