/* SPDX-License-Identifier: GPL-2.0 */
/* Reading a log of any format, as a command line names it. */
#ifndef LOG_READ_H
#define LOG_READ_H

#include "lib/log/log.h"

/* Returns NULL, or the line and cause of a fault as a string to free. */
char *log_read(struct log *log, FILE *file);

/* --machine is 'Z', --dates 'D' and --hex 'X'.  Other options are left alone. */
void log_option(struct log *log, int option);
/* For a message, as a string to free */
char *log_name(const char *path);
/* Open a file or "-", or die. */
FILE *open_log(const char *path);
/* Read a file or "-", with progress on a terminal, or die. */
void read_log_file(struct log *log, const char *path);

#endif /* LOG_READ_H */
