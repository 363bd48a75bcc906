// SPDX-License-Identifier: GPL-2.0
/* Finding the counter facility, on hardware or behind another back end. */
#include <linux/module.h>
#include <linux/percpu.h>

#include "cpum_cf.h"

#define FACILITY_PROGRAM_PARAMETER	40
#define FACILITY_COUNTERS		67
#define FACILITY_STCCTM			142

struct cf_facility cf_facility;

int cf_facility_attach(void)
{
	const struct fwpmu_cpum_cf_backend *real = NULL, *machine;
	const struct fwpmu_backend *backend;

	if (IS_ENABLED(CONFIG_S390))
		real = &cf_s390_backend;
	backend = fwpmu_backend_get(THIS_MODULE, FWPMU_SEAM_CPUM_CF, real ? &real->backend : NULL,
				    "an IBM Z machine");
	if (IS_ERR(backend))
		return PTR_ERR(backend);

	machine = container_of(backend, struct fwpmu_cpum_cf_backend, backend);
	if (!machine->facility(FACILITY_PROGRAM_PARAMETER) ||
	    !machine->facility(FACILITY_COUNTERS)) {
		fwpmu_backend_put(backend);
		return fwpmu_load_error(THIS_MODULE, -ENODEV,
					"this machine has no CPU-measurement counter facility (bits 40 and 67)");
	}

	cf_facility.scratch = alloc_percpu(struct cf_scratch);
	if (!cf_facility.scratch) {
		fwpmu_backend_put(backend);
		return fwpmu_no_memory(THIS_MODULE);
	}

	cf_facility.backend = machine;
	cf_facility.cpu = real && !machine->cpu ? real->cpu : machine->cpu;
	cf_facility.has_stcctm = machine->facility(FACILITY_STCCTM);
	cf_facility.machine.type = machine->type();
	cf_facility.machine.speed = cf_facility.cpu->speed();
	return 0;
}

void cf_facility_detach(void)
{
	free_percpu(cf_facility.scratch);
	fwpmu_backend_put(&cf_facility.backend->backend);
}
