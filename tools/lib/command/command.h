/* SPDX-License-Identifier: GPL-2.0 */
/* Commands, their options and their help. */
#ifndef COMMAND_COMMAND_H
#define COMMAND_COMMAND_H

#include "lib/base/terminal.h"

#define EXIT_USAGE	2

/**
 * struct command - one job of fwpmu
 * @name: its words on the command line, such as "sim start"
 * @arguments: what follows them, for the usage line
 * @help: the rest of its --help
 * @run: argv[0] is the last word of @name.  Returns the exit status
 */
struct command {
	const char *name;
	const char *arguments;
	const char *help;
	int (*run)(char **argv);
};

/* One option; a table of them ends with a NULL @name */
struct flag {
	const char *name;			/* without its "--" */
	char letter;				/* its short form, if it has one */
	bool *on;				/* it has no value, and sets this */
	const char **value;			/* or it has one, and the last goes here */
	struct strings *values;			/* or each goes here */
	void (*take)(const char *value);	/* or each is given to this */
};

/* Run a command, or print its help. */
int command_run(const struct command *command, char **argv, bool help);
bool is_help(const char *word);
/* Complain about the command line of the running command, and exit. */
__printf(1, 2) _Noreturn void usage_error(const char *fmt, ...);

/*
 * Take the options in @flags, which may be NULL.  Returns the operands, of which there
 * must be so many, then NULL.  A negative number is an operand.
 */
char **parse_arguments(char **argv, const struct flag *flags, size_t least, size_t most);
u64 number_argument(const char *what, const char *text, u64 least, u64 most);
double seconds_argument(const char *what, const char *text);

#endif /* COMMAND_COMMAND_H */
