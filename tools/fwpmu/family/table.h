/* SPDX-License-Identifier: GPL-2.0 */
/* The table of families, and the PMUs that this machine has of them. */
#ifndef FAMILY_TABLE_H
#define FAMILY_TABLE_H

#include "family/family.h"

/* Ends with NULL. */
extern const struct family *const families[];

#define for_each_family(f) \
	for (const struct family *const *at_ = families, *f; (f = *at_); at_++)

/* "a, b or c" for a @last of " or ", as a string to free */
char *family_names(const char *last);
/* By the name of the family or of one of its PMUs; NULL for any other. */
const struct family *family_find(const char *name);
/* For a PMU that a log or a formula names, and that this machine need not have; or NULL */
const struct family *family_in_name(const char *name);
/* That PMU as formulas name it: "hv_24x7" for "fw_hv_24x7", "imc" for a nest PMU */
const char *pmu_kind(const char *name);

/*
 * sysfs is scanned at the first call.  The array ends with a NULL name.  After
 * the table's families come fwpmu's other PMUs, each with a bare family of its own.
 */
const struct pmu *pmus(void);
/* After drivers have come or gone.  Earlier results stay valid, and out of date. */
void pmus_rescan(void);

#define for_each_pmu(pmu) for (const struct pmu *pmu = pmus(); pmu->name; pmu++)

const struct pmu *pmu_find(const char *name);
/* A PMU of this family, ours if there is a choice; or NULL. */
const struct pmu *pmu_preferred(const struct family *family);
/* The families' companions, which pmus() leaves out; ends like it. */
const struct pmu *pmu_companions(void);

#endif /* FAMILY_TABLE_H */
