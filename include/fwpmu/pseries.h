/* SPDX-License-Identifier: GPL-2.0 */
/* What the real back ends of a Power partition have in common.  Needs CONFIG_PPC_PSERIES. */
#ifndef FWPMU_PSERIES_H
#define FWPMU_PSERIES_H

#include <linux/types.h>

int fwpmu_pseries_attach(void);
void fwpmu_pseries_detach(void);
unsigned int fwpmu_pseries_moves(void);
unsigned int fwpmu_pseries_processor(void);
long fwpmu_pseries_counter_info(void *buf, size_t size);

#endif /* FWPMU_PSERIES_H */
