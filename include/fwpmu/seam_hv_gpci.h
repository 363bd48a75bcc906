/* SPDX-License-Identifier: GPL-2.0 */
/* The seam of hv_gpci: one hypercall, and the machine that answers it. */
#ifndef FWPMU_SEAM_HV_GPCI_H
#define FWPMU_SEAM_HV_GPCI_H

#include <linux/types.h>
#include <fwpmu/backend.h>

#define FWPMU_SEAM_HV_GPCI	"hv_gpci"

/**
 * struct fwpmu_hv_gpci_seam - a PowerVM hypervisor
 * @backend: the common part
 * @counter_info: H_GET_PERF_COUNTER_INFO, on a buffer in the linear map
 * @processor: the upper half of the processor version register
 * @moves: counts the partition's migrations, though perhaps late
 *
 * All are used with interrupts on or off, on several CPUs at once.
 */
struct fwpmu_hv_gpci_seam {
	struct fwpmu_backend backend;
	long (*counter_info)(void *buf, size_t size);
	unsigned int (*processor)(void);
	unsigned int (*moves)(void);
};

#endif /* FWPMU_SEAM_HV_GPCI_H */
