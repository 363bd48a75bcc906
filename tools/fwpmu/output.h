/* SPDX-License-Identifier: GPL-2.0 */
/* Standard output, as text and as JSON. */
#ifndef OUTPUT_H
#define OUTPUT_H

#include <jansson.h>
#include <sys/ioctl.h>

#include "util.h"

/* A member that is a string, or "". */
const char *json_text(json_t *object, const char *key);
/* JSON's integers end at 2^63; past that, the nearest real has to do. */
json_t *json_u64(u64 value);
/* Print a document and drop the reference. */
void json_print(json_t *json, size_t flags);

/* Print @text after @lead, with later lines indented as far. */
void print_wrapped(const char *lead, const char *text);
/* Zeroes if the output is no terminal; no rows if it does not tell. */
struct winsize terminal_size(void);
/* Dies if anything could not be written. */
void flush_output(void);

#endif /* OUTPUT_H */
