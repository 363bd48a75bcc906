/* SPDX-License-Identifier: GPL-2.0 */
/* What the commands that read logs have in common. */
#ifndef COMMAND_LOGS_H
#define COMMAND_LOGS_H

#include "source/log/log.h"

/* --machine is 'Z', --dates 'D' and --hex 'X'.  Other options are left alone. */
void log_option(struct log *log, int option);
/* For a message, as a string to free */
char *log_name(const char *path);
/* Open a file or "-", or die. */
FILE *open_log(const char *path);
/* Read a file or "-", with progress on a terminal, or die. */
void read_log_file(struct log *log, const char *path);

#endif /* COMMAND_LOGS_H */
