/* SPDX-License-Identifier: GPL-2.0 */
/* 24x7's part of a profile. */
#ifndef PROFILE_HV_24X7_HV_24X7_H
#define PROFILE_HV_24X7_HV_24X7_H

#include <sim/hv_24x7/powervm.h>

#include "lib/pmu/hv_24x7.h"
#include "lib/profile/part.h"

/* Play the catalog in this file. */
void hv_24x7_use_catalog(struct part *part, const char *path);

/* Read a whole catalog, or die with what is wrong. */
struct blob catalog_load(const char *path);

/* They are numbered from 1.  No @vcpus means one for each core. */
struct partitions {
	unsigned int count;
	u16 vcpus[PVM_MAX_LPARS + 1];
};

struct topology {
	u64 chips;
	u64 cores_per_chip;
};

/* From lines "LIST VCPUS".  Dies with the line and the cause if they are wrong. */
void partitions_read(struct partitions *partitions, const char *path);
void partitions_simulated(struct partitions *partitions);
struct topology topology_simulated(void);

/* These return NULL, or what is wrong as a string to free. */
char *lpars_parse(struct numbers *lpars, const char *list, unsigned int last);
char *topology_problem(u64 sockets, u64 chips, u64 cores);

#endif /* PROFILE_HV_24X7_HV_24X7_H */
