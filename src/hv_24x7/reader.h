/* SPDX-License-Identifier: GPL-2.0 */
/* The reader gets a set of counters out of firmware, within a budget of calls. */
#ifndef HV24X7_READER_H
#define HV24X7_READER_H

#include "planner.h"

/* A callback may make twice the calls of its plans, and this many more. */
#define HV24X7_SPARE_CALLS	16
/* A checkpoint makes no more than this in all. */
#define HV24X7_BACKGROUND_CALLS	3
/* A place with this many strikes is set aside. */
#define HV24X7_STRIKES		2

/**
 * struct hv24x7_reader - state and working memory of the reader
 * @channel: makes its calls
 * @budget: calls that it may still make
 * @struck: a place has got a strike; the owner clears this, and has it probed
 * @planner: plans its calls
 */
struct hv24x7_reader {
	struct hv24x7_channel *channel;
	unsigned int budget;
	bool struck;

	/* private: */
	unsigned int callbacks;		/* so far */
	struct {			/* of the read under way */
		unsigned int count;	/* counters, which are in planner.order */
		unsigned int rows_refused;
		bool rows_work;
		bool refusal;		/* firmware has refused some place */
		bool sampled;		/* a counter was asked alone, for its thread groups */
	} read;

	/* public: */
	struct hv24x7_planner planner;
};

/*
 * The reader's owner supplies this: report a failure of the latest call.
 * @rect is the request at fault or NULL; @why is NULL if the call itself failed.
 */
void hv24x7_report_failure(struct hv24x7_channel *channel, int err,
			   const struct hv24x7_rect *rect, const char *why);

/* Only a start or a stop asks for such a counter.  Probes bring it back. */
static inline bool hv24x7_is_set_aside(const struct hv24x7_counter *counter)
{
	return READ_ONCE(counter->place->strikes) >= HV24X7_STRIKES || READ_ONCE(counter->refused);
}

static inline bool hv24x7_is_sound(const struct hv24x7_counter *counter)
{
	return !READ_ONCE(counter->place->strikes) && !READ_ONCE(counter->refused);
}

/* A callback has one budget, and gives a place one strike at most. */
static inline void hv24x7_begin_callback(struct hv24x7_reader *reader)
{
	reader->callbacks++;
	reader->budget = HV24X7_SPARE_CALLS;
}

void hv24x7_read(struct hv24x7_reader *reader, struct hv24x7_counter *const *counters,
		 unsigned int count, bool earns);
void hv24x7_read_run(struct hv24x7_reader *reader, struct hv24x7_counter *const *counters,
		     unsigned int count);

#endif /* HV24X7_READER_H */
