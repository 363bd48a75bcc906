/* SPDX-License-Identifier: GPL-2.0 */
/* What the kernel-only parts of the hv_24x7 driver share. */
#ifndef HV24X7_DRIVER_H
#define HV24X7_DRIVER_H

#include <linux/irq_work.h>
#include <linux/mutex.h>
#include <linux/spinlock.h>
#include <linux/xarray.h>
#include <fwpmu/core.h>
#include <fwpmu/hcall.h>
#include <fwpmu/seam_hv_24x7.h>

#include "reader.h"

/* The largest group that perf can read.  Larger batches go in parts. */
#define HV24X7_BATCH		2048
/* A catalog's offset is the sum of two 16-bit numbers. */
#define HV24X7_NAMED_OFFSETS	(2 * (U16_MAX + 1) / HV24X7_COUNTER_SIZE)

enum hv24x7_level {
	HV24X7_SOCKETS,
	HV24X7_CHIPS_PER_SOCKET,
	HV24X7_CORES_PER_CHIP,
	HV24X7_LEVELS,
};

/* An open event.  Its counter is guarded by the fetch lock. */
struct hv24x7_open_event {
	struct fwpmu_event base;
	struct hv24x7_counter counter;
};

/* A reader with buffers of its own */
struct hv24x7_channel {
	struct hv24x7_reader reader;
	struct hv24x7 *hv;
	long status;	/* of its latest call */
	u64 machine;	/* the reader's, when its present use began */
};

/**
 * struct hv24x7 - the PMU
 * @pmu: the core's part
 * @seam: the hypervisor
 * @catalog_version: of the catalog that the event names came from
 * @named: offsets in that catalog, for the chip domain and for the others
 * @topology: as firmware last gave it
 * @machine: the latest &hv24x7_reader.machine of either channel
 * @doubts: counts the reasons to forget what opens have learned
 * @fetch: what runs with interrupts off.  Its lock is contended only while
 *	events migrate to another CPU
 * @open: what opens use and have learned, guarded by its lock
 */
struct hv24x7 {
	struct fwpmu_pmu *pmu;
	const struct fwpmu_hv_24x7_seam *seam;
	u64 catalog_version;
	unsigned long named[2][BITS_TO_LONGS(HV24X7_NAMED_OFFSETS)];
	u16 topology[HV24X7_LEVELS];
	atomic64_t machine;
	atomic_t doubts;

	struct {
		raw_spinlock_t lock;		/* guards the next two */
		struct hv24x7_channel channel;
		struct hv24x7_counter *batch[HV24X7_BATCH];
		struct irq_work fallback;	/* logs @fallback_why */
		const char *fallback_why;
	} fetch;

	struct {
		struct mutex lock;		/* guards the rest */
		struct hv24x7_channel channel;
		unsigned int events;		/* that are open */
		unsigned int stamp;		/* when the next two were true */
		bool privileged;
		struct xarray places;		/* that have answered a trial */
	} open;
};

/* main.c */
extern bool hv24x7_rectangles;

/* firmware.c */
unsigned int hv24x7_interface_version(const struct hv24x7 *hv);
long hv24x7_get_catalog_page(struct hv24x7 *hv, void *page, u64 version, u32 index);
int hv24x7_get_privilege(struct hv24x7 *hv, bool *privileged, long *status);
void hv24x7_update_topology(struct hv24x7 *hv);
int hv24x7_channel_init(struct hv24x7_channel *channel, struct hv24x7 *hv,
			const struct hv24x7_reader_ops *ops);
void hv24x7_channel_free(struct hv24x7_channel *channel);
void hv24x7_channel_begin(struct hv24x7_channel *channel);
void hv24x7_channel_end(struct hv24x7_channel *channel);
int hv24x7_channel_call(struct hv24x7_reader *reader);
u64 hv24x7_channel_now_ms(struct hv24x7_reader *reader);

/* events.c */
int hv24x7_load_catalog(struct hv24x7 *hv);
bool hv24x7_is_named(const struct hv24x7 *hv, u64 key);

/* interface.c */
int hv24x7_add_interface(struct hv24x7 *hv);

/* fetch.c */
int hv24x7_fetch_init(struct hv24x7 *hv);
void hv24x7_fetch_exit(struct hv24x7 *hv);
void hv24x7_fetch(struct fwpmu_pmu *pmu, struct fwpmu_request *request);

/* open.c */
int hv24x7_open_init(struct hv24x7 *hv);
void hv24x7_open_exit(struct hv24x7 *hv);
int hv24x7_add_formats(struct hv24x7 *hv);
int hv24x7_check(struct fwpmu_pmu *pmu, struct perf_event *event);
int hv24x7_open(struct fwpmu_event *ev);
void hv24x7_close(struct fwpmu_event *ev);

/* pseries.c: the real back end, or NULL outside a partition */
#ifdef CONFIG_PPC_PSERIES
const struct fwpmu_backend *hv24x7_real_backend(void);
#else
static inline const struct fwpmu_backend *hv24x7_real_backend(void)
{
	return NULL;
}
#endif

static inline struct hv24x7_channel *to_channel(struct hv24x7_reader *reader)
{
	return container_of(reader, struct hv24x7_channel, reader);
}

static inline struct hv24x7_counter *counter_of(struct fwpmu_event *ev)
{
	return &container_of(ev, struct hv24x7_open_event, base)->counter;
}

#endif /* HV24X7_DRIVER_H */
