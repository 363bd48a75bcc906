/* SPDX-License-Identifier: GPL-2.0 */
/* A machine's profile.  Documentation/profiles.md gives the layout. */
#ifndef FAMILY_PROFILE_H
#define FAMILY_PROFILE_H

#include "family/part.h"
#include "family/table.h"

#define PROFILE_VERSION	1

/* A machine to simulate.  Zero it to begin with. */
struct profile {
	struct part *parts;
	unsigned int processor;
};

/* @family is one of the table's. */
struct part *profile_part(struct profile *profile, const struct family *family);

/* Dies with the file and the cause if anything is wrong. */
void profile_load(struct profile *profile, const char *dir);
void profile_free(struct profile *profile);

#endif /* FAMILY_PROFILE_H */
