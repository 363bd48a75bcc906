/* SPDX-License-Identifier: GPL-2.0 */
/* A file of the simulator as a line of a scenario. */
#ifndef SIM_MODEL_CONTROL_H
#define SIM_MODEL_CONTROL_H

#include "lib/base/list.h"

enum control_effect {
	KEEPS_SHAPE,
	/* Afterwards the machine may have other counters. */
	RESHAPES,
	/* The same, and the driver must not be loaded meanwhile. */
	RELOADS,
};

/**
 * struct control - one verb; a table of them ends with a NULL @verb
 * @verb: in lower case, with '-' between its words
 * @file: the file of the model that takes its arguments
 * @usage: the arguments.  Each is a range "0..9", a choice "on|off", N, CODE,
 *	HEX or CPU, or another word in capitals that is left to @check.  Brackets
 *	make one optional, and "..." after them lets it repeat
 * @check: optional; NULL, or what is wrong with the @args as a string to free.
 *	If @reshaped, the machine of now says nothing of what exists by then
 * @effect: on later lines
 */
struct control {
	const char *verb;
	const char *file;
	const char *usage;
	char *(*check)(const struct strings *args, bool reshaped);
	enum control_effect effect;
};

/* NULL and the line to write in *@line, or what is wrong.  Both are to be freed. */
char *control_parse(const struct control *control, char *const *args, size_t count, bool reshaped,
		    char **line);

/* A status of firmware, which may be negative */
bool parse_status(const char *text, long *status);
/* NULL, or a line to free that says that there is no such CPU */
char *cpu_problem(u64 cpu);

#endif /* SIM_MODEL_CONTROL_H */
