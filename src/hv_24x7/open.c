// SPDX-License-Identifier: GPL-2.0
/*
 * Opening an event: the partition's privilege, and a trial read.
 *
 * Tools open hundreds of events at a time, so an open leaves behind what it
 * has learned: that the partition is privileged, and that a place exists.  An
 * offset from the catalog at such a place needs no trial.  Both hold until a
 * read fails or the machine changes, and a place only while it has events.
 */
#include <linux/capability.h>
#include <linux/sched.h>

#include "driver.h"

/* Changes whenever what opens have learned may no longer hold. */
static unsigned int generation(struct hv24x7 *hv)
{
	return atomic_read(&hv->generation) + hv->seam->moves();
}

static int ask_privilege(struct hv24x7 *hv)
{
	long status;
	int err;

	hv->slow.privileged_at = generation(hv);
	err = hv24x7_get_privilege(hv, &hv->slow.privileged, &status);
	if (err == -EIO)
		return fwpmu_refuse(hv->pmu, err, "H_GET_PERF_COUNTER_INFO failed with status %ld",
				    status);
	if (!err && !hv->slow.privileged)
		return fwpmu_refuse(hv->pmu, -EACCES,
				    "this partition may read only its own virtual CPUs (domains 3 to 6, lpar=0xffff): allow performance information collection on the HMC");
	return err;
}

int hv24x7_check(struct fwpmu_pmu *pmu, struct perf_event *event)
{
	struct hv24x7 *hv = pmu->priv;
	int err = hv24x7_check_attr(pmu, event);

	/*
	 * perf answers EACCES by trying again with exclude_kernel, and would take
	 * the core's EINVAL for that to mean "not supported".  It is also how
	 * users without privilege come, who must not cause a call.
	 */
	if (err || !fwpmu_excludes_any(&event->attr) ||
	    !hv24x7_key_privileged(hv24x7_attr_key(&event->attr)) || !perfmon_capable())
		return err;

	mutex_lock(&hv->slow.lock);
	err = ask_privilege(hv);
	mutex_unlock(&hv->slow.lock);
	return err == -EACCES ? err : 0;
}

static int trial_read(struct hv24x7 *hv, u64 key)
{
	struct hv24x7_channel *channel = hv24x7_slow_begin(hv);
	unsigned int waited_ms = 0, changes = channel->changes;
	int err;

	do
		err = hv24x7_try(channel, key);
	while (err == -EBUSY &&
	       fwpmu_hcall_wait(fwpmu_hcall_errno(hv->slow.caller.status) == -EBUSY ?
				hv->slow.caller.status : FWPMU_H_BUSY, &waited_ms));
	hv24x7_slow_end(hv);

	if (changes && changes != channel->changes)
		atomic_inc(&hv->generation);
	return err;
}

static int refuse_counter(struct hv24x7 *hv, u64 key, int err)
{
	const struct hv24x7_caller *caller = &hv->slow.caller;

	/* A program that looks for places tries thousands, and gets one line. */
	if (err == -ENODATA || err == -EINVAL) {
		if (hv->slow.last_logged == task_tgid_nr(current))
			return -EIO;
		hv->slow.last_logged = task_tgid_nr(current);
	}
	return fwpmu_refuse(hv->pmu, -EIO,
			    "cannot read domain %u offset %#x index %u lpar %#x: status %ld, detail %#x (%pe)",
			    hv24x7_key_domain(key), hv24x7_key_offset(key), hv24x7_key_index(key),
			    hv24x7_key_lpar(key), caller->status, caller->channel.wire.reply.detail,
			    ERR_PTR(err));
}

/* Are the offsets that have names still those of firmware's catalog? */
static bool catalog_is_ours(struct hv24x7 *hv)
{
	if (hv->slow.caller.channel.identity.catalog_version == hv->catalog_version)
		return true;
	pr_warn_once("%s: firmware has another catalog now; reload %s to get its event names\n",
		     hv->pmu->name, KBUILD_MODNAME);
	return false;
}

static int validate(struct hv24x7 *hv, u64 key, unsigned int now)
{
	const struct hv24x7_open_place *place = hv24x7_find_place(hv, key);
	bool needs_privilege = hv24x7_key_privileged(key);
	bool remembered = hv->slow.privileged && hv->slow.privileged_at == now;
	int err;

	/* A no is never remembered: the administrator may be about to change it. */
	err = needs_privilege && !remembered ? ask_privilege(hv) : 0;
	if (err)
		return err;
	if (place && place->tried == now && hv24x7_answers(&place->base) &&
	    hv24x7_is_named(hv, key) && catalog_is_ours(hv))
		return 0;

	err = trial_read(hv, key);
	if (!err)
		return 0;

	/* Privilege that was withdrawn gives the errno that it would have at first. */
	if (needs_privilege && remembered && hv->slow.caller.status && err != -EBUSY)
		return ask_privilege(hv) ?: refuse_counter(hv, key, err);
	return refuse_counter(hv, key, err);
}

int hv24x7_open(struct fwpmu_event *ev)
{
	struct hv24x7_open_event *event = to_open_event(ev);
	struct hv24x7 *hv = ev->pmu->priv;
	unsigned int now;
	int err;

	event->counter.key = hv24x7_attr_key(&ev->event->attr);
	event->counter.memo = &event->memo;

	mutex_lock(&hv->slow.lock);
	now = generation(hv);
	err = validate(hv, event->counter.key, now) ?: hv24x7_join_place(hv, event);
	if (!err)
		place_of(event)->tried = now;
	mutex_unlock(&hv->slow.lock);
	return err;
}

void hv24x7_close(struct fwpmu_event *ev)
{
	struct hv24x7 *hv = ev->pmu->priv;

	mutex_lock(&hv->slow.lock);
	hv24x7_leave_place(hv, to_open_event(ev));
	mutex_unlock(&hv->slow.lock);
}
