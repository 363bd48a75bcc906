/* SPDX-License-Identifier: GPL-2.0 */
/* Standard output as text. */
#ifndef OUTPUT_TERMINAL_H
#define OUTPUT_TERMINAL_H

#include <sys/ioctl.h>

#include "system/list.h"

/* Print @text after @lead, with later lines indented as far. */
void print_wrapped(const char *lead, const char *text);
/* Zeroes if the output is no terminal; no rows if it does not tell. */
struct winsize terminal_size(void);
/* Dies if anything could not be written. */
void flush_output(void);

#endif /* OUTPUT_TERMINAL_H */
