/* SPDX-License-Identifier: GPL-2.0 */
/* Standard output as text. */
#ifndef BASE_TERMINAL_H
#define BASE_TERMINAL_H

#include <sys/ioctl.h>

#include "lib/base/json.h"

/* Print @text after @lead, with later lines indented as far; nothing if it is empty. */
void print_wrapped(const char *lead, const char *text);
/* The same for a member that is a string, or a list of them */
void print_member(const char *lead, json_t *object, const char *key, const char *separator);
/* A cell of CSV.  Names come from firmware and from files, and must not pass for a formula. */
void print_cell(const char *text);
/* Zeroes if the output is no terminal; no rows if it does not tell. */
struct winsize terminal_size(void);
/* Dies if anything could not be written. */
void flush_output(void);

#endif /* BASE_TERMINAL_H */
