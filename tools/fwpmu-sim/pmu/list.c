// SPDX-License-Identifier: GPL-2.0
/* Each PMU's struct simulation. */
#include "fwpmu-sim/pmu/list.h"

extern const struct simulation kvm_hv_simulation, hv_24x7_simulation, imc_simulation,
	cpum_cf_simulation;

const struct simulation *simulation_of(const struct family *family)
{
	static const struct simulation none, *const all[] = {
		&kvm_hv_simulation, &hv_24x7_simulation, &imc_simulation, &cpum_cf_simulation,
	};

	for (size_t i = 0; i < ARRAY_SIZE(all); i++)
		if (all[i]->family == family)
			return all[i];
	return &none;
}
