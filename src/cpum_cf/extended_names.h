/* SPDX-License-Identifier: GPL-2.0 */
/* The counters' names on each model, for the driver and for the fwpmu command. */
#ifndef CPUM_CF_EXTENDED_NAMES_H
#define CPUM_CF_EXTENDED_NAMES_H

#include <fwpmu/pure.h>

struct cf_name {
	u16 number;
	const char *name;
};

struct cf_model_names {
	u16 types[2];
	const struct cf_name *names;
	unsigned int count;
};

/* Ends with an empty entry. */
extern const struct cf_model_names cf_extended_names[];

#endif /* CPUM_CF_EXTENDED_NAMES_H */
