/* SPDX-License-Identifier: GPL-2.0 */
/* The chips, cores and partitions that 24x7 counts. */
#ifndef FAMILY_HV_24X7_PLACES_H
#define FAMILY_HV_24X7_PLACES_H

#include "family/scope.h"
#include "system/event_text.h"

/* In the whole machine */
u64 pmu_24x7_chips(const struct pmu *pmu);
u64 pmu_24x7_cores(const struct pmu *pmu);

extern const struct scope *const hv_24x7_scopes[];

/* See struct family. */
const char *hv_24x7_locate(struct event_text *event, char **id);
void hv_24x7_columns(struct event_text *event, const char *scope, struct strings *columns);
bool hv_24x7_answers(const struct pmu *pmu);

#endif /* FAMILY_HV_24X7_PLACES_H */
