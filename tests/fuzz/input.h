/* SPDX-License-Identifier: GPL-2.0 */
/* A fuzzer's input as a row of choices, which are 0 once it is used up. */
#ifndef INPUT_H
#define INPUT_H

#include <fwpmu/pure.h>

static const u8 *input;
static size_t input_left;

static inline unsigned int take(void)
{
	if (!input_left)
		return 0;
	input_left--;
	return *input++;
}

#endif /* INPUT_H */
