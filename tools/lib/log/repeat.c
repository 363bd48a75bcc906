// SPDX-License-Identifier: GPL-2.0
/* The rows that a watch log repeats. */
#include "lib/log/repeat.h"

/* With these, what is kept has a bound. */
#define ROWS_MAX	LOG_SERIES_MAX
#define WORDS_MAX	256
/* A double holds so many digits, and so high a power of ten, exactly. */
#define DIGITS_MAX	15
#define POWER_MAX	22

static const char *add_digits(const char *text, u64 *number)
{
	while ((unsigned int)(*text - '0') < 10)
		*number = *number * 10 + *text++ - '0';
	return text;
}

/* The end of a number such as 1.5 or 1.5e+12, which is then just what strtod() gives; or NULL */
static const char *plain_real(const char *text, double *real)
{
	static const double powers[POWER_MAX + 1] = {
		1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
		1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
	};
	u64 digits = 0, exponent = 0;
	const char *point = add_digits(text, &digits);
	const char *end = *point == '.' ? add_digits(point + 1, &digits) : point;
	long power = *point == '.' ? point + 1 - end : 0;

	if (point == text || point - text - power > DIGITS_MAX)
		return NULL;
	if (end[0] == 'e' && end[1] == '+') {
		if (add_digits(end + 2, &exponent) != end + 4 || exponent > POWER_MAX)
			return NULL;
		end += 4;
		power += exponent;
	}
	*real = power < 0 ? digits / powers[-power] : digits * powers[power];
	return *real < 1e30 ? end : NULL;
}

static const char *skip(const char *text, const char *end, const char *known, size_t len)
{
	return text && end - text >= (ptrdiff_t)len && !memcmp(text, known, len) ? text + len : NULL;
}

const struct known_row *repeats_match(struct repeats *repeats, const char *line, const char *end,
				      double *value, double *seconds)
{
	const struct known_row *row = repeats->next < repeats->count ? &repeats->row[repeats->next] : NULL;

	if (!row || !row->words)
		return NULL;
	line = skip(line, end, row->words, row->words_len);
	line = skip(line ? plain_real(line, value) : NULL, end, row->unit, row->unit_len);
	if (skip(line ? plain_real(line, seconds) : NULL, end, ",", 1) != end)
		return NULL;
	repeats->next++;
	return row;
}

void repeats_learn(struct repeats *repeats, const char *line, const char *end,
		   const char *const cells[3], struct account *account)
{
	char *tail __autofree = xasprintf(",%s,%s,%s,", cells[0], cells[1], cells[2]);
	ptrdiff_t len = end - line - (ptrdiff_t)strlen(tail) + 1;
	struct known_row *row;

	if (repeats->next == ROWS_MAX)
		return;
	if (repeats->next == repeats->count)
		push(repeats->row, repeats->count, (struct known_row){});
	row = &repeats->row[repeats->next++];
	if (len < 2 || end - line > WORDS_MAX || memcmp(line + len - 1, tail, strlen(tail)))
		return;
	free(row->words);
	free(row->unit);
	*row = (struct known_row){
		memcpy(xcalloc(len, 1), line, len), xasprintf(",%s,", cells[1]), len, strlen(cells[1]) + 2,
		account
	};
}

void repeats_free(struct repeats *repeats)
{
	for_each(row, repeats->row, repeats->count) {
		free(row->words);
		free(row->unit);
	}
	free(repeats->row);
}
