/* SPDX-License-Identifier: GPL-2.0 */
/* Sets of CPUs or partitions, written as the kernel writes them: "0,4-7". */
#ifndef BASE_NUMBERS_H
#define BASE_NUMBERS_H

#include "lib/base/list.h"

struct numbers {
	u64 *item;
	size_t count;
};

/* Add those of @list, none above 65535, that are not there yet.  False if it is no list. */
bool numbers_parse(struct numbers *numbers, const char *list);
bool numbers_has(const struct numbers *numbers, u64 number);
void numbers_free(struct numbers *numbers);

#define __autonumbers __attribute__((__cleanup__(numbers_free)))

#endif /* BASE_NUMBERS_H */
