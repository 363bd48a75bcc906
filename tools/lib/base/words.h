/* SPDX-License-Identifier: GPL-2.0 */
/* Small text files that people edit.  Each function dies with the file and the cause. */
#ifndef BASE_WORDS_H
#define BASE_WORDS_H

#include "lib/base/file.h"

/* Without comments; at least one */
struct strings read_lines(const char *path);
struct strings read_words(const char *path);
/* A word of a file, fit for a message */
char *word_shown(const char *word);
u64 word_number(const char *path, const char *word, u64 least, u64 most);
/* A file of one number */
u64 read_number(const char *dir, const char *file, u64 least, u64 most);

#endif /* BASE_WORDS_H */
