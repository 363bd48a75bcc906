/* SPDX-License-Identifier: GPL-2.0 */
/* The three programs as one command. */
#ifndef COMMAND_DISPATCH_H
#define COMMAND_DISPATCH_H

#include "lib/command/command.h"

/*
 * All of main(), for a program that has these @commands, then NULL.  For
 * fwpmu-NAME, @program is that NAME: the first word of each of them.
 */
int dispatch(const char *program, const struct command *const *commands, char **argv);

#endif /* COMMAND_DISPATCH_H */
