/* SPDX-License-Identifier: GPL-2.0 */
/* 24x7's part of a profile. */
#ifndef PROFILE_HV_24X7_HV_24X7_H
#define PROFILE_HV_24X7_HV_24X7_H

#include "lib/profile/part.h"

/* Play the catalog in this file. */
void hv_24x7_use_catalog(struct part *part, const char *path);

#endif /* PROFILE_HV_24X7_HV_24X7_H */
