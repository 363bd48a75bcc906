// SPDX-License-Identifier: GPL-2.0
/* The real back end. */
#include <linux/io.h>
#include <asm/cputhreads.h>
#include <asm/firmware.h>
#include <asm/hvcall.h>
#include <asm/rtas.h>
#include <fwpmu/pseries.h>

#include "driver.h"

#define RTAS_STATUS_UNSUPPORTED	(-3)

static long pseries_catalog_page(void *page, u64 version, u64 index)
{
	return plpar_hcall_norets(H_GET_24X7_CATALOG_PAGE, virt_to_phys(page), version, index);
}

static long pseries_data(const void *request, size_t request_size, void *result,
			 size_t result_size)
{
	return plpar_hcall_norets(H_GET_24X7_DATA, __pa(request), request_size,
				  __pa(result), result_size);
}

/* RTAS takes 32-bit addresses, and its shared buffer is all that modules get. */
static long pseries_system_parameter(u32 token, void *buf, size_t size)
{
	int function = rtas_token("ibm,get-system-parameter"), status;

	if (function == RTAS_UNKNOWN_SERVICE)
		return RTAS_STATUS_UNSUPPORTED;
	size = min_t(size_t, size, RTAS_DATA_BUF_SIZE);

	spin_lock(&rtas_data_buf_lock);
	memcpy(rtas_data_buf, buf, size);
	status = rtas_call(function, 3, 1, NULL, token, (u32)__pa(rtas_data_buf), (u32)size);
	if (!status)
		memcpy(buf, rtas_data_buf, size);
	spin_unlock(&rtas_data_buf_lock);
	return status;
}

static unsigned int pseries_threads(void)
{
	return threads_per_core;
}

static const struct fwpmu_hv_24x7_seam pseries_seam = {
	.backend = {
		.seam = FWPMU_SEAM_HV_24X7,
		.name = "hardware",
		.attach = fwpmu_pseries_attach,
		.detach = fwpmu_pseries_detach,
	},
	.catalog_page = pseries_catalog_page,
	.data = pseries_data,
	.counter_info = fwpmu_pseries_counter_info,
	.system_parameter = pseries_system_parameter,
	.processor = fwpmu_pseries_processor,
	.threads = pseries_threads,
	.moves = fwpmu_pseries_moves,
};

const struct fwpmu_backend *hv24x7_real_backend(void)
{
	return firmware_has_feature(FW_FEATURE_LPAR) ? &pseries_seam.backend : NULL;
}
