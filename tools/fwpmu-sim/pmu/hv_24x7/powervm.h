/* SPDX-License-Identifier: GPL-2.0 */
/* The simulated PowerVM's catalog and workload; see struct simulation. */
#ifndef SIM_PMU_HV_24X7_POWERVM_H
#define SIM_PMU_HV_24X7_POWERVM_H

#include "lib/system/pmu.h"

/* Dies with the cause if the list at @path is wrong. */
struct blob catalog_from_text(const char *path);

char *hv_24x7_set_rates(const struct pmu *pmu, const char *workload);

/* For struct control: all arguments have to be quirks of @model. */
char *check_quirks_of(const char *model, const struct strings *args);

#endif /* SIM_PMU_HV_24X7_POWERVM_H */
