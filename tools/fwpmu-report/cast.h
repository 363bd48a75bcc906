/* SPDX-License-Identifier: GPL-2.0 */
/* The places that have a colour of their own, the same in every chart of a page. */
#ifndef _CAST_H
#define _CAST_H

#include "fwpmu-report/report.h"

#define COLOURS	8

struct cast {
	struct cast_member {
		const char *scope, *id;
	} *member;
	size_t count;
};

/* All places of a kind if there are few; else ours, and those that stand out.  Free its @member. */
struct cast cast_of(const struct report *reports, size_t count);
/* Below COLOURS; or -1 for a place that has none */
int cast_colour(const struct cast *cast, const char *scope, const char *id);

#endif /* _CAST_H */
