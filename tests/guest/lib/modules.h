/* SPDX-License-Identifier: GPL-2.0 */
/* Loading and unloading our modules, without a process in between. */
#ifndef MODULES_H
#define MODULES_H

#include <stdbool.h>

enum driver { KVM_HV, HV_24X7, HV_GPCI, IMC, CPUM_CF, DRIVERS };

/* Its module, its model in the simulator, and one of its PMUs. */
struct driver_names {
	const char *module, *model, *pmu;
};

extern const struct driver_names driver_names[DRIVERS];

/* These return 0 or an errno. */
int module_load(const char *module);
int module_unload(const char *module);
/* Fail the load's @nth allocation; @left is how many short it fell.  Debug kernel only. */
int module_load_failing(const char *module, int nth, int *left);

/* Are PMUs, devices, files and modules as they were at module_note_state()? */
void module_note_state(void);
bool module_left_nothing(const char *module);

#endif /* MODULES_H */
