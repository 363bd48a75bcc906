// SPDX-License-Identifier: GPL-2.0
/* The calls across the seam.  All are accounted here, and none is logged. */
#include <linux/ktime.h>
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

int hv24x7_channel_init(struct hv24x7_channel *channel, struct hv24x7 *hv,
			const struct hv24x7_reader_ops *ops)
{
	struct hv24x7_reader *reader = &channel->reader;

	channel->hv = hv;
	reader->ops = ops;
	reader->layout.groups = 2;

	/* kmalloc() aligns a power of two to its size, as firmware needs. */
	reader->request = kzalloc(HV24X7_PAGE_SIZE, GFP_KERNEL);
	reader->result = kzalloc(HV24X7_PAGE_SIZE, GFP_KERNEL);
	return reader->request && reader->result ? 0 : -ENOMEM;
}

void hv24x7_channel_free(struct hv24x7_channel *channel)
{
	kfree(channel->reader.request);
	kfree(channel->reader.result);
}

/* These two go around each use of a channel's reader. */
void hv24x7_channel_begin(struct hv24x7_channel *channel)
{
	channel->reader.layout.version = hv24x7_interface_version(channel->hv);
	channel->reader.layout.smt8 = channel->hv->seam->threads() == 8;
	channel->machine = channel->reader.machine;
}

void hv24x7_channel_end(struct hv24x7_channel *channel)
{
	u64 machine = channel->reader.machine, old;

	if (machine == channel->machine)
		return;

	old = atomic64_xchg(&channel->hv->machine, machine);
	if (old && old != machine)
		atomic_inc(&channel->hv->doubts);
}

/* See &hv24x7_reader_ops.call. */
int hv24x7_channel_call(struct hv24x7_reader *reader)
{
	struct hv24x7_channel *channel = to_channel(reader);
	struct hv24x7 *hv = channel->hv;

	reader->moves = hv->seam->moves();
	channel->status = hv->seam->data(reader->request, HV24X7_PAGE_SIZE,
					 reader->result, HV24X7_PAGE_SIZE);
	fwpmu_account_call(hv->pmu, "H_GET_24X7_DATA", channel->status, reader->call.count);

	/* The values could be from either machine. */
	if (reader->moves != hv->seam->moves())
		return -EBUSY;
	if (channel->status == FWPMU_H_PARAMETER)
		return -EINVAL;
	return fwpmu_hcall_errno(channel->status);
}

u64 hv24x7_channel_now_ms(struct hv24x7_reader *reader)
{
	return div_u64(ktime_get_mono_fast_ns(), NSEC_PER_MSEC);
}
