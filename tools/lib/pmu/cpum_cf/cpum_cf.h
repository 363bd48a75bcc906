/* SPDX-License-Identifier: GPL-2.0 */
/* cpum_cf: IBM Z's CPU-measurement counter facility. */
#ifndef PMU_CPUM_CF_CPUM_CF_H
#define PMU_CPUM_CF_CPUM_CF_H

#include "lib/pmu/family.h"

extern const struct family cpum_cf_family;

#define Z_COUNTERS	512

/* "z13" to "z17", then NULL */
extern const char *const z_models[];

/* One of z_models[], by its name or a machine type such as "3931"; or NULL. */
const char *z_model(const char *name);
/*
 * With no @model, these know the counters that are the same on all.  They return NULL
 * and -1.  A @name may be in any letter case, or one of lshwc's short ones, such as C64.
 */
const char *z_counter_name(const char *model, unsigned int number);
int z_counter_number(const char *model, const char *name);

#define CPUM_CF_MODEL	"cpum_cf"
#define FACILITY_LINE	"CPU-MF: Counter facility: version=%u.%u authorization=%04x\n"

struct facility {
	unsigned int cfvn;
	unsigned int csvn;
	unsigned int authorization;
};

/* Each frees the file's lines, and returns 0, -ENOENT without its line, or -EINVAL. */
int facility_parse(struct strings service_levels, struct facility *facility);
int machine_type_parse(struct strings sysinfo, unsigned int *type);

/* The facility that @pmu runs on, be it the simulator's; for NULL, the machine's. */
bool facility_find(const struct pmu *pmu, struct facility *facility);
bool machine_type_find(const struct pmu *pmu, unsigned int *type);
bool facility_present(void);
/* These die if the simulator does not tell. */
struct facility facility_simulated(void);
unsigned int machine_type_simulated(void);
/* The names of the installed sets that are not authorized, or NULL. */
char *facility_unauthorized(const struct facility *facility);

#endif /* PMU_CPUM_CF_CPUM_CF_H */
