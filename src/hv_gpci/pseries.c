// SPDX-License-Identifier: GPL-2.0
/* The real back end. */
#include <asm/firmware.h>
#include <fwpmu/pseries.h>

#include "driver.h"

static const struct fwpmu_hv_gpci_seam pseries_seam = {
	.backend = {
		.seam = FWPMU_SEAM_HV_GPCI,
		.name = "hardware",
		.attach = fwpmu_pseries_attach,
		.detach = fwpmu_pseries_detach,
	},
	.counter_info = fwpmu_pseries_counter_info,
	.processor = fwpmu_pseries_processor,
	.moves = fwpmu_pseries_moves,
};

const struct fwpmu_backend *gpci_real_backend(void)
{
	return firmware_has_feature(FW_FEATURE_LPAR) ? &pseries_seam.backend : NULL;
}
