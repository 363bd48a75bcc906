/* SPDX-License-Identifier: GPL-2.0 */
/* Reading a log of any format, as a command line names it. */
#ifndef LOG_READ_H
#define LOG_READ_H

#include "lib/log/log.h"

/* Returns NULL, or the line and cause of a fault as a string to free. */
char *log_read(struct log *log, FILE *file);

/* Take the values of --machine, --dates and --running-sums, or NULL. */
void log_settle(struct log *log, const char *machine, const char *dates, const char *sums);
/* For a message, as a string to free */
char *log_name(const char *path);
/* Open a file or "-", or die. */
FILE *open_log(const char *path);
/* Read a file or "-", with progress on a terminal, or die. */
void read_log_file(struct log *log, const char *path);

#endif /* LOG_READ_H */
