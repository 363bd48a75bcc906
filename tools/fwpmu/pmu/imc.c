// SPDX-License-Identifier: GPL-2.0
/* Why a machine has no nest PMUs. */
#include "fwpmu/pmu/server.h"
#include "lib/pmu/imc.h"
#include "lib/profile/imc/imc.h"
#include "lib/system/power.h"

static struct advice imc_lacks(void)
{
	if (tree_present())
		return (struct advice){};
	if (file_exists("%s/device-tree/ibm,opal", procfs()))
		return no_facility("firmware put no IMC catalog in the device tree",
				   "run 'grep IMC /sys/firmware/opal/msglog' to see why; IMC needs POWER9 or later");
	if (is_pseries() && !is_qemu())
		return no_facility("only bare-metal (PowerNV) machines have IMC",
				   "use the chip events of hv_24x7, which 'fwpmu catalog' lists");
	return no_facility("this is not a bare-metal Power (PowerNV) machine", SIMULATE);
}

const struct server imc_server = {
	.family = &imc_family,
	.advisor = { .initcalls = "opal_imc_driver_init", .lacks = imc_lacks },
};
