/* SPDX-License-Identifier: GPL-2.0 */
/* What the kernel-only parts of the hv_gpci driver share. */
#ifndef GPCI_DRIVER_H
#define GPCI_DRIVER_H

#include <linux/device.h>
#include <linux/mutex.h>
#include <linux/spinlock.h>
#include <fwpmu/core.h>
#include <fwpmu/seam_hv_gpci.h>

#include "reader.h"

/* Of the interface: the one that named events ask for, and the first without the old ones */
#define GPCI_VERSION		8
/* So many files can be in the middle of a table. */
#define GPCI_READINGS		16

/**
 * struct gpci_text - a table, from the first read of a file to its end
 * @file: that file; only compared, since nothing tells of its close
 * @table: which table
 * @pos: where its next read is expected
 * @data: the text
 * @len: its length
 * @room: that of @data
 */
struct gpci_text {
	const struct file *file;
	const void *table;
	loff_t pos;
	char *data;
	size_t len, room;
};

struct gpci {
	struct fwpmu_pmu *pmu;
	const struct fwpmu_hv_gpci_seam *seam;

	raw_spinlock_t lock;		/* guards these two, and the events' counters */
	struct gpci_reader reader;
	const struct fwpmu_request *fetching;	/* NULL in the trial of an open */

	struct mutex texts_lock;	/* guards the rest */
	struct gpci_text texts[GPCI_READINGS];
	unsigned int next_text;
};

struct gpci_capabilities {
	u8 version;
	bool privileged, ga, expanded, lab;
};

static inline struct gpci *dev_to_gpci(struct device *dev)
{
	return to_fwpmu_pmu(dev_get_drvdata(dev))->priv;
}

/* event.c */
extern const struct fwpmu_driver gpci_driver;

/* firmware.c */
int gpci_call_and_wait(struct gpci *gpci, struct gpci_reply *reply);
void gpci_report_failure(struct gpci *gpci, const struct gpci_reply *reply, int err);
int gpci_get_capabilities(struct gpci *gpci, struct gpci_capabilities *caps, long *status);

/* names.c */
int gpci_add_names(struct fwpmu_pmu *pmu, unsigned int version);

/* interface.c */
int gpci_add_interface(struct gpci *gpci);

/* tables.c */
extern FWPMU_BIN_ATTRS_CONST struct bin_attribute *gpci_table_attrs[], *gpci_list_attrs[];
int gpci_has_tables(struct gpci *gpci);
void gpci_free_texts(struct gpci *gpci);

/* pseries.c: the real back end, or NULL outside a partition */
#ifdef CONFIG_PPC_PSERIES
const struct fwpmu_backend *gpci_real_backend(void);
#else
static inline const struct fwpmu_backend *gpci_real_backend(void)
{
	return NULL;
}
#endif

#endif /* GPCI_DRIVER_H */
