/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The reader gets a set of counters out of firmware, whatever firmware does.
 * Like the planner it is pure code: it neither allocates, locks nor waits.
 */
#ifndef HV24X7_READER_H
#define HV24X7_READER_H

#include "wire.h"

/* More different counters than this never fit one call. */
#define HV24X7_MAX_WINDOW	512
#define HV24X7_MAX_PROBES	32

struct hv24x7_reader;

/**
 * struct hv24x7_reader_ops - the reader's surroundings
 * @call: make the hypercall with the reader's buffers.  Returns 0, -EBUSY,
 *	-EACCES for a lack of privilege, -EINVAL for a bad parameter, or another
 *	negative errno
 * @failed: report a failure; @rect is the request at fault or NULL, and @why
 *	is NULL if the hypercall itself failed
 * @fell_back: report that rectangles are off for good
 * @now_ms: a monotonic clock
 * @next: for read-ahead, the counter enabled after this one, or NULL
 */
struct hv24x7_reader_ops {
	int (*call)(struct hv24x7_reader *reader);
	void (*failed)(struct hv24x7_reader *reader, int err,
		       const struct hv24x7_rect *rect, const char *why);
	void (*fell_back)(struct hv24x7_reader *reader, const char *why);
	u64 (*now_ms)(struct hv24x7_reader *reader);
	struct hv24x7_counter *(*next)(struct hv24x7_counter *counter);
};

/**
 * struct hv24x7_trust - what is known of firmware's way with rectangles
 * @off: it refuses them or gets them wrong
 * @proven: shapes that have passed the check
 * @tried: shapes that are not checked again before @retry_ms
 * @retry_ms: see @tried
 * @checks: how many there have been
 */
struct hv24x7_trust {
	bool off;
	unsigned int proven;
	unsigned int tried;
	u64 retry_ms;
	unsigned int checks;
};

/**
 * struct hv24x7_reader - state and working memory of one reader
 * @ops: see there
 * @request: the request buffer
 * @result: the result buffer
 * @layout: the owner sets it up, and the reader corrects its @groups
 * @moves: the owner's count of migrations, as of the last call
 * @machine: changes with @moves and with the identifiers in @reply
 * @trust: see there
 * @call: the latest call
 * @reply: and its reply
 * @window: read-ahead's counters, in the order that @ops gave them
 */
struct hv24x7_reader {
	const struct hv24x7_reader_ops *ops;
	void *request;
	void *result;
	struct hv24x7_layout layout;
	unsigned int moves;
	u64 machine;
	struct hv24x7_trust trust;
	struct hv24x7_call call;
	struct hv24x7_reply reply;
	struct hv24x7_counter *window[HV24X7_MAX_WINDOW];

	/* private: */
	unsigned int shapes;	/* what the read in progress may still use */
	unsigned int checked;	/* what it has put to the check */
	u64 orders;		/* sets arranged so far */
	struct hv24x7_counter *arranged[HV24X7_MAX_WINDOW];
	struct hv24x7_probes {
		unsigned int count;
		struct hv24x7_counter counters[HV24X7_MAX_PROBES];
		struct hv24x7_counter *list[HV24X7_MAX_PROBES];
		u64 before[HV24X7_MAX_PROBES];
		u64 middle[HV24X7_MAX_PROBES];
		u64 after[HV24X7_MAX_PROBES];
	} probes;
};

void hv24x7_read(struct hv24x7_reader *reader, struct hv24x7_counter **counters,
		 unsigned int count);
unsigned int hv24x7_read_ahead(struct hv24x7_reader *reader,
			       struct hv24x7_counter *counter);

/* Between reader.c and trust.c */
int hv24x7_exchange(struct hv24x7_reader *reader, const char **why);
void hv24x7_trust_begin(struct hv24x7_reader *reader);
bool hv24x7_trust_call(struct hv24x7_reader *reader);

#endif /* HV24X7_READER_H */
