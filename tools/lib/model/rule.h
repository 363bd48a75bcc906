/* SPDX-License-Identifier: GPL-2.0 */
/* Rules for findings, as a file of metrics has them. */
#ifndef MODEL_RULE_H
#define MODEL_RULE_H

#include "lib/model/entry.h"

/* A finding is grave from this gravity on. */
#define GRAVE	5

/**
 * struct rule - what deserves a finding.  Documentation/findings.md has the members.
 * @name: FindingName
 * @text: its sentence
 * @gravity: from 1 to 9; 0 switches it off
 * @scopes: the kinds of place that it looks at; none for all
 * @metrics: it looks at each; with none, at time without readings
 * @named: those as the file names them, perhaps by their groups
 * @above: a value at which it begins to hold
 * @until: and one below which it ends
 * @per: those two are for each unit of this metric, but at least for one; or NULL
 * @times: or it holds at so many times the place's usual value
 * @with: and only if this metric rises in other places meanwhile; or NULL
 * @with_times: to so many times their usual
 * @steady: while this one does not; or NULL
 */
struct rule {
	char *name, *text;
	int gravity;
	struct strings scopes, metrics, named;
	double above, until;
	char *per;
	double times;
	char *with;
	double with_times;
	char *steady;
};

/* It replaces one of the same name. */
void rule_add(struct library *library, struct entry *entry);
/* When it holds, in words; to free */
char *rule_condition(const struct rule *rule);

#endif /* MODEL_RULE_H */
