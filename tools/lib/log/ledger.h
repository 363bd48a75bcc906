/* SPDX-License-Identifier: GPL-2.0 */
/* In a log with a row for each counter: which rows an interval has, lacks and repeats. */
#ifndef LOG_LEDGER_H
#define LOG_LEDGER_H

#include "lib/log/log.h"

/* What one row says.  @share is the percentage of the time that was counted, if it tells. */
struct amount {
	double value, share;
	enum gap gap;
};

/**
 * struct account - one counter, under whichever names the log has it
 * @sheet: where its amounts go
 * @place: likewise
 * @column: likewise
 * @part: it is one of several that add up to that value
 * @rises: the value is a level, but the rows have only what it rose by
 * @interval: the last one that had a row
 * @rows: how many had
 * @now: the best of those rows
 * @level: the sum of the rises
 * @copies: where two rows were both counted all the time, the sum of either
 */
struct account {
	const struct sheet *sheet;
	struct reading *place;
	int column;
	bool part, rises;

	u64 interval, rows;
	struct amount now;
	double level, copies[2];
};

/**
 * struct ledger - the counters of one run of a program.  Set @log.
 * @log: gets their values
 * @index: of @account
 * @account: in the order of their first rows
 * @count: how many
 * @known: how many there were before the present interval
 * @closed: intervals so far
 */
struct ledger {
	struct log *log;
	json_t *index;
	struct account **account;
	size_t count, known;
	u64 closed;
};

/* Made if it is new; NULL after a fault.  @member tells the parts of a sum apart, or is NULL. */
struct account *ledger_account(struct ledger *ledger, struct sheet *sheet, struct reading *place,
			       int column, const char *member);
void ledger_put(struct ledger *ledger, struct account *account, struct amount amount, u64 line);
/* The present interval has the counters of those before it, and no others. */
bool ledger_agrees(const struct ledger *ledger);
/* It lacks some that it should have, and has no new ones. */
bool ledger_falls_short(const struct ledger *ledger);
/* Give the places their values, and a gap for a missing row.  The interval began at @line. */
void ledger_close(struct ledger *ledger, u64 line);
/* At the end of a run.  The ledger is then empty. */
void ledger_finish(struct ledger *ledger);

#endif /* LOG_LEDGER_H */
