/* SPDX-License-Identifier: GPL-2.0 */
/* The models of IBM Z that there are metrics for, and their counters' names. */
#ifndef PMU_CPUM_CF_MODEL_H
#define PMU_CPUM_CF_MODEL_H

#include <fwpmu/pure.h>

#define Z_COUNTERS	512

/* "z13" to "z17", then NULL */
extern const char *const z_models[];

/* One of z_models[], by its name or a machine type such as "3931"; or NULL. */
const char *z_model(const char *name);
/* With no @model, these know the basic and problem-state sets.  They return NULL and -1. */
const char *z_counter_name(const char *model, unsigned int number);
int z_counter_number(const char *model, const char *name);

#endif /* PMU_CPUM_CF_MODEL_H */
