// SPDX-License-Identifier: GPL-2.0
/*
 * The cpum_cf_diag PMU: whenever its event stops, it emits a sample whose raw
 * data holds what every counter of every set has counted since it started.
 *
 * perf_event_overflow() is not for modules, so samples go straight to the
 * event's overflow handler, and the limit on their rate is ours.
 */
#include <linux/jiffies.h>
#include <linux/moduleparam.h>
#include <linux/slab.h>

#include "read.h"

#define CF_DIAG_CONFIG	0xbc000
/* One event's sets are many instructions, and hundreds of counters. */
#define CF_DIAG_TURN	4

static unsigned int diag_rate = 100000;
module_param(diag_rate, uint, 0644);
MODULE_PARM_DESC(diag_rate, "Most samples a second from one cpum_cf_diag event (default 100000)");

/**
 * struct cf_diag - one event; touched only on the CPU that it is added to
 * @node: in that CPU's cf_diags, if it samples
 * @sets: those authorized when it was opened
 * @read_at: jiffies at the last reading
 * @auth_changes: &cf_cpu.auth_changes then
 * @tick: the jiffy of the last sample
 * @samples: how many that jiffy has seen
 * @held_back: @span holds a stretch that the rate limit kept from its sample
 * @span: the counts
 */
struct cf_diag {
	struct list_head node;
	u16 sets;
	unsigned long read_at;
	unsigned int auth_changes;
	unsigned long tick;
	unsigned int samples;
	bool held_back;
	struct cf_span span;
};

static struct fwpmu_pmu *cf_diag_pmu;

/* For the checkpoint; touched only by their CPU, with interrupts off */
struct cf_diags {
	struct list_head waiting;	/* for their turn in the round under way */
	struct list_head others;
};

static DEFINE_PER_CPU(struct cf_diags, cf_diags);

static int cf_diag_check(const struct perf_event_attr *attr)
{
	if (attr->config != CF_DIAG_CONFIG)
		return fwpmu_refuse(cf_diag_pmu, -ENOENT, "the only event is %#x", CF_DIAG_CONFIG);
	if (attr->exclude_kernel || attr->exclude_user || attr->exclude_hv)
		return fwpmu_refuse(cf_diag_pmu, -EOPNOTSUPP,
				    "counter sets cannot leave out a privilege level");
	if (!(attr->sample_type & (PERF_SAMPLE_RAW | PERF_SAMPLE_CPU)))
		return fwpmu_refuse(cf_diag_pmu, -EOPNOTSUPP,
				    "the counters come as raw samples: use perf record -R");
	if (fwpmu_wants_sigtrap(attr))
		return fwpmu_refuse(cf_diag_pmu, -EOPNOTSUPP, "samples cannot raise SIGTRAP");
	return 0;
}

static void cf_diag_destroy(struct perf_event *event)
{
	kfree(event->pmu_private);
}

static int cf_diag_event_init(struct perf_event *event)
{
	struct cf_diag *diag;
	u16 sets;
	int err;

	if (event->attr.type != cf_diag_pmu->pmu.type)
		return -ENOENT;
	err = cf_diag_check(&event->attr);
	if (err)
		return err;

	/* Refusing to inherit an event that lost its sets would fail the fork. */
	if (event->parent)
		sets = ((struct cf_diag *)event->parent->pmu_private)->sets;
	else
		sets = cf_authorized(NULL) & HWCTR_ALL;
	if (!sets)
		return fwpmu_refuse(cf_diag_pmu, -EINVAL,
				    "no counter set is authorized in the LPAR's profile");

	err = fwpmu_event_admit(event);
	if (err)
		return err;
	diag = kzalloc(sizeof(*diag), GFP_KERNEL_ACCOUNT);
	if (!diag)
		return -ENOMEM;
	diag->sets = sets;
	event->pmu_private = diag;
	event->destroy = cf_diag_destroy;
	return 0;
}

/*
 * A set that cannot be read keeps its baseline for the next reading, unless
 * the event is just coming or going: then there is @no_second_chance.
 */
static void cf_diag_read_sets(struct cf_diag *diag, bool no_second_chance, unsigned int *budget)
{
	u64 *values = this_cpu_ptr(cf_facility.scratch)->set;
	struct cf_span *span = &diag->span;
	bool gap = false, reset = false;
	unsigned long now = jiffies;
	enum cf_set set;

	cf_for_each_set(set, diag->sets) {
		int err = cf_read_set(cf_diag_pmu, set, values, budget);

		if (!err) {
			reset |= cf_span_update(span, &cf_facility.machine, set, values,
						cf_set_epoch(set));
		} else if (err == -EACCES || (err == -EIO && no_second_chance)) {
			cf_span_lose(span, set);
			gap |= err == -EIO;
		}
	}
	if (gap)
		fwpmu_account_gap(cf_diag_pmu);
	if (reset)
		fwpmu_account_lost(cf_diag_pmu, jiffies_to_msecs(now - diag->read_at));
	diag->read_at = now;

	if (diag->auth_changes != cf_this_cpu()->auth_changes)
		span->flags |= CF_SAMPLE_AUTH_CHANGED;
	diag->auth_changes = cf_this_cpu()->auth_changes;
}

/* With a fixed period, a CPU's event would otherwise be read only at its end. */
static void cf_diag_checkpoint(struct fwpmu_pmu *pmu)
{
	struct cf_diags *diags = this_cpu_ptr(&cf_diags);
	unsigned int budget = CF_BUDGET, left = CF_DIAG_TURN;

	if (list_empty(&diags->waiting))
		list_splice_init(&diags->others, &diags->waiting);

	while (left-- && !list_empty(&diags->waiting)) {
		struct cf_diag *diag = list_first_entry(&diags->waiting, struct cf_diag, node);

		list_move_tail(&diag->node, &diags->others);
		cf_diag_read_sets(diag, false, &budget);
	}

	if (!list_empty(&diags->waiting))
		fwpmu_checkpoint_continue(pmu);
	else if (!list_empty(&diags->others))
		fwpmu_checkpoint_arm(pmu);
}

static bool cf_diag_may_sample(struct cf_diag *diag)
{
	unsigned long now = jiffies;

	if (diag->tick != now) {
		diag->tick = now;
		diag->samples = 0;
	}
	/* The first of a tick always may. */
	return (u64)diag->samples++ * HZ < max(READ_ONCE(diag_rate), 1U);
}

static void cf_diag_sample(struct perf_event *event, struct cf_diag *diag)
{
	struct perf_raw_record raw = {};
	struct perf_sample_data data;
	struct pt_regs regs = {};

	raw.frag.data = this_cpu_ptr(cf_facility.scratch)->sample;
	raw.frag.size = cf_span_take(&diag->span, &cf_facility.machine, cf_facility.cpu->tod(),
				     cf_facility.cpu->tod_base(), raw.frag.data);
	perf_sample_data_init(&data, 0, event->hw.last_period);
	fwpmu_sample_save_raw(&data, event, &raw);
	READ_ONCE(event->overflow_handler)(event, &data, &regs);
}

static void cf_diag_update(struct perf_event *event, bool last, unsigned int *budget)
{
	struct cf_diag *diag = event->pmu_private;

	local64_inc(&event->count);
	if (!is_sampling_event(event))
		return;

	cf_diag_read_sets(diag, last, budget);
	diag->held_back = !cf_diag_may_sample(diag);
	if (diag->held_back)
		fwpmu_account_failure(cf_diag_pmu, -EAGAIN,
				      "over diag_rate: counts wait for the next sample");
	else
		cf_diag_sample(event, diag);
}

static int cf_diag_add(struct perf_event *event, int flags)
{
	struct cf_diag *diag = event->pmu_private;
	unsigned int budget = CF_BUDGET;

	cf_sets_get(diag->sets);
	cf_sets_commit(&budget);
	if (!diag->held_back)
		diag->span.tod_start = cf_facility.cpu->tod();
	diag->auth_changes = cf_this_cpu()->auth_changes;
	diag->span.has_baseline = 0;
	if (is_sampling_event(event)) {
		cf_diag_read_sets(diag, true, &budget);
		list_add_tail(&diag->node, this_cpu_ptr(&cf_diags.others));
		fwpmu_checkpoint_arm(cf_diag_pmu);
	}
	perf_event_update_userpage(event);
	return 0;
}

static void cf_diag_del(struct perf_event *event, int flags)
{
	struct cf_diag *diag = event->pmu_private;
	unsigned int budget = CF_BUDGET - 1;

	if (is_sampling_event(event))
		list_del(&diag->node);
	cf_diag_update(event, true, &budget);
	cf_sets_put(diag->sets);
	/* Whatever the reading has used up, the sets get their LCCTL. */
	budget++;
	cf_sets_commit(&budget);
	perf_event_update_userpage(event);
}

/*
 * In frequency mode perf stops and restarts the event on each tick.  The
 * reading at the stop is the next baseline, so nothing falls in between and
 * the start has nothing to do.
 */
static void cf_diag_stop(struct perf_event *event, int flags)
{
	unsigned int budget = CF_BUDGET;

	if (flags & PERF_EF_UPDATE)
		cf_diag_update(event, false, &budget);
}

static void cf_diag_start(struct perf_event *event, int flags)
{
}

/* The count is the number of stops, and so always up to date. */
static void cf_diag_read(struct perf_event *event)
{
}

static const struct fwpmu_driver cf_diag_driver = {
	.module		= THIS_MODULE,
	.flags		= FWPMU_TASKS | FWPMU_CPU_LOCAL | FWPMU_OWN_CALLBACKS,
	.way_out	= CF_WAY_OUT,
	.checkpoint	= cf_diag_checkpoint,
};

static int cf_diag_register(struct fwpmu_pmu *pmu)
{
	int err;

	pmu->pmu.event_init = cf_diag_event_init;
	pmu->pmu.add = cf_diag_add;
	pmu->pmu.del = cf_diag_del;
	pmu->pmu.start = cf_diag_start;
	pmu->pmu.stop = cf_diag_stop;
	pmu->pmu.read = cf_diag_read;

	err = fwpmu_pmu_add_file(pmu, "format", "event", "config:0-63") ?:
	      fwpmu_pmu_add_file(pmu, "events", "CF_DIAG", "event=%#x", CF_DIAG_CONFIG);
	return fwpmu_pmu_files_error(pmu, err) ?: fwpmu_pmu_register(pmu);
}

int cf_diag_init(void)
{
	int cpu, err;

	if (!cf_facility.has_stcctm)
		return 0;

	for_each_possible_cpu(cpu) {
		INIT_LIST_HEAD(per_cpu_ptr(&cf_diags.waiting, cpu));
		INIT_LIST_HEAD(per_cpu_ptr(&cf_diags.others, cpu));
	}

	cf_diag_pmu = fwpmu_pmu_create(&cf_diag_driver, &cf_facility.backend->backend, "",
				       "cpum_cf_diag");
	if (IS_ERR(cf_diag_pmu))
		return PTR_ERR(cf_diag_pmu);
	err = cf_diag_register(cf_diag_pmu);
	if (err)
		fwpmu_pmu_destroy(cf_diag_pmu);
	return err;
}

void cf_diag_exit(void)
{
	if (cf_facility.has_stcctm)
		fwpmu_pmu_destroy(cf_diag_pmu);
}
