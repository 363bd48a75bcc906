/* SPDX-License-Identifier: GPL-2.0 */
/* The seam of hv_24x7: three hypercalls, one RTAS call and the processor. */
#ifndef FWPMU_SEAM_HV_24X7_H
#define FWPMU_SEAM_HV_24X7_H

#include <linux/types.h>
#include <fwpmu/backend.h>

#define FWPMU_SEAM_HV_24X7	"hv_24x7"

/**
 * struct fwpmu_hv_24x7_seam - a PowerVM hypervisor
 * @backend: the common part
 * @catalog_page: H_GET_24X7_CATALOG_PAGE
 * @data: H_GET_24X7_DATA
 * @counter_info: H_GET_PERF_COUNTER_INFO
 * @system_parameter: RTAS ibm,get-system-parameter; may sleep
 * @processor: the upper half of the processor version register
 * @threads: threads of a core
 * @moves: counts the partition's migrations, though perhaps late
 *
 * Buffers lie in the linear map, and calls return firmware's status.  All but
 * @system_parameter are used with interrupts on or off, on several CPUs at once.
 */
struct fwpmu_hv_24x7_seam {
	struct fwpmu_backend backend;
	long (*catalog_page)(void *page, u64 version, u64 index);
	long (*data)(const void *request, size_t request_size, void *result,
		     size_t result_size);
	long (*counter_info)(void *buf, size_t size);
	long (*system_parameter)(u32 token, void *buf, size_t size);
	unsigned int (*processor)(void);
	unsigned int (*threads)(void);
	unsigned int (*moves)(void);
};

#endif /* FWPMU_SEAM_HV_24X7_H */
