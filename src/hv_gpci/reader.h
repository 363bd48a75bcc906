/* SPDX-License-Identifier: GPL-2.0 */
/* From counters to as few calls as bring them. */
#ifndef GPCI_READER_H
#define GPCI_READER_H

#include "wire.h"

/* All counters of 1,000 partitions take 38 replies. */
#define GPCI_KEPT		64
/* Calls of one callback that may bring less than half of what fits */
#define GPCI_POOR_CALLS		16

/**
 * struct gpci_counter - what one event counts
 * @question: its element
 * @offset: from the start of that, and perhaps past its end
 * @length: 1 to 8 bytes
 * @err: 0; -ENODATA if it is absent; or as gpci_call()
 * @value: its last good value, extended to 64 bits
 * @epoch: changes if that is of another machine or another element
 * @serial: of the last reply that settled it
 * @next: in a list of those to read
 */
struct gpci_counter {
	struct gpci_question question;
	u16 offset;
	u8 length;
	int err;
	u64 value, epoch, serial;
	struct gpci_counter *next;
};

/**
 * struct gpci_kept - a reply that may serve again
 * @reply: the reply
 * @err: as gpci_call() returned
 * @moves: the migrations before it
 * @asked_ns: when it was asked for
 * @ahead: that was for a read that reads ahead
 */
struct gpci_kept {
	struct gpci_reply reply;
	int err;
	u32 moves;
	u64 asked_ns;
	bool ahead;
};

/* Reply number n is at @kept[n % GPCI_KEPT], and @serial is the latest. */
struct gpci_reader {
	struct gpci_kept kept[GPCI_KEPT];
	u64 serial;
};

bool gpci_read(struct gpci_reader *reader, struct gpci_counter *list, bool ahead,
	       unsigned int *poor_calls);
bool gpci_recall(struct gpci_reader *reader, struct gpci_counter *counter, u64 since_ns,
		 bool ahead);

static inline const struct gpci_reply *gpci_latest(const struct gpci_reader *reader)
{
	return &reader->kept[reader->serial % GPCI_KEPT].reply;
}

/*
 * Whoever links the reader has this.  It asks firmware the reply's question, and
 * sets @moves and @asked_ns.  Returns 0, or the error for the counters that wait for it;
 * after -EBUSY, no further call is made.
 */
int gpci_call(struct gpci_reader *reader, struct gpci_kept *kept);

#endif /* GPCI_READER_H */
