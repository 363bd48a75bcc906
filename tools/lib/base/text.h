/* SPDX-License-Identifier: GPL-2.0 */
/* Strings, and the numbers in them. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "lib/base/memory.h"

#define BYTE_ORDER_MARK	"\xef\xbb\xbf"

/* Add to a string that is NULL at first, with @separator between the pieces. */
__printf(3, 4) void append(char **list, const char *separator, const char *fmt, ...);

/*
 * A copy of text that somebody else wrote, fit for a terminal: printable UTF-8,
 * with '?' for each other byte.  Clean it again after cutting it by bytes.
 */
char *clean_copy(const char *text, size_t len);
/* The same of a string, in place */
char *cleaned(char *text);
/* The columns that it takes on a terminal */
size_t text_width(const char *text);
/* How many of its bytes fit into *@columns, which becomes the columns that they take */
size_t text_fit(const char *text, size_t *columns);
/* Cut white space off both ends, in place. */
char *trim(char *text);
bool starts_with(const char *text, const char *start);
bool ends_with(const char *text, const char *end);
const char *plural(u64 count);

/* Decimal, or hexadecimal after 0x: no sign, no octal and nothing left over. */
bool parse_u64(const char *text, u64 *value);
/* Hexadecimal, with or without 0x. */
bool parse_hex(const char *text, u64 *value);

#endif /* BASE_TEXT_H */
