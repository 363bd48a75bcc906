/* SPDX-License-Identifier: GPL-2.0 */
/* The part of a log that the user wants: --from, --to and --only. */
#ifndef _CHOICE_H
#define _CHOICE_H

#include "fwpmu-report/clock.h"
#include "lib/log/log.h"

/* A time as it was given.  One that is @daily has no date; one that is not dated counts from the start. */
struct bound {
	const char *text;
	struct clock clock;
	bool daily;
};

/* A place, some by their numbers, or with no @id all of a kind */
struct wish {
	char *scope, *id;
	struct numbers numbers;
};

struct choice {
	struct bound from, to;
	struct wish *wishes;
	size_t wish_count;
};

/* These end the program with a usage error. */
void choice_set_times(struct choice *choice, const char *from, const char *to, enum date_order dates);
void choice_add_places(struct choice *choice, const char *list);

/**
 * struct sieve - a choice, applied to one log.  Set the first.
 * @choice: which
 * @settled: the log has begun, so that the next four are known
 * @start: its clock then
 * @from: on that clock
 * @to: likewise
 * @said: a note says which day was taken
 * @granted: for each wish, whether the log had such a place
 * @sheets: for each place so far whether it is wanted, and its reading while that is hidden
 */
struct sieve {
	const struct choice *choice;
	bool settled;
	struct clock start;
	double from, to;
	bool said;
	bool *granted;
	struct sifted {
		struct sifted_place {
			bool wanted;
			struct reading kept;
		} *place;
		size_t count;
	} sheets[LOG_SHEETS_MAX];
};

enum when { TOO_EARLY, IN_TIME, TOO_LATE };

/* Where the middle of the log's present interval lies */
enum when sieve_time(struct sieve *sieve, struct log *log);
/* Make the places that are not wanted absent from the present interval, and bring them back. */
void sieve_hide(struct sieve *sieve, const struct log *log);
void sieve_restore(struct sieve *sieve, const struct log *log);
/* The wishes that the log has no place for, to free; or NULL */
char *sieve_unmet(const struct sieve *sieve);
void sieve_free(struct sieve *sieve);

#endif /* _CHOICE_H */
