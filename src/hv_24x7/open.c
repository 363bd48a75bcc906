// SPDX-License-Identifier: GPL-2.0
/*
 * Opening an event: its attributes, the partition's privilege, a trial read.
 *
 * Tools open hundreds of events at a time, so an open leaves behind what it
 * has learned: that the partition is privileged, and that a place exists.  An
 * offset from the catalog at such a place needs no trial.  All is forgotten
 * when firmware refuses something, the partition moves or the last event
 * closes.
 */
#include <linux/bitfield.h>

#include "driver.h"

#define ATTR_DOMAIN	GENMASK_ULL(3, 0)
#define ATTR_RESERVED	GENMASK_ULL(15, 4)
#define ATTR_INDEX	GENMASK_ULL(31, 16)
#define ATTR_OFFSET	GENMASK_ULL(63, 32)
#define ATTR1_LPAR	GENMASK_ULL(15, 0)

int hv24x7_add_formats(struct hv24x7 *hv)
{
	static const char *const formats[][2] = {
		{ "domain",		"config:0-3" },
		{ "chip",		"config:16-31" },
		{ "core",		"config:16-31" },
		{ "vcpu",		"config:16-31" },
		{ "starting_index",	"config:16-31" },	/* its name in 2014 */
		{ "offset",		"config:32-63" },
		{ "lpar",		"config1:0-15" },
	};
	unsigned int i;
	int err = 0;

	for (i = 0; i < ARRAY_SIZE(formats) && !err; i++)
		err = fwpmu_pmu_add_file(hv->pmu, "format", formats[i][0], "%s", formats[i][1]);
	return err;
}

int hv24x7_check(struct fwpmu_pmu *pmu, struct perf_event *event)
{
	const struct perf_event_attr *attr = &event->attr;
	unsigned int domain = FIELD_GET(ATTR_DOMAIN, attr->config);
	u32 offset = FIELD_GET(ATTR_OFFSET, attr->config);

	if (attr->config & ATTR_RESERVED || attr->config1 & ~ATTR1_LPAR ||
	    attr->config2)
		return fwpmu_refuse(pmu, -EINVAL, "reserved bits of the configuration are set");
	if (has_branch_stack(event))
		return fwpmu_refuse(pmu, -EOPNOTSUPP, "there is no branch stack");
	if (offset % HV24X7_COUNTER_SIZE)
		return fwpmu_refuse(pmu, -EINVAL, "offset %#x is not a multiple of 8", offset);
	if (!hv24x7_domain_name(domain))
		return fwpmu_refuse(pmu, -EINVAL, "there is no domain %u: see interface/domains",
				    domain);
	return 0;
}

static u64 event_key(const struct perf_event_attr *attr)
{
	return hv24x7_key(FIELD_GET(ATTR_DOMAIN, attr->config),
			  FIELD_GET(ATTR1_LPAR, attr->config1),
			  FIELD_GET(ATTR_INDEX, attr->config),
			  FIELD_GET(ATTR_OFFSET, attr->config));
}

static void forget(struct hv24x7 *hv)
{
	hv->open.privileged = false;
	xa_destroy(&hv->open.places);
}

static void forget_if_stale(struct hv24x7 *hv)
{
	unsigned int stamp = atomic_read(&hv->doubts) + hv->seam->moves();

	if (stamp != hv->open.stamp)
		forget(hv);
	hv->open.stamp = stamp;
}

/* A no is never remembered: the administrator may be about to change it. */
static int need_privilege(struct hv24x7 *hv)
{
	long status;
	int err;

	if (hv->open.privileged)
		return 0;

	err = hv24x7_get_privilege(hv, &hv->open.privileged, &status);
	if (err == -EIO)
		return fwpmu_refuse(hv->pmu, err, "H_GET_PERF_COUNTER_INFO failed with status %ld",
				    status);
	if (!err && !hv->open.privileged)
		return fwpmu_refuse(hv->pmu, -EACCES,
				    "this partition may read only its own virtual CPUs (domains 3 to 6, lpar=0xffff): allow performance information collection on the HMC");
	return err;
}

/* The open itself says what went wrong, to the user who caused it. */
static void ignore_failure(struct hv24x7_reader *reader, int err,
			   const struct hv24x7_rect *rect, const char *why)
{
}

static const struct hv24x7_reader_ops trial_ops = {
	.call = hv24x7_channel_call,
	.failed = ignore_failure,
};

static int trial_read(struct hv24x7 *hv, u64 key)
{
	struct hv24x7_channel *channel = &hv->open.channel;
	struct hv24x7_counter counter = { .key = key }, *list = &counter;
	unsigned int waited_ms = 0;

	do {
		hv24x7_channel_begin(channel);
		hv24x7_read(&channel->reader, &list, 1);
		hv24x7_channel_end(channel);
	} while (counter.err == -EBUSY &&
		 fwpmu_hcall_wait(channel->status ?: FWPMU_H_BUSY, &waited_ms));
	return counter.err;
}

static int refuse_counter(struct hv24x7 *hv, u64 key, int err)
{
	const struct hv24x7_channel *channel = &hv->open.channel;

	return fwpmu_refuse(hv->pmu, -EIO,
			    "cannot read domain %u offset %#x index %u lpar %#x: status %ld, detail %#x (%pe)",
			    hv24x7_key_domain(key), hv24x7_key_offset(key), hv24x7_key_index(key),
			    hv24x7_key_lpar(key), channel->status, channel->reader.reply.detail,
			    ERR_PTR(err));
}

static void remember_place(struct hv24x7 *hv, u64 key)
{
	/* If this fails, the next open makes one more trial. */
	if (hv->open.channel.reader.reply.catalog_version == hv->catalog_version)
		xa_store(&hv->open.places, hv24x7_key_place(key), xa_mk_value(0),
			 GFP_KERNEL | __GFP_NOWARN);
	else
		pr_warn_once("%s: firmware has another catalog now; reload %s to get its event names\n",
			     hv->pmu->name, KBUILD_MODNAME);
}

static int validate(struct hv24x7 *hv, u64 key)
{
	bool was_privileged;
	int err;

	forget_if_stale(hv);
	was_privileged = hv->open.privileged;
	err = hv24x7_key_privileged(key) ? need_privilege(hv) : 0;
	if (err)
		return err;
	if (hv24x7_is_named(hv, key) && xa_load(&hv->open.places, hv24x7_key_place(key)))
		return 0;

	err = trial_read(hv, key);
	if (!err) {
		forget_if_stale(hv);
		remember_place(hv, key);
		return 0;
	}

	/* Privilege that was withdrawn gives the errno that it would have at first. */
	forget(hv);
	if (hv->open.channel.status && was_privileged && hv24x7_key_privileged(key))
		return need_privilege(hv) ?: refuse_counter(hv, key, err);
	return refuse_counter(hv, key, err);
}

int hv24x7_open(struct fwpmu_event *ev)
{
	struct hv24x7 *hv = ev->pmu->priv;
	u64 key = event_key(&ev->event->attr);
	int err;

	counter_of(ev)->key = key;

	mutex_lock(&hv->open.lock);
	err = validate(hv, key);
	if (!err)
		hv->open.events++;
	else if (!hv->open.events)
		forget(hv);
	mutex_unlock(&hv->open.lock);
	return err;
}

void hv24x7_close(struct fwpmu_event *ev)
{
	struct hv24x7 *hv = ev->pmu->priv;

	mutex_lock(&hv->open.lock);
	if (!--hv->open.events)
		forget(hv);
	mutex_unlock(&hv->open.lock);
}

int hv24x7_open_init(struct hv24x7 *hv)
{
	mutex_init(&hv->open.lock);
	xa_init(&hv->open.places);
	return hv24x7_channel_init(&hv->open.channel, hv, &trial_ops);
}

/* No event is open.  Also undoes an init that failed, or never ran. */
void hv24x7_open_exit(struct hv24x7 *hv)
{
	hv24x7_channel_free(&hv->open.channel);
}
