/* SPDX-License-Identifier: GPL-2.0 */
/* What a reader of a log's figures should know, with how often and where it applies. */
#ifndef LOG_NOTES_H
#define LOG_NOTES_H

#include "lib/base/list.h"

/**
 * struct notes - one for each format string, so that their number has a bound
 * @file: if set, the name of the file being read, which then goes with each line
 * @item: private
 * @count: private
 */
struct notes {
	const char *file;
	struct counted_note *item;
	size_t count;
};

/* A sentence without its full stop.  The first one's arguments are kept.  @line may be 0. */
__printf(3, 4) void notes_add(struct notes *notes, u64 line, const char *fmt, ...);
/* Add each to @list, fit for a terminal. */
void notes_list(const struct notes *notes, struct strings *list);
void notes_free(struct notes *notes);

#endif /* LOG_NOTES_H */
