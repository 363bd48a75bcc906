// SPDX-License-Identifier: GPL-2.0
/* Each PMU's struct simulation. */
#include "fwpmu-sim/pmu/simulation.h"

extern const struct simulation kvm_hv_simulation, hv_24x7_simulation, hv_gpci_simulation,
	imc_simulation, cpum_cf_simulation;

const struct simulation *simulation_of(const struct family *family)
{
	static const struct simulation none;

	return family_table((const void *[]){
		&kvm_hv_simulation, &hv_24x7_simulation, &hv_gpci_simulation, &imc_simulation,
		&cpum_cf_simulation, NULL
	}, family, &none);
}
