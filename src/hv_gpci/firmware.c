// SPDX-License-Identifier: GPL-2.0
/* The calls across the seam, and their accounts. */
#include <linux/slab.h>
#include <linux/timekeeping.h>

#include "driver.h"

#define CALL_NAME		"H_GET_PERF_COUNTER_INFO"
#define CAPABILITIES_SIZE	(GPCI_HEADER + 16)
#define VERSION_OUT_AT		19

static int call(struct gpci *gpci, struct gpci_reply *reply, size_t size, u32 *moves)
{
	int err;

	*moves = gpci->seam->moves();
	gpci_build(reply);
	reply->status = gpci->seam->counter_info(reply->buf, size);
	err = gpci_parse(reply);
	fwpmu_account_call(gpci->pmu, CALL_NAME, reply->status, reply->count);

	/* After a migration, the reply could be from either machine. */
	if (gpci->seam->moves() != *moves || fwpmu_hcall_errno(reply->status) == -EBUSY)
		return -EBUSY;
	return err;
}

int gpci_call(struct gpci_reader *reader, struct gpci_kept *kept)
{
	struct gpci *gpci = container_of(reader, struct gpci, reader);
	int err;

	kept->asked_ns = ktime_get_mono_fast_ns();
	err = call(gpci, &kept->reply, GPCI_BUFFER, &kept->moves);
	if (likely(!err) || !gpci->fetching)
		return err;

	/*
	 * A refusal that may mean "no such index" gets no line in the log, or a deleted
	 * partition would fill it.  But a start or a stop must not be lost to that doubt.
	 */
	if (err == -ENXIO && !gpci->fetching->insist)
		return -ENODATA;
	/* A migration is no failure. */
	if (err != -EBUSY || fwpmu_hcall_errno(kept->reply.status) == -EBUSY)
		gpci_report_failure(gpci, &kept->reply, err);
	return err;
}

/* As gpci_call(), in process context and with a buffer of the caller's */
int gpci_call_and_wait(struct gpci *gpci, struct gpci_reply *reply)
{
	size_t size = reply->asked.layout->request == GPCI_CAPABILITIES ? CAPABILITIES_SIZE :
									   GPCI_BUFFER;
	unsigned int waited_ms = 0;
	u32 moves;
	int err;

	do
		err = call(gpci, reply, size, &moves);
	while (fwpmu_hcall_wait(reply->status, &waited_ms));
	return err;
}

void gpci_report_failure(struct gpci *gpci, const struct gpci_reply *reply, int err)
{
	const struct gpci_question *asked = &reply->asked;

	if (reply->damage)
		fwpmu_account_failure(gpci->pmu, err, CALL_NAME " gave %s for request %#x index %#x",
				      reply->damage, asked->layout->request, asked->index);
	else
		fwpmu_account_failure(gpci->pmu, err,
				      CALL_NAME " failed with status %ld, detail %#x for request %#x index %#x",
				      reply->status, reply->detail, asked->layout->request,
				      asked->index);
}

/* May sleep.  Returns 0, -ENOMEM, or -EIO and firmware's @status. */
int gpci_get_capabilities(struct gpci *gpci, struct gpci_capabilities *caps, long *status)
{
	struct gpci_reply reply = {
		.asked = { gpci_layout_of(GPCI_CAPABILITIES), GPCI_OWN },
		.buf = kmalloc(GPCI_BUFFER, GFP_KERNEL),
	};
	u8 mask;

	if (!reply.buf)
		return -ENOMEM;

	/* These two bytes are there whatever the header says of elements. */
	gpci_call_and_wait(gpci, &reply);
	mask = gpci_field(&reply, 1, 1);
	*caps = (struct gpci_capabilities) {
		.version = reply.buf[VERSION_OUT_AT],
		.privileged = gpci_field(&reply, 0, 1),
		.ga = mask & 0x80,
		.expanded = mask & 0x40,
		.lab = mask & 0x20,
	};
	*status = reply.status;
	kfree(reply.buf);
	return *status ? -EIO : 0;
}
