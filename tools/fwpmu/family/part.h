/* SPDX-License-Identifier: GPL-2.0 */
/* One family's part of a machine to simulate. */
#ifndef FAMILY_PART_H
#define FAMILY_PART_H

#include "system/file.h"

/* What to write to one of the simulator's files; text goes a line at a time. */
struct setting {
	const char *file;
	struct blob data;
	bool text;
};

/**
 * struct part - the settings of one model; it keeps its defaults for the rest
 * @present: the machine has this family
 * @settings: in the order in which they are written
 * @count: of those
 */
struct part {
	bool present;
	struct setting *settings;
	size_t count;
};

/* These replace an earlier setting of @file in its place.  The part owns @data. */
void part_set(struct part *part, const char *file, struct blob data);
__printf(3, 4) void part_printf(struct part *part, const char *file, const char *fmt, ...);
struct setting *part_find(const struct part *part, const char *file);

/* Write the settings to a model of the running simulator, or die. */
void part_play(const struct part *part, const char *model);
void part_free(struct part *part);

#endif /* FAMILY_PART_H */
