// SPDX-License-Identifier: GPL-2.0
/* An event: its attributes, the trial that opens it, and its reads. */
#include <linux/bitfield.h>
#include <linux/capability.h>
#include <linux/module.h>
#include <linux/timekeeping.h>

#include "driver.h"

#define ATTR_REQUEST	GENMASK_ULL(31, 0)
#define ATTR_INDEX	GENMASK_ULL(63, 32)
#define ATTR1_SECONDARY	GENMASK_ULL(15, 0)
#define ATTR1_VERSION	GENMASK_ULL(23, 16)
#define ATTR1_LENGTH	GENMASK_ULL(31, 24)
#define ATTR1_OFFSET	GENMASK_ULL(63, 32)

/* Of the poor calls that a callback may make, a checkpoint gets so many. */
#define BACKGROUND_POOR_CALLS	2

static unsigned int read_ahead_ms = 10;
module_param(read_ahead_ms, uint, 0644);
MODULE_PARM_DESC(read_ahead_ms, "Age limit of values that were read ahead; 0 is off (default 10)");

struct gpci_event {
	struct fwpmu_event base;
	struct gpci_counter counter;
};

static struct gpci_counter *counter_of(struct fwpmu_event *ev)
{
	return &container_of(ev, struct gpci_event, base)->counter;
}

static struct gpci_counter attr_counter(const struct perf_event_attr *attr)
{
	return (struct gpci_counter) {
		.question = {
			.layout = gpci_layout_of(FIELD_GET(ATTR_REQUEST, attr->config)),
			.index = FIELD_GET(ATTR_INDEX, attr->config),
			.secondary = FIELD_GET(ATTR1_SECONDARY, attr->config1),
			.version = FIELD_GET(ATTR1_VERSION, attr->config1),
		},
		.offset = FIELD_GET(ATTR1_OFFSET, attr->config1),
		.length = FIELD_GET(ATTR1_LENGTH, attr->config1),
	};
}

static u64 age_limit_ns(void)
{
	return ktime_get_mono_fast_ns() - (u64)READ_ONCE(read_ahead_ms) * NSEC_PER_MSEC;
}

static void name_place(const struct gpci_question *question, char *text, size_t size)
{
	const char *place = question->layout->place;

	if (!place)
		snprintf(text, size, "the hypervisor");
	else if (question->index == GPCI_OWN)
		snprintf(text, size, "this %s", place);
	else
		snprintf(text, size, "%s %u", place, question->index);
}

/* The members of a group come by the hundred, and one that a recent reply has needs no call. */
static int try_once(struct gpci *gpci, struct perf_event *event, struct gpci_reply *reply)
{
	struct gpci_counter counter = attr_counter(&event->attr);
	unsigned long flags = fwpmu_lock(&gpci->lock);
	unsigned int poor_calls = 0;

	if (event->group_leader == event || !READ_ONCE(read_ahead_ms) ||
	    !gpci_recall(&gpci->reader, &counter, age_limit_ns(), false) || counter.err)
		gpci_read(&gpci->reader, &counter, false, &poor_calls);
	*reply = *gpci_latest(&gpci->reader);
	fwpmu_unlock(&gpci->lock, flags);
	return counter.err;
}

static int trial(struct gpci *gpci, struct perf_event *event)
{
	unsigned int waited_ms = 0;
	struct gpci_reply reply;
	char place[32];
	int err;

	do
		err = try_once(gpci, event, &reply);
	while (err == -EBUSY &&
	       fwpmu_hcall_wait(fwpmu_hcall_errno(reply.status) == -EBUSY ? reply.status : FWPMU_H_BUSY,
				&waited_ms));
	if (!err)
		return 0;

	name_place(&reply.asked, place, sizeof(place));
	if (err == -EPERM)
		return fwpmu_refuse(gpci->pmu, err,
				    "this partition may not read %s: allow performance information collection on the HMC",
				    place);
	if (err == -ENODATA)
		return fwpmu_refuse(gpci->pmu, -EINVAL,
				    "request %#x has no %s, or nothing at that offset",
				    reply.asked.layout->request, place);
	return fwpmu_refuse(gpci->pmu, -EINVAL, "cannot read request %#x of %s: status %ld, detail %#x%s%s",
			    reply.asked.layout->request, place, reply.status, reply.detail,
			    reply.damage ? ", " : "", reply.damage ?: "");
}

static int gpci_check(struct fwpmu_pmu *pmu, struct perf_event *event)
{
	const struct perf_event_attr *attr = &event->attr;
	u64 length = FIELD_GET(ATTR1_LENGTH, attr->config1);
	u64 offset = FIELD_GET(ATTR1_OFFSET, attr->config1);
	u32 request = FIELD_GET(ATTR_REQUEST, attr->config);
	bool filtered = fwpmu_excludes_any(attr) || event->hw.target;

	if (attr->config2)
		return fwpmu_refuse(pmu, -EINVAL, "config2 is reserved");
	if (has_branch_stack(event))
		return fwpmu_refuse(pmu, -EOPNOTSUPP, "there is no branch stack");
	if (!length || length > sizeof(u64))
		return fwpmu_refuse(pmu, -EINVAL, "length must be from 1 to 8, not %llu", length);
	if (offset + length > GPCI_ROOM)
		return fwpmu_refuse(pmu, -EINVAL, "offset %#llx is past the end of any reply", offset);
	if (!gpci_layout_of(request))
		return fwpmu_refuse(pmu, -EINVAL, "request %#x is not known only to read", request);
	if (!filtered && !is_sampling_event(event))
		return 0;

	/*
	 * The core will refuse it, but the trial's errno goes first: perf answers EPERM
	 * by trying again with exclude_kernel, and would take EINVAL for that to mean
	 * "not supported".  Users without privilege come this way too, and get no call.
	 */
	return (perfmon_capable() ? trial(pmu->priv, event) : 0) ?:
	       filtered && is_sampling_event(event) ? -EINVAL : 0;
}

static int gpci_open(struct fwpmu_event *ev)
{
	*counter_of(ev) = attr_counter(&ev->event->attr);
	return trial(ev->pmu->priv, ev->event);
}

static void read_anew(struct gpci *gpci, struct fwpmu_request *request)
{
	struct gpci_counter *list = NULL;
	struct fwpmu_event *ev;

	fwpmu_for_each_event(ev, request) {
		counter_of(ev)->next = list;
		list = counter_of(ev);
	}
	if (request->background)
		request->budget = GPCI_POOR_CALLS - BACKGROUND_POOR_CALLS;
	gpci->fetching = request;
	if (!gpci_read(&gpci->reader, list, request->ahead, &request->budget))
		fwpmu_account_failure(gpci->pmu, -EIO, "firmware gives too few elements at a time");
	gpci->fetching = NULL;
}

static void gpci_fetch(struct fwpmu_pmu *pmu, struct fwpmu_request *request)
{
	struct fwpmu_event *ev = list_first_entry(&request->events, struct fwpmu_event, node);
	struct gpci *gpci = pmu->priv;

	raw_spin_lock(&gpci->lock);
	if (!request->ahead || !gpci_recall(&gpci->reader, counter_of(ev), age_limit_ns(), true))
		read_anew(gpci, request);

	fwpmu_for_each_event(ev, request) {
		const struct gpci_counter *counter = counter_of(ev);

		if (unlikely(counter->err))
			fwpmu_event_error(ev, counter->err);
		else
			fwpmu_event_value(ev, counter->value, counter->epoch);
	}
	raw_spin_unlock(&gpci->lock);
}

static void gpci_place(struct fwpmu_event *ev, char *text, size_t size)
{
	name_place(&counter_of(ev)->question, text, size);
}

const struct fwpmu_driver gpci_driver = {
	.module = THIS_MODULE,
	.event_size = sizeof(struct gpci_event),
	.way_out = "boot with initcall_blacklist=hv_gpci_init, or load with prefix=fw_",
	.ahead_ms = &read_ahead_ms,
	.check = gpci_check,
	.open = gpci_open,
	.fetch = gpci_fetch,
	.place = gpci_place,
};
