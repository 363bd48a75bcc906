/* SPDX-License-Identifier: GPL-2.0 */
/* The s390 counter facility, as /proc/service_levels and /proc/sysinfo describe it. */
#ifndef PMU_CPUM_CF_FACILITY_H
#define PMU_CPUM_CF_FACILITY_H

#include "lib/system/pmu.h"

#define CPUM_CF_MODEL	"cpum_cf"
#define FACILITY_LINE	"CPU-MF: Counter facility: version=%u.%u authorization=%04x\n"

struct facility {
	unsigned int cfvn;
	unsigned int csvn;
	unsigned int authorization;
};

/* Each takes the file's text, and returns 0, -ENOENT without its line, or -EINVAL. */
int facility_parse(const char *service_levels, struct facility *facility);
int machine_type_parse(const char *sysinfo, unsigned int *type);

/* The facility that @pmu runs on, be it the simulator's; for NULL, the machine's. */
bool facility_find(const struct pmu *pmu, struct facility *facility);
bool machine_type_find(const struct pmu *pmu, unsigned int *type);
bool facility_present(void);
/* Dies if the simulator does not tell. */
unsigned int machine_type_simulated(void);
/* The names of the installed sets that are not authorized, or NULL. */
char *facility_unauthorized(const struct facility *facility);

#endif /* PMU_CPUM_CF_FACILITY_H */
