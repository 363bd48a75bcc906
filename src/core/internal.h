/* SPDX-License-Identifier: GPL-2.0 */
#ifndef FWPMU_CORE_INTERNAL_H
#define FWPMU_CORE_INTERNAL_H

#include <linux/cpumask.h>
#include <linux/irq_work.h>
#include <linux/percpu.h>
#include <linux/ratelimit.h>
#include <linux/spinlock.h>
#include <fwpmu/core.h>

#define FWPMU_MAX_GROUPS	10
#define FWPMU_MESSAGE_SIZE	160

/* The events of one PMU on one CPU. */
struct fwpmu_batch {
	/*
	 * Guards the lists and the private part of the events on them.  Other
	 * CPUs take it only to unlink an event.
	 */
	raw_spinlock_t lock;
	struct list_head running;	/* in the order they started */
	struct list_head pending;	/* to start or stop at pmu_enable */
	struct list_head txn;		/* to read at commit_txn */
	u64 fetch_ns;			/* when the read-ahead under way began */
	struct task_struct *mover;	/* hotplug thread that migrates its events */
	bool busy;			/* this CPU is within our code */
	bool reading;			/* ... within a READ transaction */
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
};

/* A PMU, with what only the core may see. */
struct fwpmu_instance {
	struct fwpmu_pmu pub;
	struct fwpmu_batch __percpu *batches;
	struct fwpmu_stats __percpu *stats;
	struct fwpmu_log log;
	atomic_t events;		/* open ones */
	bool registered;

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

static inline void fwpmu_request_init(struct fwpmu_request *request)
{
	*request = (struct fwpmu_request) {};
	INIT_LIST_HEAD(&request->events);
}

static inline void fwpmu_request_add(struct fwpmu_request *request,
				     struct fwpmu_event *ev)
{
	list_add_tail(&ev->node, &request->events);
	request->count++;
}

/* account.c */
extern const struct attribute_group fwpmu_account_group;
void fwpmu_log_init(struct fwpmu_log *log);

/* ahead.c */
bool fwpmu_ahead_hit(struct fwpmu_event *ev, struct fwpmu_request *request);

/* batch.c */
void fwpmu_batch_setup(struct fwpmu_instance *inst);
void fwpmu_batch_unlink(struct fwpmu_event *ev);

/* event.c */
int fwpmu_event_init(struct perf_event *event);
struct perf_event *fwpmu_software_event(struct task_struct *task, u64 config);

/* fetch.c */
void fwpmu_fetch(struct fwpmu_pmu *pmu, struct fwpmu_request *request, bool insist);
void fwpmu_event_apply(struct fwpmu_event *ev);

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

/* owner.c */
extern const struct attribute_group fwpmu_owner_group;
int fwpmu_owners_init(void);
void fwpmu_owners_exit(void);
void fwpmu_owners_add(struct fwpmu_instance *inst);
void fwpmu_owners_remove(struct fwpmu_instance *inst);
int fwpmu_owner_of(struct fwpmu_instance *inst, unsigned int cpu);

/* pmu.c */
int fwpmu_find_bus(void);

#endif /* FWPMU_CORE_INTERNAL_H */
