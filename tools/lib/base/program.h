/* SPDX-License-Identifier: GPL-2.0 */
/* Other programs, and where this one is. */
#ifndef BASE_PROGRAM_H
#define BASE_PROGRAM_H

#include "lib/base/file.h"

/* This program's directory, as a string to free; NULL without /proc. */
char *program_directory(void);

/*
 * Run the words of @command, with any @input.  Take what it writes to the descriptors
 * whose bits are in @taken.  Returns its wait status, or a negative errno if it cannot run.
 */
int program_run(const char *command, FILE *input, unsigned int taken, struct blob *output);

#endif /* BASE_PROGRAM_H */
