// SPDX-License-Identifier: GPL-2.0
/*
 * lshwc and perf read at a fixed pace.  So a step of another length means that
 * the program was held up, that rows are missing, or that the clock was set; and
 * only in some of these cases did the counts take that long.  Unless the counts
 * bear the clock out, the interval is untimed: it is in totals and ratios, but in
 * no rate.
 */
#include <time.h>

#include "lib/log/timeline.h"

#define HOUR		3600.0
#define JITTER		0.04
#define EXACT		0.02

struct held_reading {
	struct reading *place, copy;
};

struct held_interval {
	struct held_reading *reading;
	size_t count;
};

/**
 * struct pace - what the moments around one have in common
 * @step: the most frequent, or 0
 * @votes: how many have it
 * @work: that of such a step, or 0
 */
struct pace {
	double step;
	unsigned int votes;
	double work;
};

static bool is_near(double value, double to, double share)
{
	return fabs(value - to) <= to * share;
}

/* A program that sleeps between reads falls behind, and now and then by a whole second. */
static bool keeps(const struct timeline *timeline, double step, double usual)
{
	return is_near(step, usual, JITTER) || (!timeline->steady && step == usual + 1);
}

static struct pace pace_around(const struct timeline *timeline, const struct moment *moment)
{
	size_t count = min_t(u64, timeline->count, TIMELINE_STEPS);
	struct pace best = {};

	for_each(other, timeline->recent, count) {
		struct pace pace = { other->step };
		double seconds = 0;

		if (other == moment || other->step <= 0 || other->untimed || other->last)
			continue;
		for_each(voter, timeline->recent, count) {
			if (!keeps(timeline, voter->step, pace.step))
				continue;
			pace.votes++;
			pace.work += voter == moment ? 0 : voter->work;
			seconds += voter == moment ? 0 : voter->step;
		}
		pace.work *= pace.step / seconds;
		if (pace.votes > best.votes || (pace.votes == best.votes && pace.step < best.step))
			best = pace;
	}
	return best;
}

/* Clocks go forward early on a Sunday, in March, April or September to November. */
static bool may_go_forward(double shown)
{
	time_t time = shown;
	struct tm tm;

	return gmtime_r(&time, &tm) && !tm.tm_wday && tm.tm_hour <= 5 &&
	       (tm.tm_mon % 6 == 2 || tm.tm_mon % 6 == 3 || tm.tm_mon == 10);
}

/* The counts are nearer to those of the time shown than to those of one usual step. */
static bool looks_longer(const struct moment *moment, struct pace pace)
{
	return moment->spans && moment->step > pace.step && pace.work &&
	       moment->work > pace.work * sqrt(moment->step / pace.step);
}

/* What daylight saving time has added to this step */
static double seasonal_jump(const struct timeline *timeline, const struct moment *moment,
			    struct pace pace)
{
	if (timeline->steady || moment->clock.zoned || !pace.step ||
	    keeps(timeline, moment->step, pace.step))
		return 0;
	if (keeps(timeline, moment->step + HOUR, pace.step))
		return -HOUR;
	/* In long intervals, the load varies too much to speak against the calendar. */
	if (keeps(timeline, moment->step - HOUR, pace.step) && may_go_forward(moment->clock.shown) &&
	    (pace.step >= HOUR / 4 || !looks_longer(moment, pace)))
		return HOUR;
	return 0;
}

/* Whole steps are missing, which a clock is not set by, unless by an hour.  The load may be low. */
static bool lacks_reads(const struct timeline *timeline, const struct moment *moment, struct pace pace)
{
	return moment->spans && pace.step >= 30 && moment->step > 1.5 * pace.step &&
	       fabs(remainder(moment->step, pace.step)) <= 2 &&
	       !keeps(timeline, moment->step - HOUR, pace.step);
}

enum belief { CERTAIN, LIKELY, UNTIMED };

static enum belief belief_in(const struct timeline *timeline, const struct moment *moment,
			     struct pace pace)
{
	double expected;
	bool whole_cpus;

	if (moment->step <= 0)
		return UNTIMED;
	if (!pace.step || keeps(timeline, moment->step, pace.step))
		return CERTAIN;
	/* Without a pace, it is the longer steps that may lack rows. */
	if (!timeline->steady)
		return pace.votes < 2 && moment->step < pace.step ? CERTAIN :
		       looks_longer(moment, pace) || lacks_reads(timeline, moment, pace) ? LIKELY : UNTIMED;

	expected = pace.work * moment->step / pace.step;
	if (expected && is_near(moment->work, expected, EXACT))
		return CERTAIN;
	/* A task may run as long as before by chance, but whole CPUs run as long as the step. */
	whole_cpus = pace.work && is_near(pace.work, round(pace.work / pace.step) * pace.step, EXACT);
	if (whole_cpus && is_near(moment->work, pace.work, EXACT))
		return UNTIMED;
	if (moment->step < pace.step && moment->last)
		return whole_cpus && moment->work > expected + pace.work * EXACT ? UNTIMED : CERTAIN;
	/* A missing interval makes the step at least twice as long. */
	return moment->step < 1.5 * pace.step ||
	       (expected && is_near(moment->work, expected, 0.25)) ? LIKELY : UNTIMED;
}

static void tell(struct timeline *timeline, const struct moment *moment, enum belief belief,
		 double usual)
{
	struct log *log = timeline->log;

	if (timeline->chained && (belief == UNTIMED || !timeline->steady)) {
		log_fault_at(log, moment->line,
			     "a step of %g s among steps of %g s may hide missing rows, and %s",
			     moment->step, usual, timeline->chained);
	} else if (moment->step <= 0) {
		log_note(log, moment->line,
			 "The clock stands still or goes back, so it was set, or rows are out of order. No rate has the counts of that step");
	} else if (belief == UNTIMED) {
		log_note(log, moment->line,
			 "A step of %g s among steps of %g s: rows are missing, a read was late, or the clock was set. No rate has the counts of such a step",
			 moment->step, usual);
	} else {
		log_note(log, moment->line,
			 "A step of %g s among steps of %g s is taken as the log shows it",
			 moment->step, usual);
	}
}

static void hand_on(struct timeline *timeline, const struct moment *moment, bool first)
{
	struct pace pace = pace_around(timeline, moment);
	double jump = moment->untimed ? 0 : seasonal_jump(timeline, moment, pace);
	enum belief belief = moment->untimed || jump ? CERTAIN : belief_in(timeline, moment, pace);
	double seconds = moment->step - jump;

	/* perf's first time is one whole interval, also where only every Nth after it was kept. */
	if (timeline->steady && first && !moment->last && pace.votes > 2 &&
	    pace.step > 1.9 * moment->step &&
	    is_near(pace.step, round(pace.step / moment->step) * moment->step, EXACT / 2)) {
		log_fault_at(timeline->log, moment->line,
			     "the first interval took %g s, but the others end %g s apart: the log lacks those in between",
			     moment->step, pace.step);
	}
	if (jump)
		log_note(timeline->log, moment->line,
			 "The clock moves by an hour, which is taken for daylight saving time");
	if (belief != CERTAIN)
		tell(timeline, moment, belief, pace.step);
	/* Time goes on where the clock does not. */
	seconds = seconds > 0 ? seconds : pace.step;
	timeline->end += seconds;
	timeline->log->untimed = moment->untimed || belief == UNTIMED;
	log_emit(timeline->log, timeline->end, seconds, moment->clock);
}

static struct held_interval hold(struct log *log)
{
	struct held_interval held = {};

	for_each(sheet, log->sheet, log->sheet_count) {
		for_each(place, (*sheet)->reading, (*sheet)->count) {
			struct reading copy = **place;

			if (!copy.present)
				continue;
			copy.value = memcpy(xcalloc(copy.width, sizeof(double)), copy.value,
					    copy.width * sizeof(double));
			push(held.reading, held.count, (struct held_reading){ *place, copy });
		}
	}
	log_discard(log);
	return held;
}

static void release(struct timeline *timeline)
{
	for (size_t i = 0; timeline->held && i < timeline->count; i++) {
		for_each(r, timeline->held[i].reading, timeline->held[i].count) {
			memcpy(r->place->value, r->copy.value, r->copy.width * sizeof(double));
			r->place->gap = r->copy.gap;
			r->place->present = true;
			free(r->copy.value);
		}
		free(timeline->held[i].reading);
		hand_on(timeline, &timeline->recent[i], !i);
	}
	free(timeline->held);
	timeline->held = NULL;
}

/* A clock is set now and then, but not all the time. */
static void check_order(struct timeline *timeline, const struct moment *moment)
{
	const char *fault = NULL;

	if (moment->step < 0 && timeline->count &&
	    timeline->recent[(timeline->count - 1) % TIMELINE_STEPS].step < 0)
		fault = "the time goes back again: keep the rows in their first order";
	for_each(other, timeline->recent, min_t(u64, timeline->count, TIMELINE_STEPS))
		if (!moment->step && !moment->untimed && !other->step)
			fault = "several reads have one time: if a spreadsheet has dropped the seconds, use the log itself";
	if (fault)
		log_fault_at(timeline->log, moment->line, "%s", fault);
}

void timeline_add(struct timeline *timeline, struct moment moment)
{
	struct moment *slot = &timeline->recent[timeline->count % TIMELINE_STEPS];

	moment.step = clock_utc(moment.clock) - timeline->shown;
	timeline->shown = clock_utc(moment.clock);
	check_order(timeline, &moment);
	*slot = moment;
	if (timeline->count++ >= TIMELINE_STEPS) {
		hand_on(timeline, slot, false);
		return;
	}
	timeline->held = timeline->held ?: xcalloc(TIMELINE_STEPS, sizeof(*timeline->held));
	timeline->held[timeline->count - 1] = hold(timeline->log);
	if (timeline->count == TIMELINE_STEPS)
		release(timeline);
}

void timeline_finish(struct timeline *timeline)
{
	release(timeline);
	timeline->count = 0;
}

void timeline_start(struct timeline *timeline, struct clock clock)
{
	const struct log *log = timeline->log;

	timeline_finish(timeline);
	timeline->shown = clock_utc(clock);
	/* What the clock has jumped by so far still holds. */
	timeline->end = timeline->shown + log->end - clock_utc(log->clock);
}
