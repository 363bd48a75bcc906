/* SPDX-License-Identifier: GPL-2.0 */
/* One family's part of a machine to simulate. */
#ifndef PROFILE_PART_H
#define PROFILE_PART_H

#include "lib/pmu/family.h"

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
 * @make_catalog: from a list of events; set by a program that plays profiles
 */
struct part {
	bool present;
	struct setting *settings;
	size_t count;
	struct blob (*make_catalog)(const char *path);
};

/**
 * struct profile_format - a family's directory in a profile.  Every member is optional.
 * @family: whose
 * @detect: whether there is something to capture, though no driver runs
 * @capture: save it in @dir.  @pmu may be NULL
 * @read: the other way.  Dies with the file and the cause
 */
struct profile_format {
	const struct family *family;
	bool (*detect)(void);
	void (*capture)(const char *dir, const struct pmu *pmu);
	void (*read)(struct part *part, const char *dir);
};

/* These replace an earlier setting of @file in its place.  The part owns @data. */
void part_set(struct part *part, const char *file, struct blob data);
__printf(3, 4) void part_printf(struct part *part, const char *file, const char *fmt, ...);
struct setting *part_find(const struct part *part, const char *file);

/* A family without one gets one that is empty. */
const struct profile_format *format_of(const struct family *family);

#endif /* PROFILE_PART_H */
