/* SPDX-License-Identifier: GPL-2.0 */
/* The s390 counter facility, as /proc/service_levels and /proc/sysinfo describe it. */
#ifndef FACILITY_H
#define FACILITY_H

#include "file.h"

#define FACILITY_LINE	"CPU-MF: Counter facility: version=%u.%u authorization=%04x\n"

struct facility {
	unsigned int cfvn;
	unsigned int csvn;
	unsigned int authorization;
};

/* Each takes the file's text, and returns 0, -ENOENT without its line, or -EINVAL. */
int facility_parse(const char *service_levels, struct facility *facility);
int machine_type_parse(const char *sysinfo, unsigned int *type);

/* The facility that cpum_cf runs on or would run on, be it the simulator's. */
bool facility_find(struct facility *facility);
/* The names of the installed sets that are not authorized, or NULL. */
char *facility_unauthorized(const struct facility *facility);

#endif /* FACILITY_H */
