/* SPDX-License-Identifier: GPL-2.0 */
#ifndef FWPMU_CORE_INTERNAL_H
#define FWPMU_CORE_INTERNAL_H

#include <linux/cpumask.h>
#include <linux/irq_work.h>
#include <linux/mutex.h>
#include <linux/percpu.h>
#include <linux/ratelimit.h>
#include <linux/spinlock.h>
#include <linux/timer.h>
#include <linux/workqueue.h>
#include <fwpmu/core.h>

#define FWPMU_MAX_GROUPS	10
#define FWPMU_MESSAGE_SIZE	160

/* The events of one PMU on one CPU.  What the lock does not guard is that CPU's alone. */
struct fwpmu_batch {
	/* Guards the lists, and @round.next.  Only fwpmu_batch_unlink() takes it from afar. */
	raw_spinlock_t lock;
	struct list_head running;	/* groups, then the rest in the order they started */
	struct list_head pending;	/* to start or stop at pmu_enable */

	struct fwpmu_pmu *pmu;
	bool reading;			/* within a READ transaction */
	bool held;			/* another add or del is sure to follow */
	struct fwpmu_request group;	/* to read at commit_txn */
	unsigned int reads;		/* so far */
	unsigned long stamped;		/* jiffies when last_read was last set */
	struct task_struct *mover;	/* hotplug thread that migrates its events */

	struct {			/* the read-ahead under way */
		u64 began_ns;
		u64 limit_ns;
		u64 overtaken_ns;	/* the fetch that expired under the reader, or 0 */
		unsigned int taken;	/* events that it has answered */
		unsigned int guesses;	/* unexpected ones that it may still take */
		unsigned int reach;	/* see struct fwpmu_request */
	} ahead;

	struct timer_list checkpoint;	/* only its own CPU arms it */
	unsigned long rest_until;	/* from fwpmu_background_rest() */
	struct {			/* the checkpoint's way through @running */
		struct list_head *next;	/* NULL between two rounds */
		unsigned long due;	/* jiffies when the next round is */
		bool needed;		/* some event was due */
	} round;
};

/* Kept for each CPU, so that chips share no cache line. */
struct fwpmu_stats {
	u64 calls;
	u64 failures;
	u64 resets;
	u64 gaps;
	u64 busy_wait_us;
	u64 last_read;
};

struct fwpmu_log {
	struct irq_work work;
	unsigned long full;		/* bit 0 locks @message until @work has run */
	char message[FWPMU_MESSAGE_SIZE];
	raw_spinlock_t lock;		/* guards @last */
	char last[FWPMU_MESSAGE_SIZE];
	struct ratelimit_state failures;
	struct ratelimit_state refusals;

	struct {			/* resets that have no line yet */
		atomic_t events;
		atomic_t longest_ms;
		struct irq_work kick;
		struct delayed_work work;
		u64 quiet_until;	/* in jiffies */
	} resets;
};

/* A PMU, with what only the core may see. */
struct fwpmu_instance {
	struct fwpmu_pmu pub;
	struct fwpmu_batch __percpu *batches;
	struct fwpmu_stats __percpu *stats;
	struct fwpmu_log log;
	bool registered;
	unsigned long stays_busy;	/* jiffies until which firmware is not waited for, or 0 */
	unsigned int behind_ms;		/* the driver's own background work */

	struct mutex events_lock;	/* guards the next two */
	struct list_head events;	/* open ones */
	unsigned int nr_events;

	struct list_head checkpoint_node;
	struct list_head owner_node;
	cpumask_var_t owners;

	struct list_head dirs;
	unsigned int nr_groups;
	const struct attribute_group *groups[FWPMU_MAX_GROUPS + 1];
};

static inline struct fwpmu_instance *to_instance(struct fwpmu_pmu *pmu)
{
	return container_of(pmu, struct fwpmu_instance, pub);
}

static inline struct fwpmu_instance *dev_to_instance(struct device *dev)
{
	return to_instance(to_fwpmu_pmu(dev_get_drvdata(dev)));
}

static inline bool fwpmu_is(const struct fwpmu_pmu *pmu, enum fwpmu_flags flag)
{
	return pmu->driver->flags & flag;
}

#define fwpmu_stat_add(pmu, field, n) \
	this_cpu_add(to_instance(pmu)->stats->field, n)

static inline struct fwpmu_batch *fwpmu_this_batch(struct pmu *pmu)
{
	return this_cpu_ptr(to_instance(to_fwpmu_pmu(pmu))->batches);
}

/* These two go around work on a batch's lists, with interrupts off. */
static inline void fwpmu_batch_lock(struct fwpmu_batch *batch)
	__acquires(&batch->lock)
{
	fwpmu_enter();
	raw_spin_lock(&batch->lock);
}

static inline void fwpmu_batch_unlock(struct fwpmu_batch *batch)
	__releases(&batch->lock)
{
	raw_spin_unlock(&batch->lock);
	fwpmu_exit();
}

/* Such an event is read with its group, which gets fresh values. */
static inline bool fwpmu_read_as_group(const struct fwpmu_event *ev)
{
	return ev->event->group_leader->attr.read_format & PERF_FORMAT_GROUP;
}

static inline void fwpmu_request_init(struct fwpmu_request *request)
{
	*request = (struct fwpmu_request) {};
	INIT_LIST_HEAD(&request->events);
}

/* An event that the driver leaves out has failed, and a value read ahead is now too old. */
static inline void fwpmu_request_add(struct fwpmu_request *request,
				     struct fwpmu_event *ev)
{
	ev->err = -EIO;
	ev->along = false;
	ev->ahead.unused = false;
	list_add_tail(&ev->node, &request->events);
	request->count++;
}

/* account.c */
extern const struct attribute_group fwpmu_account_group;

/* ahead.c */
void fwpmu_ahead_init(struct fwpmu_batch *batch);
void fwpmu_ahead_begin(struct fwpmu_event *ev, struct fwpmu_request *request, u64 limit_ns);

/* batch.c */
void fwpmu_batch_setup(struct fwpmu_instance *inst);
void fwpmu_batch_unlink(struct fwpmu_event *ev);

/* busy.c */
bool fwpmu_may_pause(struct fwpmu_pmu *pmu);
void fwpmu_pause(struct fwpmu_pmu *pmu, u64 *since_ns);
void fwpmu_give_up_waiting(struct fwpmu_pmu *pmu);
void fwpmu_pauses_init(void);
void fwpmu_pauses_exit(void);

/* checkpoint.c */
void fwpmu_checkpoints_add(struct fwpmu_instance *inst);
void fwpmu_checkpoints_remove(struct fwpmu_instance *inst);
void fwpmu_checkpoints_restart(unsigned int cpu);
void fwpmu_checkpoint_ensure(struct fwpmu_batch *batch, bool soon);
unsigned int fwpmu_checkpoint_late_ms(const struct fwpmu_event *ev);

/* event.c */
int fwpmu_event_init(struct perf_event *event);
struct perf_event *fwpmu_software_event(struct task_struct *task, u64 config);

/* files.c */
int fwpmu_files_finish(struct fwpmu_instance *inst);
void fwpmu_files_free(struct fwpmu_instance *inst);

/* gauge.c */
int fwpmu_gauge_init(struct fwpmu_event *ev);
void fwpmu_gauge_apply(struct fwpmu_event *ev);

/* load_error.c */
int fwpmu_load_errors_init(void);
void fwpmu_load_errors_exit(void);
void fwpmu_load_error_clear(struct module *module);

/* log.c */
void fwpmu_log_init(struct fwpmu_log *log);
void fwpmu_log_exit(struct fwpmu_log *log);

/* owner.c */
extern const struct attribute_group fwpmu_owner_group;
int fwpmu_owners_init(void);
void fwpmu_owners_exit(void);
void fwpmu_owners_add(struct fwpmu_instance *inst);
void fwpmu_owners_remove(struct fwpmu_instance *inst);
int fwpmu_owner_of(struct fwpmu_instance *inst, unsigned int cpu);

/* pmu.c */
int fwpmu_find_bus(void);

/* read.c */
bool fwpmu_fetch(struct fwpmu_batch *batch, struct fwpmu_request *request);
void fwpmu_read_setup(struct pmu *pmu);

/* siblings.c */
bool fwpmu_read_with_siblings(struct fwpmu_batch *batch, struct fwpmu_event *ev);

#endif /* FWPMU_CORE_INTERNAL_H */
