/* SPDX-License-Identifier: GPL-2.0 */
/* The table of families, and the PMUs that this machine has of them. */
#ifndef PMU_LIST_H
#define PMU_LIST_H

#include "lib/pmu/family.h"

#define FAMILIES_MAX	8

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

/* A kind of place, of one family or of any; or NULL */
const struct scope *family_scope(const struct family *family, const char *name);
const struct scope *scope_named(const char *name);
/* A machine as metrics name it, and whose it is; or NULL for both.  See struct models. */
const char *model_named(const char *name, const struct family **family);
/* The same for the value of --machine, which may also be one that all formulas hold for */
const char *machine_argument(const char *text, const struct family **family);

/*
 * sysfs is scanned at the first call.  The array ends with a NULL name.  After
 * the table's families come fwpmu's other PMUs, each with a bare family of its own.
 */
const struct pmu *pmus(void);
/* After drivers have come or gone.  Earlier results stay valid, and out of date. */
void pmus_rescan(void);

#define for_each_pmu(p) for (const struct pmu *p = pmus(); p->name; p++)

const struct pmu *pmu_find(const char *name);
/* A PMU of this family, ours if there is a choice; or NULL. */
const struct pmu *pmu_preferred(const struct family *family);
/* Those of the machine that @pmu counts on; see struct family.  -ENOENT if no driver lists them. */
int partitions_roll(const struct pmu *pmu, bool members, struct spots *spots);
/* The families' companions, which pmus() leaves out; ends like it. */
const struct pmu *pmu_companions(void);

#endif /* PMU_LIST_H */
