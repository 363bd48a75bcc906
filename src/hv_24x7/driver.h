/* SPDX-License-Identifier: GPL-2.0 */
/* What the kernel-only parts of the hv_24x7 driver share. */
#ifndef HV24X7_DRIVER_H
#define HV24X7_DRIVER_H

#include <linux/hashtable.h>
#include <linux/irq_work.h>
#include <linux/jiffies.h>
#include <linux/mutex.h>
#include <linux/spinlock.h>
#include <linux/workqueue.h>
#include <fwpmu/core.h>
#include <fwpmu/hcall.h>
#include <fwpmu/seam_hv_24x7.h>

#include "reader.h"
#include "rect/rect.h"

/* Places that one call can probe, on any interface */
#define HV24X7_PROBES		72
/* The time between two probes of a place doubles from the first to the last. */
#define HV24X7_FIRST_PATIENCE	(HZ / 4)
#define HV24X7_LAST_PATIENCE	(4UL * HZ)
/* A catalog's offset is the sum of two 16-bit numbers. */
#define HV24X7_NAMED_OFFSETS	(2 * (U16_MAX + 1) / HV24X7_COUNTER_SIZE)

enum hv24x7_level {
	HV24X7_SOCKETS,
	HV24X7_CHIPS_PER_SOCKET,
	HV24X7_CORES_PER_CHIP,
	HV24X7_LEVELS,
};

/* A place that has open events.  All but the first two is guarded by the slow lock. */
struct hv24x7_open_place {
	struct hv24x7_place base;
	atomic_t running;		/* events */
	u64 id;				/* from hv24x7_key_place() */
	struct list_head events;
	unsigned int nr_events;
	struct list_head node;		/* in the list of all places */
	struct hlist_node hash_node;	/* and in their table */
	unsigned int tried;		/* the generation at its last good trial */
	unsigned long probed;		/* jiffies at its last probe */
	unsigned long patience;		/* jiffies from there to the next */
	unsigned int unchecked;		/* events whose offsets are yet to be probed */
};

/* An open event.  Its counter and memo are guarded by the fetch lock. */
struct hv24x7_open_event {
	struct fwpmu_event base;
	struct hv24x7_counter counter;
	struct hv24x7_memo memo;
	struct list_head node;
};

/* A channel, and what its calls need in the kernel */
struct hv24x7_caller {
	struct hv24x7_channel channel;
	struct hv24x7 *hv;
	long status;	/* of its latest call */
};

/* A round of probes; guarded by the slow lock */
struct hv24x7_probes {
	struct hv24x7_counter counters[HV24X7_PROBES];	/* a probe must not touch an event's own */
	struct hv24x7_counter *list[HV24X7_PROBES];	/* points at them */
	struct hv24x7_open_event *events[HV24X7_PROBES];	/* NULL if closed meanwhile */
	bool is_offset[HV24X7_PROBES];	/* the place answers, and the question is the offset */
	unsigned int count;		/* how many the latest shared call had */
	unsigned int settled;		/* how many of them are dealt with */
	unsigned int left;		/* places that the round has yet to visit */
	bool again;			/* some place needs a later round */
	unsigned long began;		/* jiffies when the round began */
	unsigned long took;		/* jiffies that the last one took */
};

/* The PMU.  Its fetch part runs with interrupts off, the slow one in opens and the worker. */
struct hv24x7 {
	struct fwpmu_pmu *pmu;
	const struct fwpmu_hv_24x7_seam *seam;
	u64 catalog_version;		/* of the catalog that the event names came from */
	/* The offsets in that catalog, for the chip domain and for the others */
	unsigned long named[2][BITS_TO_LONGS(HV24X7_NAMED_OFFSETS)];
	u16 topology[HV24X7_LEVELS];	/* as firmware last gave it */
	atomic_t generation;		/* of what opens remember; a failure or a change ends it */

	struct {
		raw_spinlock_t lock;		/* guards the rest; hardly contended */
		struct hv24x7_caller caller;
		struct hv24x7_reader reader;
		struct hv24x7_rects rects;
		struct hv24x7_counter *set[HV24X7_MAX_SET];
	} fetch;

	struct {
		struct mutex lock;		/* guards the rest; outside the fetch lock */
		struct hv24x7_caller caller;
		bool privileged;
		unsigned int privileged_at;	/* the generation when that was true */
		pid_t last_logged;		/* who last got a line for an absent place */
		struct list_head places;
		unsigned int nr_places;
		DECLARE_HASHTABLE(table, 10);	/* of places */
	} slow;

	struct {
		struct workqueue_struct *queue;
		struct irq_work kick;
		struct delayed_work work;
		struct hv24x7_check check;
		struct hv24x7_probes probes;
		unsigned long rest_until;	/* in jiffies */
	} worker;
};

/* attr.c */
int hv24x7_add_formats(struct hv24x7 *hv);
int hv24x7_check_attr(struct fwpmu_pmu *pmu, struct perf_event *event);
u64 hv24x7_attr_key(const struct perf_event_attr *attr);

/* events.c */
int hv24x7_load_catalog(struct hv24x7 *hv);
bool hv24x7_is_named(const struct hv24x7 *hv, u64 key);

/* interface.c */
int hv24x7_add_interface(struct hv24x7 *hv);
ssize_t hv24x7_show_words(char *buf, unsigned long bits, const char *const *words,
			  unsigned int count);

/* fetch.c */
void hv24x7_fetch(struct fwpmu_pmu *pmu, struct fwpmu_request *request);

/* firmware.c */
unsigned int hv24x7_interface_version(const struct hv24x7 *hv);
long hv24x7_get_catalog_page(struct hv24x7 *hv, void *page, u64 version, u32 index);
int hv24x7_get_privilege(struct hv24x7 *hv, bool *privileged, long *status);
void hv24x7_update_topology(struct hv24x7 *hv);
bool hv24x7_look_at_machine(struct hv24x7_caller *caller);
int hv24x7_caller_init(struct hv24x7_caller *caller, struct hv24x7 *hv);
void hv24x7_caller_free(struct hv24x7_caller *caller);
struct hv24x7_channel *hv24x7_slow_begin(struct hv24x7 *hv);
void hv24x7_slow_end(struct hv24x7 *hv);

/* open.c */
int hv24x7_check(struct fwpmu_pmu *pmu, struct perf_event *event);
int hv24x7_open(struct fwpmu_event *ev);
void hv24x7_close(struct fwpmu_event *ev);

/* places.c */
struct hv24x7_open_place *hv24x7_find_place(struct hv24x7 *hv, u64 key);
int hv24x7_join_place(struct hv24x7 *hv, struct hv24x7_open_event *event);
void hv24x7_leave_place(struct hv24x7 *hv, struct hv24x7_open_event *event);
void hv24x7_name_place(struct fwpmu_event *ev, char *text, size_t size);

/* rounds.c */
bool hv24x7_probe_next(struct hv24x7 *hv);
void hv24x7_forget_probes(struct hv24x7 *hv, struct hv24x7_open_event *event);
void hv24x7_start(struct fwpmu_event *ev);
void hv24x7_stop(struct fwpmu_event *ev);

/* worker.c */
int hv24x7_worker_init(struct hv24x7 *hv);
void hv24x7_worker_exit(struct hv24x7 *hv);

/* rect/control.c */
void hv24x7_rect_init(struct hv24x7 *hv);
void hv24x7_rect_work(struct hv24x7 *hv);
ssize_t hv24x7_rect_show(struct hv24x7 *hv, char *buf);

/* pseries.c: the real back end, or NULL outside a partition */
#ifdef CONFIG_PPC_PSERIES
const struct fwpmu_backend *hv24x7_real_backend(void);
#else
static inline const struct fwpmu_backend *hv24x7_real_backend(void)
{
	return NULL;
}
#endif

static inline struct hv24x7_open_event *to_open_event(struct fwpmu_event *ev)
{
	return container_of(ev, struct hv24x7_open_event, base);
}

static inline struct hv24x7_open_place *place_of(const struct hv24x7_open_event *event)
{
	return container_of(event->counter.place, struct hv24x7_open_place, base);
}

/* For &hv24x7_channel.second */
static inline u32 hv24x7_second(void)
{
	return get_jiffies_64() / HZ;
}

#endif /* HV24X7_DRIVER_H */
