// SPDX-License-Identifier: GPL-2.0
/* The calls across the seam, and their accounts. */
#include <linux/slab.h>

#include "driver.h"

#define PROCESSOR_POWER8E	0x004b
#define PROCESSOR_POWER8	0x004d

#define INFO_CAPABILITIES	0x40
#define PARAMETER_MODULE_INFO	43
#define PARAMETER_SIZE		4002
#define RTAS_STATUS_BUSY	(-2)

struct capabilities {
	__be32 request;
	__be32 starting_index;
	u8 header[24];
	u8 privileged;
	u8 rest[15];
} __packed;

struct module_info {
	__be16 length;		/* of what follows */
	__be16 types;
	__be16 levels[HV24X7_LEVELS];	/* of the first type */
} __packed;

/* Nothing negotiates it, and a migration can change it. */
unsigned int hv24x7_interface_version(const struct hv24x7 *hv)
{
	unsigned int processor = hv->seam->processor();

	return processor >= PROCESSOR_POWER8E && processor <= PROCESSOR_POWER8 ? 1 : 2;
}

/* @page is aligned to its size.  May sleep.  Returns firmware's status. */
long hv24x7_get_catalog_page(struct hv24x7 *hv, void *page, u64 version, u32 index)
{
	unsigned int waited_ms = 0;
	long status;

	do {
		memset(page, 0, HV24X7_PAGE_SIZE);
		status = hv->seam->catalog_page(page, version, index);
		fwpmu_account_call(hv->pmu, "H_GET_24X7_CATALOG_PAGE", status, 0);
	} while (fwpmu_hcall_wait(status, &waited_ms));
	return status;
}

/* May sleep.  Returns 0, -ENOMEM, or -EIO and firmware's @status. */
int hv24x7_get_privilege(struct hv24x7 *hv, bool *privileged, long *status)
{
	struct capabilities *caps = kmalloc(sizeof(*caps), GFP_KERNEL);
	unsigned int waited_ms = 0;

	if (!caps)
		return -ENOMEM;

	do {
		*caps = (struct capabilities) {
			.request = cpu_to_be32(INFO_CAPABILITIES),
			.starting_index = cpu_to_be32(U32_MAX),
		};
		*status = hv->seam->counter_info(caps, sizeof(*caps));
		fwpmu_account_call(hv->pmu, "H_GET_PERF_COUNTER_INFO", *status, 0);
	} while (fwpmu_hcall_wait(*status, &waited_ms));

	*privileged = !*status && caps->privileged;
	kfree(caps);
	return *status ? -EIO : 0;
}

/* May sleep.  Without a good answer, the last one stands. */
void hv24x7_update_topology(struct hv24x7 *hv)
{
	struct module_info *info = kzalloc(PARAMETER_SIZE, GFP_KERNEL);
	unsigned int waited_ms = 0, i;
	long status;

	if (!info)
		return;

	/* RTAS has the long delays of hypercalls, but a short one of its own. */
	do {
		status = hv->seam->system_parameter(PARAMETER_MODULE_INFO, info, PARAMETER_SIZE);
		fwpmu_account_call(hv->pmu, "ibm,get-system-parameter", status, 0);
	} while (fwpmu_hcall_wait(status == RTAS_STATUS_BUSY ? FWPMU_H_BUSY : status,
				  &waited_ms));

	if (!status && info->types &&
	    be16_to_cpu(info->length) >= sizeof(*info) - sizeof(info->length))
		for (i = 0; i < HV24X7_LEVELS; i++)
			WRITE_ONCE(hv->topology[i], be16_to_cpu(info->levels[i]));
	kfree(info);
}

/* True if a migration has brought another interface since the last look. */
bool hv24x7_look_at_machine(struct hv24x7_caller *caller)
{
	struct hv24x7_layout *layout = &caller->channel.wire.layout;
	struct hv24x7_layout old = *layout;

	caller->channel.migrations = caller->hv->seam->moves();
	layout->version = hv24x7_interface_version(caller->hv);
	layout->smt8 = caller->hv->seam->threads() == 8;
	return layout->version != old.version || layout->smt8 != old.smt8;
}

int hv24x7_caller_init(struct hv24x7_caller *caller, struct hv24x7 *hv)
{
	struct hv24x7_wire *wire = &caller->channel.wire;

	caller->hv = hv;
	caller->channel.second = hv24x7_second();
	wire->layout.groups = 2;

	/* kmalloc() aligns a power of two to its size, as firmware needs. */
	wire->request = kzalloc(HV24X7_PAGE_SIZE, GFP_KERNEL);
	wire->result = kzalloc(HV24X7_PAGE_SIZE, GFP_KERNEL);
	return wire->request && wire->result ? 0 : -ENOMEM;
}

void hv24x7_caller_free(struct hv24x7_caller *caller)
{
	kfree(caller->channel.wire.request);
	kfree(caller->channel.wire.result);
}

int hv24x7_call_firmware(struct hv24x7_channel *channel)
{
	struct hv24x7_caller *caller = container_of(channel, struct hv24x7_caller, channel);
	const struct fwpmu_hv_24x7_seam *seam = caller->hv->seam;
	unsigned int migrations = channel->migrations;
	long status = seam->data(channel->wire.request, HV24X7_PAGE_SIZE,
				 channel->wire.result, HV24X7_PAGE_SIZE);

	caller->status = status;
	fwpmu_account_call(caller->hv->pmu, "H_GET_24X7_DATA", status, channel->wire.call.count);
	if (likely(!status && seam->moves() == migrations))
		return 0;

	/* The values could be from either machine, or the request was for the old one. */
	if (hv24x7_look_at_machine(caller) || channel->migrations != migrations)
		return -EBUSY;
	return status == FWPMU_H_PARAMETER ? -EINVAL : fwpmu_hcall_errno(status);
}

void hv24x7_report_failure(struct hv24x7_channel *channel, int err,
			   const struct hv24x7_request *request, const char *why)
{
	struct hv24x7_caller *caller = container_of(channel, struct hv24x7_caller, channel);
	struct hv24x7 *hv = caller->hv;
	char where[64] = "";

	/* Only a migration does that, which is no failure. */
	if (err == -EBUSY && fwpmu_hcall_errno(caller->status) != -EBUSY)
		return;
	if (err != -EBUSY)
		atomic_inc(&hv->generation);

	if (request)
		snprintf(where, sizeof(where), " for domain %u offset %#x index %u lpar %#x",
			 hv24x7_key_domain(request->key), hv24x7_key_offset(request->key),
			 hv24x7_key_index(request->key), hv24x7_key_lpar(request->key));
	if (why)
		fwpmu_account_failure(hv->pmu, err, "H_GET_24X7_DATA gave %s%s", why, where);
	else
		fwpmu_account_failure(hv->pmu, err,
				      "H_GET_24X7_DATA failed with status %ld, detail %#x%s",
				      caller->status, channel->wire.reply.detail, where);
}

/* Go around each use of the channel for process context. */
struct hv24x7_channel *hv24x7_slow_begin(struct hv24x7 *hv)
{
	lockdep_assert_held(&hv->slow.lock);
	hv24x7_look_at_machine(&hv->slow.caller);
	hv->slow.caller.channel.second = hv24x7_second();
	return &hv->slow.caller.channel;
}

/* What it has found out about the fields of results holds for the other channel too. */
void hv24x7_slow_end(struct hv24x7 *hv)
{
	unsigned int *known = &hv->fetch.caller.channel.wire.unreliable;
	unsigned int found = hv->slow.caller.channel.wire.unreliable;
	unsigned long flags;

	if (!(found & ~READ_ONCE(*known)))
		return;
	flags = fwpmu_lock(&hv->fetch.lock);
	*known |= found;
	fwpmu_unlock(&hv->fetch.lock, flags);
}
