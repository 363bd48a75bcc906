/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What fwpmu_core offers a driver.  The core implements struct pmu; the
 * driver checks attributes and fetches raw values, a batch at a time.
 */
#ifndef FWPMU_CORE_H
#define FWPMU_CORE_H

#include <linux/bits.h>
#include <linux/err.h>
#include <linux/list.h>
#include <linux/perf_event.h>
#include <fwpmu/backend.h>
#include <fwpmu/compat.h>
#include <fwpmu/counter.h>
#include <fwpmu/lock.h>

struct fwpmu_batch;
struct fwpmu_pmu;

/**
 * struct fwpmu_event - one open event; first member of the driver's own state
 * @event: perf's event
 * @pmu: its PMU
 * @node: links the event into a &struct fwpmu_request
 */
struct fwpmu_event {
	struct perf_event *event;
	struct fwpmu_pmu *pmu;
	struct list_head node;

	/* private: the driver's answer */
	int err;
	u64 value;
	u64 epoch;

	/* Only the event's CPU touches these, with interrupts off. */
	struct fwpmu_counter counter;
	unsigned long asked;		/* jiffies at the last fetch */
	unsigned long counted;		/* ... and at the last good one */
	u64 tstamp;			/* perf's, when we last saw it */
	unsigned int read_no;		/* of its last read, in its batch */
	u32 resets;			/* intervals that it has lost */
	u8 failures;			/* reads in a row; a checkpoint counts only as the first */
	u8 misses;			/* checkpoints in a row */
	bool wanted;			/* between perf's add and del */
	bool running;			/* between the real start and stop */
	bool fetching;			/* the pending start or stop needs a value */
	bool along;			/* it was fetched at the read of a sibling */
	struct {
		u64 fetched_ns;		/* local_clock() at its last fetch */
		unsigned int rank;	/* events before it in that fetch */
		bool unused;		/* the value waits for a read */
		bool expected;		/* it is read after its predecessor */
	} ahead;

	/* Guarded by the lock of the batch */
	struct fwpmu_batch *batch;	/* where it is linked, if anywhere */
	struct list_head running_node;
	struct list_head pending_node;

	struct list_head open_node;	/* guarded by the PMU's events_lock */
	struct fwpmu_event *stand_in;	/* of an inherited gauge; atomic */
};

/**
 * struct fwpmu_request - the events whose values are needed now
 * @events: list of &fwpmu_event.node, never empty; the driver leaves it as is
 * @count: its length
 * @ahead: it holds one event, and whatever room is left in that event's
 *	firmware call should be filled from fwpmu_next_ahead().  A driver whose
 *	replies hold more than it asked for may keep those instead, and answer
 *	such a request from one that is within the age limit and new to the event
 * @reach: with @ahead, how many events the user gets through before their
 *	values expire.  Up to that many are worth one further call
 * @insist: this is a start or a stop, which no later read makes up for
 * @background: this is a checkpoint, which nobody waits for.  Trouble is worth
 *	few calls: the core asks again later for the events that are left out
 * @attempt: 0 at first; counts up as the same callback asks again
 * @budget: the driver's own, to bound its calls over all attempts; 0 at first
 */
struct fwpmu_request {
	struct list_head events;
	unsigned int count;
	bool ahead;
	bool insist;
	bool background;
	unsigned int reach;
	unsigned int attempt;
	unsigned int budget;
};

#define fwpmu_for_each_event(ev, request) \
	list_for_each_entry(ev, &(request)->events, node)

/**
 * enum fwpmu_flags - how a driver's PMUs behave
 * @FWPMU_GAUGE: values are levels, which replace the count
 * @FWPMU_TASKS: per-task and cgroup events are allowed, and each event stays
 *	on the CPU it was opened on.  Otherwise it goes to the owner CPU
 * @FWPMU_CPU_LOCAL: every CPU has counters of its own, so there is no owner
 *	and no cpumask file.  &fwpmu_driver.check sees events of every type and
 *	judges the exclude bits.  Needs FWPMU_TASKS
 * @FWPMU_NMI_SAFE: &fwpmu_driver.fetch takes no lock and may run in an NMI
 * @FWPMU_OWN_CALLBACKS: the driver fills in the callbacks of &fwpmu_pmu.pmu
 *	itself, and takes only registration and accounting from the core
 */
enum fwpmu_flags {
	FWPMU_GAUGE		= BIT(0),
	FWPMU_TASKS		= BIT(1),
	FWPMU_CPU_LOCAL		= BIT(2),
	FWPMU_NMI_SAFE		= BIT(3),
	FWPMU_OWN_CALLBACKS	= BIT(4),
};

/**
 * struct fwpmu_driver - a driver's table of operations
 * @module: THIS_MODULE
 * @flags: see &enum fwpmu_flags
 * @event_size: size of the driver's state for one event, which begins with a
 *	&struct fwpmu_event and comes zeroed.  Like @check and @fetch it is
 *	required, except with FWPMU_OWN_CALLBACKS
 * @way_out: what to tell a user whose kernel already has a PMU of this name
 * @ahead_ms: optional; points at the age limit of read-ahead, 0 for off
 * @check: judge the attributes, without side effects.  The core then refuses
 *	sampling (EOPNOTSUPP), exclude bits and unwanted task events (EINVAL)
 * @open: optional; set up an event that passed all checks.  May sleep, and
 *	runs beside @fetch and other opens.  event->cpu is still the user's
 * @close: optional; undo a successful @open.  May sleep
 * @domain: optional; number of the chip, or other set of CPUs, that shares one
 *	owner with this CPU, or a negative number if the CPU has no counters.
 *	May sleep.  Without it the whole machine has one owner
 * @fetch: answer each event of the request with fwpmu_event_value() or
 *	fwpmu_event_error(); one left out has failed with EIO.  Runs with
 *	interrupts off, perhaps under scheduler locks (so no printk), and perhaps
 *	on several CPUs at once.  It never waits or repeats a call that failed:
 *	the core asks again within a bound, after a pause for EBUSY.  If it takes
 *	a lock, see <fwpmu/lock.h>
 * @start: optional; the event really starts on this CPU.  Context as @fetch
 * @stop: optional; the event really stops, and gets no further @fetch
 * @commit: optional; follows the last @start, and the last @stop, of a batch
 * @place: optional; name what the event counts for, such as "chip 1", for the
 *	list of places that give no answer.  May sleep.  The default is its CPU
 * @checkpoint: for FWPMU_OWN_CALLBACKS, see fwpmu_checkpoint_arm().  Runs on
 *	the CPU that asked for it, with interrupts off
 */
struct fwpmu_driver {
	struct module *module;
	unsigned int flags;
	size_t event_size;
	const char *way_out;
	const unsigned int *ahead_ms;

	int (*check)(struct fwpmu_pmu *pmu, struct perf_event *event);
	int (*open)(struct fwpmu_event *ev);
	void (*close)(struct fwpmu_event *ev);
	int (*domain)(struct fwpmu_pmu *pmu, unsigned int cpu);
	void (*fetch)(struct fwpmu_pmu *pmu, struct fwpmu_request *request);
	void (*start)(struct fwpmu_event *ev);
	void (*stop)(struct fwpmu_event *ev);
	void (*commit)(struct fwpmu_pmu *pmu);
	void (*place)(struct fwpmu_event *ev, char *text, size_t size);
	void (*checkpoint)(struct fwpmu_pmu *pmu);
};

/**
 * struct fwpmu_pmu - one PMU, made by fwpmu_pmu_create()
 * @pmu: perf's PMU
 * @name: its name, prefix included
 * @driver: its operations
 * @backend: where its numbers come from
 * @priv: the driver's own
 */
struct fwpmu_pmu {
	struct pmu pmu;
	const char *name;
	const struct fwpmu_driver *driver;
	const struct fwpmu_backend *backend;
	void *priv;
};

static inline struct fwpmu_pmu *to_fwpmu_pmu(struct pmu *pmu)
{
	return container_of(pmu, struct fwpmu_pmu, pmu);
}

static inline bool fwpmu_excludes_any(const struct perf_event_attr *attr)
{
	return attr->exclude_user || attr->exclude_kernel || attr->exclude_hv ||
	       attr->exclude_idle || attr->exclude_host || attr->exclude_guest;
}

/* Defines the module parameter that lets a driver run beside the in-tree one. */
#define FWPMU_PREFIX_PARAM(name)						\
	static char *name = "";							\
	module_param(name, charp, 0444);					\
	MODULE_PARM_DESC(name, "Put this before PMU names, to run beside the in-tree driver")

/* Registration, in this order */
struct fwpmu_pmu *fwpmu_pmu_create(const struct fwpmu_driver *driver,
				   const struct fwpmu_backend *backend,
				   const char *prefix, const char *name);
__printf(4, 5)
int fwpmu_pmu_add_file(struct fwpmu_pmu *pmu, const char *dir,
		       const char *name, const char *fmt, ...);
int fwpmu_pmu_add_property(struct fwpmu_pmu *pmu, const char *event,
			   const char *property, const char *text);
int fwpmu_pmu_add_group(struct fwpmu_pmu *pmu,
			const struct attribute_group *group);
int fwpmu_pmu_files_error(struct fwpmu_pmu *pmu, int err);
int fwpmu_pmu_register(struct fwpmu_pmu *pmu);
void fwpmu_pmu_destroy(struct fwpmu_pmu *pmu);

/* No driver gets at perf's structures before this, so here it shows what it was built for. */
static inline struct fwpmu_pmu *fwpmu_pmu_create_checked(const struct fwpmu_driver *driver,
							 const struct fwpmu_backend *backend,
							 const char *prefix, const char *name)
{
	int err = fwpmu_check_release(driver->module);

	return err ? ERR_PTR(err) : fwpmu_pmu_create(driver, backend, prefix, name);
}

#define fwpmu_pmu_create fwpmu_pmu_create_checked

/* For a driver with FWPMU_OWN_CALLBACKS */
int fwpmu_event_admit(struct perf_event *event);
void fwpmu_checkpoint_arm(struct fwpmu_pmu *pmu);
void fwpmu_checkpoint_continue(struct fwpmu_pmu *pmu);

/* For a driver that has background work of its own */
unsigned long fwpmu_background_rest(u64 spent_ns);
void fwpmu_account_behind(struct fwpmu_pmu *pmu, unsigned int late_ms);

/**
 * fwpmu_event_value() - answer an event of a request
 * @ev: the event
 * @value: the raw counter or the level
 * @epoch: any number that changes when the source restarts, or always 0
 */
static inline void fwpmu_event_value(struct fwpmu_event *ev, u64 value,
				     u64 epoch)
{
	ev->value = value;
	ev->epoch = epoch;
	ev->err = 0;
}

/**
 * fwpmu_event_error() - say that an event of a request has no value
 * @ev: the event
 * @err: -EBUSY if firmware asks for a pause; -ENODATA if the source is known
 *	to be gone, which is not retried and counts as a failure without a line
 *	in the log; else another negative errno
 */
static inline void fwpmu_event_error(struct fwpmu_event *ev, int err)
{
	ev->err = err;
}

/* Read-ahead, from within &fwpmu_driver.fetch */
struct fwpmu_event *fwpmu_next_ahead(struct fwpmu_event *ev);
void fwpmu_ahead_restart(struct fwpmu_event *ev);
void fwpmu_event_ahead(struct fwpmu_event *ev, u64 value, u64 epoch);

/* Accounting, from any context */
void fwpmu_account_call(struct fwpmu_pmu *pmu, const char *call, long status,
			unsigned int counters);
__printf(3, 4)
void fwpmu_account_failure(struct fwpmu_pmu *pmu, int err, const char *fmt, ...);
void fwpmu_account_reset(struct fwpmu_pmu *pmu);
void fwpmu_account_lost(struct fwpmu_pmu *pmu, unsigned int lost_ms);
void fwpmu_account_gap(struct fwpmu_pmu *pmu);
void fwpmu_account_read(struct fwpmu_pmu *pmu);

__printf(3, 4)
int fwpmu_refuse(struct fwpmu_pmu *pmu, int err, const char *fmt, ...);

#endif /* FWPMU_CORE_H */
