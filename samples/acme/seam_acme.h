/* SPDX-License-Identifier: GPL-2.0 */
/* The seam of acme, an invented firmware with one call. */
#ifndef SEAM_ACME_H
#define SEAM_ACME_H

#include <linux/types.h>
#include <fwpmu/backend.h>

#define FWPMU_SEAM_ACME	"acme"

/**
 * struct fwpmu_acme_seam - the firmware
 * @backend: the common part
 * @read: ACME_READ.  Stores its first counters, at most @room, and returns how
 *	many; or -1 if it is busy, -2 if it has failed.  Called with interrupts off
 */
struct fwpmu_acme_seam {
	struct fwpmu_backend backend;
	long (*read)(__be64 *counters, unsigned int room);
};

#endif /* SEAM_ACME_H */
