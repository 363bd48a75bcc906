/* SPDX-License-Identifier: GPL-2.0 */
/* For a driver that cannot use the seam: the microcode works in a real machine's memory. */
#ifndef SIM_IMC_HOST_H
#define SIM_IMC_HOST_H

#include <linux/types.h>

/**
 * struct sim_imc_host - that machine.  Each returns NULL for what it lacks.
 * @window: memory at a physical address, which stays valid for ever
 * @control: the control block of a chip in which OPAL posts its commands
 */
struct sim_imc_host {
	__be64 *(*window)(u64 address, size_t size);
	__be64 *(*control)(u32 chip);
};

/* Returns -EBUSY under a driver, and -EINVAL if the machines do not match. */
int fwpmu_sim_imc_enter(const struct sim_imc_host *host);
void fwpmu_sim_imc_leave(void);

#endif /* SIM_IMC_HOST_H */
