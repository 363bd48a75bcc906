/* SPDX-License-Identifier: GPL-2.0 */
/* What stands out in a finished report, as sentences. */
#ifndef _FINDINGS_H
#define _FINDINGS_H

#include "fwpmu-report/report.h"

#define FINDINGS_MAX	50

/**
 * struct finding - the strongest episode of one rule in one place
 * @sheet: where
 * @id: likewise
 * @lookout: the rule and the figure
 * @trail: has the episode
 * @others: the places where the same held at that time
 * @text: its sentences
 */
struct finding {
	const struct sheet *sheet;
	const char *id;
	const struct lookout *lookout;
	const struct trail *trail;
	struct strings others;
	char *text;
};

/* The gravest first */
struct findings {
	struct finding *item;
	size_t count;
};

struct findings findings_of(const struct report *report);
void findings_free(struct findings *findings);

#define __autofindings __attribute__((__cleanup__(findings_free)))

static inline bool finding_is_grave(const struct finding *finding)
{
	return finding->lookout->rule->gravity >= GRAVE;
}

#endif /* _FINDINGS_H */
