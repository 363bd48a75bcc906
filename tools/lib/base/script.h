/* SPDX-License-Identifier: GPL-2.0 */
/* Text files that people write, with one statement on each line. */
#ifndef BASE_SCRIPT_H
#define BASE_SCRIPT_H

#include "lib/base/list.h"

#define SCRIPT_LINE_USUAL	1000
#define SCRIPT_LINE_MAX		65535

/* @number is that of the line last read.  Set @file and @name, or call script_open(). */
struct script {
	FILE *file;
	const char *name;
	unsigned int number;
	bool long_lines;	/* up to SCRIPT_LINE_MAX */
	char line[SCRIPT_LINE_MAX + 1];
};

/* Dies if it cannot.  @path must outlive the script. */
void script_open(struct script *script, const char *path);
/* The next line that is not empty, without its comment and trimmed; or NULL. */
char *script_next(struct script *script);
/* Its words.  Spaces beside a comma or an equals sign do not part them. */
struct strings script_words(const char *line);
/* What stands between the brackets of a line "[TITLE]"; NULL for another line. */
char *script_title(const struct script *script, char *line);

/* Die with the file, the line's number and the cause. */
__printf(2, 3) _Noreturn void script_die(const struct script *script, const char *fmt, ...);
/* The same if there is a @problem */
void script_check(const struct script *script, const char *problem);

#endif /* BASE_SCRIPT_H */
