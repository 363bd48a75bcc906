/* SPDX-License-Identifier: GPL-2.0 */
/* Each PMU's struct simulation. */
#ifndef SIM_PMU_LIST_H
#define SIM_PMU_LIST_H

#include "fwpmu-sim/pmu/simulation.h"

/* A family without one gets one that is empty. */
const struct simulation *simulation_of(const struct family *family);

#endif /* SIM_PMU_LIST_H */
