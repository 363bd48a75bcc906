/* SPDX-License-Identifier: GPL-2.0 */
/* A machine's profile.  Documentation/profiles.md gives the layout. */
#ifndef PROFILE_H
#define PROFILE_H

#include "facility.h"
#include "pmu.h"

#define PROFILE_VERSION	1

enum { SOCKETS, CHIPS_PER_SOCKET, CORES_PER_CHIP, TOPOLOGY_LEVELS };

/* Their files, in a profile and in hv_24x7's interface/ directory */
extern const char *const topology_files[TOPOLOGY_LEVELS];

/**
 * struct profile - a machine to simulate; zeroes stand for the simulator's default
 * @has: the PMUs that it has
 * @catalog: the 24x7 catalog
 * @topology: what 24x7 counts
 * @interface_version: of the 24x7 hypercall
 * @tree: the IMC device tree
 * @chips: the chip ids for IMC, with spaces between
 * @has_facility: @facility and @machine_type are given
 * @facility: the counter facility
 * @machine_type: such as 0x8561
 */
struct profile {
	bool has[FAMILIES];
	struct blob catalog;
	u64 topology[TOPOLOGY_LEVELS];
	u64 interface_version;
	struct blob tree;
	char *chips;
	bool has_facility;
	struct facility facility;
	unsigned int machine_type;
};

/* Dies with the file and the cause if anything is wrong. */
void profile_load(struct profile *profile, const char *dir);
void profile_free(struct profile *profile);

#endif /* PROFILE_H */
