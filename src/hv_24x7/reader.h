/* SPDX-License-Identifier: GPL-2.0 */
/* The reader gets a set of counters out of firmware, within a budget of calls. */
#ifndef HV24X7_READER_H
#define HV24X7_READER_H

#include "channel.h"

/* The largest group that perf can read.  Larger sets go in parts. */
#define HV24X7_MAX_SET		2048
/* A callback may make twice the calls that healthy firmware needs, and this many more. */
#define HV24X7_SPARE_CALLS	16
/* A checkpoint makes no more than this in all. */
#define HV24X7_BACKGROUND_CALLS	3
/* What one read-ahead may take.  Nobody has asked for it, so it has to stay below a millisecond. */
#define HV24X7_RUN_CALLS	2
#define HV24X7_MAX_RUN		576

struct hv24x7_reader;

/**
 * struct hv24x7_shortcut - a way to the same answers in fewer calls
 * @plan: sees each set first.  Returns 0 to leave it alone; or else the calls that
 *	it needs, after pointing the reader's set at the order in which it wants them
 * @ask: stands in for hv24x7_ask() in such a read, except for doubted counters.
 *	A request that it leaves to the reader's judgement is for one place.
 *	-EAGAIN means that the call says nothing about the counters that it missed
 * @size_run: stands in for hv24x7_size_run()
 *
 * The reader is whole without one.
 */
struct hv24x7_shortcut {
	unsigned int (*plan)(struct hv24x7_reader *reader);
	int (*ask)(struct hv24x7_reader *reader, struct hv24x7_counter *const *counters,
		   unsigned int count);
	unsigned int (*size_run)(struct hv24x7_reader *reader,
				 struct hv24x7_counter *const *counters, unsigned int count,
				 bool more);
};

/* The read under way */
struct hv24x7_read {
	struct hv24x7_counter *const *set;
	unsigned int count;
	bool by_shortcut;	/* the shortcut has a plan for it */
	bool troubled;		/* a call has gone wrong, or some counter is not simply trusted */
	bool refusal;		/* firmware has refused some place */
	bool sampled;		/* a counter was asked for alone, to learn its thread groups */
};

struct hv24x7_reader {
	struct hv24x7_channel *channel;
	const struct hv24x7_shortcut *shortcut;		/* or NULL */
	void *shortcut_data;
	unsigned int budget;	/* calls that it may still make */
	unsigned int callbacks;	/* so far */
	bool wants_worker;	/* it has left something to process context; the owner clears this */
	struct hv24x7_read read;
	struct hv24x7_counter *queue[HV24X7_MAX_SET];	/* the counters of one tier */
};

/*
 * The reader's owner supplies this: report a failure of the latest call.
 * @request is the one at fault or NULL; @why is NULL if the call itself failed.
 */
void hv24x7_report_failure(struct hv24x7_channel *channel, int err,
			   const struct hv24x7_request *request, const char *why);

/* A callback has one budget, and is one miss at most for a place. */
static inline void hv24x7_begin_callback(struct hv24x7_reader *reader)
{
	reader->callbacks++;
	reader->budget = HV24X7_SPARE_CALLS;
}

/* A run is offered an eighth more than the tool's pace promises, to let that vary. */
static inline unsigned int hv24x7_safe_reach(unsigned int offered, bool more)
{
	return more ? offered - offered / 9 : offered;
}

void hv24x7_read(struct hv24x7_reader *reader, struct hv24x7_counter *const *counters,
		 unsigned int count, bool earns);
unsigned int hv24x7_size_run(struct hv24x7_reader *reader, struct hv24x7_counter *const *counters,
			     unsigned int count, bool more);
void hv24x7_read_run(struct hv24x7_reader *reader, struct hv24x7_counter *const *counters,
		     unsigned int count);

#endif /* HV24X7_READER_H */
