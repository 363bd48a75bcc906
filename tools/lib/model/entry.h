/* SPDX-License-Identifier: GPL-2.0 */
/* One entry of a file of metrics, and its members.  What these return belongs to the library. */
#ifndef MODEL_ENTRY_H
#define MODEL_ENTRY_H

#include "lib/model/library.h"

/* An entry, the word of its "Each" that stands for "{}" this time, and its first fault */
struct entry {
	struct library *library;
	json_t *json;
	const char *each;
	char *fault;
};

void *owned(struct library *library, void *memory);
struct strings owned_list(struct library *library, struct strings list);
/* Fit for a terminal; NULL if there is no @fallback either. */
char *member(struct entry *entry, const char *key, const char *fallback);
struct strings members(struct entry *entry, const char *key);
/* Names of metrics and of groups, as the metrics' own names */
struct strings member_metrics(struct entry *entry, const char *key);
/* One that is 0 or more */
double member_number(struct entry *entry, const char *key, double fallback);

#endif /* MODEL_ENTRY_H */
