// SPDX-License-Identifier: GPL-2.0
/* A simulated PowerVM: its side of the hv_gpci seam. */
#include <linux/delay.h>
#include <linux/mm.h>
#include <fwpmu/seam_hv_gpci.h>

#include "totals.h"
#include "../sim.h"

long pvm_counter_info(void *buf, size_t size)
{
	const struct pvm_machine *machine;
	unsigned long flags;
	long status;

	if (!virt_addr_valid(buf))
		return FWPMU_H_PRIVILEGE;
	if ((unsigned long)buf % 8)
		return FWPMU_H_PARAMETER;

	machine = pvm_lock(&flags);
	status = pvm_has(machine, PVM_NO_CAPABILITIES) ? FWPMU_H_FUNCTION :
							 info_answer(machine, &info_firmware, buf, size);
	pvm_unlock(flags);
	return status;
}

void pvm_partition_starts(const struct pvm_machine *machine, u32 lpar)
{
	if (machine->lpars[lpar].deleted || info_has(&info_firmware, INFO_RESTART_CLEARS))
		info_clear_partition(machine, lpar);
}

static long info_counter_info(void *buf, size_t size)
{
	unsigned int latency_us = pvm_latency_us();
	long status;

	if (latency_us)
		udelay(latency_us);
	return sim_call_fails(&sim_hv_gpci, &status) ? status : pvm_counter_info(buf, size);
}

static struct fwpmu_hv_gpci_seam info_seam = {
	.backend = { SIM_BACKEND(FWPMU_SEAM_HV_GPCI) },
	.counter_info = info_counter_info,
	.processor = pvm_processor,
	.moves = pvm_migrations,
};

static int info_init(struct sim_model *model)
{
	int err = info_counters_init();

	if (!err)
		info_controls_init(model->dir);
	return err;
}

static void info_exit(struct sim_model *model)
{
	info_counters_exit();
}

struct sim_model sim_hv_gpci = {
	.name = "hv_gpci",
	.backend = &info_seam.backend,
	.failure = FWPMU_H_HARDWARE,
	.init = info_init,
	.exit = info_exit,
	.get = info_counter_get,
	.add = info_counter_add,
	.set_rate = info_counter_set_rate,
};
