/* SPDX-License-Identifier: GPL-2.0 */
/* Commands, their options and their help. */
#ifndef BASE_COMMAND_H
#define BASE_COMMAND_H

#include <getopt.h>

#include "lib/base/json.h"
#include "lib/base/terminal.h"

#define EXIT_USAGE	2

/**
 * struct command - one job of fwpmu
 * @name: its words on the command line, such as "sim start"
 * @arguments: what follows them, for the usage line
 * @summary: its line in a list of commands
 * @help: the rest of its --help
 * @run: argv[0] is the last word of @name.  Returns the exit status.  Without it,
 *	the command is the program fwpmu-NAME
 */
struct command {
	const char *name;
	const char *arguments;
	const char *summary;
	const char *help;
	int (*run)(int argc, char **argv);
};

/*
 * All of main(), for a program whose @commands end with NULL and have names that begin
 * with @group.  With no @purpose, the program is its one command.
 */
int command_main(const char *group, const char *purpose, const struct command *const *commands,
		 char **argv);

/* Complain about the command line of the running command, and exit. */
__printf(1, 2) _Noreturn void usage_error(const char *fmt, ...);

/*
 * getopt_long(), which does not return for a bad option.  An option whose
 * value is a lower-case letter has that short form; others take an upper-case
 * one.  A negative number is an operand.
 */
int next_option(int argc, char **argv, const struct option *options);
extern const struct option no_options[];
/* The value of an option with an upper-case short form.  That form gives the plain letter. */
#define SHORT(letter)	(0x100 | (letter))

/* After the last option: the operands, of which there must be so many, then NULL. */
char **operands(size_t least, size_t most);

u64 number_argument(const char *what, const char *text, u64 least, u64 most);
double seconds_argument(const char *what, const char *text);

#endif /* BASE_COMMAND_H */
