// SPDX-License-Identifier: GPL-2.0
/* Opening and closing an event. */
#include <linux/slab.h>

#include "internal.h"

/* A disabled event of one of perf's own PMUs, for its side effects. */
struct perf_event *fwpmu_software_event(struct task_struct *task, u64 config)
{
	struct perf_event_attr attr = {
		.type = PERF_TYPE_SOFTWARE,
		.size = sizeof(attr),
		.config = config,
		.disabled = 1,
	};

	return perf_event_create_kernel_counter(&attr, -1, task, NULL, NULL);
}

/**
 * fwpmu_event_admit() - make sure that an event cannot outlive its driver
 * @event: an event that the driver has recognised as its own
 *
 * A module reference does not cover two cases.  It does not stop a load from
 * failing, so events have to wait until the load is over.  And where software
 * PMUs share a task's context, the context points at the PMU whose event made
 * it, and outlives that event; so a built-in PMU has to make it first.
 *
 * Context: event_init.
 * Return: 0 or a negative errno.
 */
int fwpmu_event_admit(struct perf_event *event)
{
	struct task_struct *task = event->hw.target;
	struct perf_event *first;

	if (READ_ONCE(event->pmu->module->state) != MODULE_STATE_LIVE)
		return -ENODEV;

	/* An inherited event's context copies the pointer of its parent's. */
	if (!task || event->parent || !fwpmu_task_lacks_sw_context(task))
		return 0;

	first = fwpmu_software_event(task, PERF_COUNT_SW_TASK_CLOCK);
	if (IS_ERR(first))
		return PTR_ERR(first);
	perf_event_release_kernel(first);
	return 0;
}
EXPORT_SYMBOL_GPL(fwpmu_event_admit);

/*
 * perf makes most of these checks too, but only after event_init.  By then a
 * user without privilege would have caused firmware calls.
 */
static int check_event(struct fwpmu_pmu *pmu, struct perf_event *event)
{
	bool cpu_local = fwpmu_is(pmu, FWPMU_CPU_LOCAL);
	int err;

	if (!cpu_local && event->attr.type != pmu->pmu.type)
		return -ENOENT;

	err = pmu->driver->check(pmu, event);
	if (err)
		return err;

	if (is_sampling_event(event) || has_branch_stack(event))
		return fwpmu_refuse(pmu, -EOPNOTSUPP, "these counters cannot sample");

	/* Not worth a line: perf tries exclude_guest on every event. */
	if (!cpu_local && fwpmu_excludes_any(&event->attr))
		return -EINVAL;

	if (!fwpmu_is(pmu, FWPMU_TASKS) && (event->hw.target || event->cpu < 0))
		return fwpmu_refuse(pmu, -EINVAL, "these counters cannot follow a task");

	return fwpmu_event_admit(event);
}

static void fwpmu_event_destroy(struct perf_event *event)
{
	struct fwpmu_event *ev = event->pmu_private;
	struct fwpmu_instance *inst = to_instance(ev->pmu);

	mutex_lock(&inst->events_lock);
	list_del(&ev->open_node);
	inst->nr_events--;
	mutex_unlock(&inst->events_lock);

	fwpmu_batch_unlink(ev);
	if (ev->pmu->driver->close)
		ev->pmu->driver->close(ev);
	kfree(ev);
}

/* Tools open an event on any CPU, but only the owner's events migrate. */
static int redirect(struct fwpmu_pmu *pmu, struct perf_event *event)
{
	int owner;

	if (fwpmu_is(pmu, FWPMU_TASKS))
		return 0;

	owner = fwpmu_owner_of(to_instance(pmu), event->cpu);
	if (owner < 0)
		return fwpmu_refuse(pmu, -ENODEV, "no online CPU reads the counters of CPU %d",
				    event->cpu);
	event->cpu = owner;
	return 0;
}

int fwpmu_event_init(struct perf_event *event)
{
	struct fwpmu_pmu *pmu = to_fwpmu_pmu(event->pmu);
	struct fwpmu_instance *inst = to_instance(pmu);
	struct fwpmu_event *ev;
	int err;

	err = check_event(pmu, event);
	if (err)
		return err;

	ev = kzalloc(pmu->driver->event_size, GFP_KERNEL);
	if (!ev)
		return -ENOMEM;

	ev->event = event;
	ev->pmu = pmu;
	INIT_LIST_HEAD(&ev->running_node);
	INIT_LIST_HEAD(&ev->pending_node);

	if (fwpmu_is(pmu, FWPMU_GAUGE))
		err = fwpmu_gauge_init(ev);
	if (!err && pmu->driver->open)
		err = pmu->driver->open(ev);
	if (err) {
		kfree(ev);
		return err;
	}

	event->pmu_private = ev;
	mutex_lock(&inst->events_lock);
	list_add_tail(&ev->open_node, &inst->events);
	inst->nr_events++;
	mutex_unlock(&inst->events_lock);

	/* Last, so that the owner has little time to go offline. */
	err = redirect(pmu, event);
	if (err) {
		fwpmu_event_destroy(event);
		return err;
	}

	/* Only now: kernels disagree on whether a failed event is destroyed. */
	event->destroy = fwpmu_event_destroy;
	return 0;
}
