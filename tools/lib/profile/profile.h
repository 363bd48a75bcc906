/* SPDX-License-Identifier: GPL-2.0 */
/* A machine's profile.  Documentation/profiles.md gives the layout. */
#ifndef PROFILE_PROFILE_H
#define PROFILE_PROFILE_H

#include "lib/pmu/list.h"
#include "lib/profile/part.h"

#define PROFILE_VERSION	1

/* A machine to simulate.  Zero it to begin with.  It is never freed. */
struct profile {
	struct part parts[FAMILIES_MAX];
	unsigned int processor;
};

/* @family is one of the table's. */
struct part *profile_part(struct profile *profile, const struct family *family);

/* Into a profile that has no settings yet.  Dies with the file and the cause if anything is wrong. */
void profile_load(struct profile *profile, const char *dir);

#endif /* PROFILE_PROFILE_H */
