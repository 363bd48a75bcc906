/* SPDX-License-Identifier: GPL-2.0 */
/* 24x7's part of a profile. */
#ifndef FAMILY_HV_24X7_PROFILE_H
#define FAMILY_HV_24X7_PROFILE_H

#include "family/hv_24x7/partitions.h"
#include "family/part.h"
#include "system/pmu.h"

void hv_24x7_capture(const char *dir, const struct pmu *pmu);
void hv_24x7_read_profile(struct part *part, const char *dir);
void hv_24x7_disguise(const struct pmu *pmu);
/* Play the catalog in this file. */
void hv_24x7_use_catalog(struct part *part, const char *path);

#endif /* FAMILY_HV_24X7_PROFILE_H */
