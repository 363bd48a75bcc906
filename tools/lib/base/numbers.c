// SPDX-License-Identifier: GPL-2.0
/* Sets of CPUs or partitions, written as the kernel writes them. */
#include "lib/base/numbers.h"

bool numbers_has(const struct numbers *numbers, u64 number)
{
	for (size_t i = 0; i < numbers->count; i++)
		if (numbers->item[i] == number)
			return true;
	return false;
}

bool numbers_parse(struct numbers *numbers, const char *list)
{
	struct strings ranges __autostrings = strings_split(list, ",");

	for (size_t i = 0; i < ranges.count; i++) {
		char *end = ranges.item[i], *start = strsep(&end, "-");
		u64 low, high;

		if (!parse_u64(start, &low) || !parse_u64(end ?: start, &high) ||
		    low > high || high > U16_MAX)
			return false;
		numbers->item = xgrow(numbers->item, numbers->count + high - low + 1, sizeof(u64));
		for (; low <= high; low++)
			if (!numbers_has(numbers, low))
				numbers->item[numbers->count++] = low;
	}
	return ranges.count;
}

void numbers_free(struct numbers *numbers)
{
	free(numbers->item);
	*numbers = (struct numbers){};
}
