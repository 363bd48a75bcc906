/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Each interval of a watch log repeats the rows of the last, with other numbers.
 * A line that does so to the byte needs neither splitting nor looking up, which
 * would be most of a report's time.
 */
#ifndef LOG_REPEAT_H
#define LOG_REPEAT_H

#include "lib/log/ledger.h"

/* What a line has between its time and its value, and between that and its seconds */
struct known_row {
	char *words, *unit;
	size_t words_len, unit_len;
	struct account *account;	/* NULL for a row that is left out */
};

/* The rows of an interval by their position, and the one that is due */
struct repeats {
	struct known_row *row;
	size_t count, next;
};

/* If the @line from after its time is the row that is due, move on and return that. */
const struct known_row *repeats_match(struct repeats *repeats, const char *line, const char *end,
				      double *value, double *seconds);
/* Move on past a row that was read in full, and which ends in these three cells and an empty one. */
void repeats_learn(struct repeats *repeats, const char *line, const char *end,
		   const char *const cells[3], struct account *account);
void repeats_free(struct repeats *repeats);

#endif /* LOG_REPEAT_H */
