// SPDX-License-Identifier: GPL-2.0
/* The stretches of time in which a rule holds.  Documentation/findings.md has the method. */
#include "fwpmu-report/clock.h"
#include "fwpmu-report/episode.h"

/* About so many intervals make a place's usual value, and its wobble. */
#define USUAL_OF	8
#define WOBBLE_OF	32
/* A jump needs so many intervals before it, and begins so many wobbles above the usual. */
#define SEEN_MIN	3
#define WOBBLES_MIN	4
/* With less, noise would make some of a day's million values a jump. */
#define EVIDENCE_MIN	12
/* A rise matters from this part of the mean place's usual value on. */
#define RISE_MIN	0.25
/* Two go together if their ends differ by at most this part of their length, and they share this part. */
#define SLACK_PART	0.25
#define AGREEMENT_MIN	0.45
/* A jump with one companion must be this part of all that began with it. */
#define SHARE_MIN	0.2
/* A place that does so much more work is nobody's company. */
#define STEADY_TIMES	1.25
/* An episode goes on across a gap of up to two intervals. */
#define BRIDGE		2.5

static struct trail *trail_for(struct trails *trails, size_t place)
{
	while (place >= trails->count)
		push(trails->place, trails->count, (struct trail){});
	return &trails->place[place];
}

static void keep(struct trail *trail, const struct episode *episode)
{
	if (!isnan(episode->from) && (!trail->episodes++ || episode->strength > trail->strongest.strength))
		trail->strongest = *episode;
}

static void end_episode(struct trail *trail)
{
	if (trail->now.intervals)
		keep(trail, &trail->now);
	trail->now.intervals = 0;
}

static bool is_stale(const struct episode *episode, struct period period, double bridge)
{
	return episode->intervals && fabs(period.from - episode->ended) > bridge * (period.to - period.from);
}

static struct episode *extend(struct trail *trail, struct period period, double value)
{
	struct episode *now = &trail->now;

	if (!now->intervals)
		*now = (struct episode){ .began = period.from, .from = NAN, .peak = NAN, .usual = trail->usual };
	now->intervals++;
	now->total += value;
	now->ended = period.to;
	now->last = period.clock;
	if (period.counted && isnan(now->from)) {
		now->from = period.from;
		now->first = clock_before(period.clock, period.to - period.from);
	}
	if (period.counted)
		now->peak = fmax(now->peak, value);
	return now;
}

static void take_limit(struct lookout *lookout, size_t place, struct period period)
{
	double value = tally_now(lookout->own.figure, place);
	double units = lookout->per ? fmax(tally_now(lookout->per, place), 1) : 1;
	struct trail *trail = trail_for(&lookout->own, place);
	const struct rule *rule = lookout->rule;

	if (isnan(value))
		return;
	if (is_stale(&trail->now, period, BRIDGE))
		end_episode(trail);
	if (value < units * (trail->now.intervals ? rule->until : rule->above))
		end_episode(trail);
	else
		extend(trail, period, value)->strength += value / units / rule->above * (period.to - period.from);
}

static void learn(struct trail *trail, double value)
{
	if (trail->seen)
		trail->wobble += (fabs(value - trail->usual) - trail->wobble) /
				 min_t(u64, trail->seen, WOBBLE_OF);
	trail->seen++;
	trail->usual += (value - trail->usual) / min_t(u64, trail->seen, USUAL_OF);
}

static double mean_of(const struct episode *episode)
{
	return episode->total / episode->intervals;
}

/* It waits among the recent ones until all that may have gone with it have ended. */
static void end_jump(struct trails *trails, size_t place)
{
	struct episode *now = &trails->place[place].now;

	now->place = place;
	if (now->intervals && now->evidence >= EVIDENCE_MIN)
		push(trails->recent, trails->recent_count, *now);
	now->intervals = 0;
}

/* While a jump lasts, what is usual stays as it was. */
static void take_jump(struct trails *trails, size_t place, double value, double typical, struct period period)
{
	struct trail *trail = trail_for(trails, place);
	struct episode *now = &trail->now;
	bool after_gap = fabs(period.from - trail->read) > BRIDGE * (period.to - period.from);
	double rise, wobbles;

	trail->read = period.to;
	if (is_stale(now, period, BRIDGE))
		end_jump(trails, place);
	/* The interval in which it ends may have a part of it, which is neither usual nor another jump. */
	if (now->intervals && value - trail->usual < (mean_of(now) - trail->usual) / 3) {
		end_jump(trails, place);
		return;
	}
	/* A jump from a jump's level is a new one.  The first interval may have had only part of that level. */
	if (now->intervals > 1 && value >= mean_of(now) * trails->times) {
		trail->wobble *= trail->usual ? mean_of(now) / trail->usual : 1;
		trail->usual = mean_of(now);
		end_jump(trails, place);
	}
	rise = value - trail->usual;
	/* A wobble from few values may be small by chance. */
	wobbles = rise / (trail->wobble * (1 + (double)USUAL_OF / trail->seen));
	if (!now->intervals && (trail->seen < SEEN_MIN || rise <= 0 || value < trail->usual * trails->times ||
				wobbles < WOBBLES_MIN)) {
		learn(trail, value);
		return;
	}
	extend(trail, period, value)->after_gap |= after_gap;
	now->evidence += fmin(wobbles, EVIDENCE_MIN);
	now->strength = fmax(now->strength, rise / typical);
}

static void take_jumps(struct trails *trails, struct period period)
{
	double total = 0, places = 0;

	for_each(trail, trails->place, trails->count) {
		total += trail->usual;
		places += !!trail->seen;
	}
	for (size_t i = 0; trails->figure && i < trails->figure->sheet->count; i++)
		if (!isnan(tally_now(trails->figure, i)))
			take_jump(trails, i, tally_now(trails->figure, i), total / places, period);
		else if (is_stale(&trail_for(trails, i)->now, period, BRIDGE))
			end_jump(trails, i);
}

/* After the other metric's jumps */
static void take_work(struct lookout *lookout)
{
	for (size_t i = 0; i < lookout->with.count; i++) {
		struct trail *work = trail_for(&lookout->steady, i);
		struct episode *rise = &lookout->with.place[i].now;
		double value = tally_now(lookout->steady.figure, i);

		if (isnan(value))
			continue;
		/* A usual value from few others may be that of a short job. */
		if (rise->intervals == 1)
			rise->work_before = work->usual - work->wobble * fmin((double)USUAL_OF / work->seen, 1);
		rise->work += value;
		learn(work, value);
	}
}

/* How far apart the ends of two that went together may be */
static double slack_of(const struct episode *episode)
{
	double seconds = episode->ended - episode->began;

	return fmax(1.5 * seconds / episode->intervals, seconds * SLACK_PART);
}

/* The part of their time that they share; 0 unless they began and ended together */
static double agreement(const struct episode *jump, const struct episode *other)
{
	double early = fabs(other->began - jump->began), late = fabs(other->ended - jump->ended);
	double span = fmax(jump->ended, other->ended) - fmin(jump->began, other->began);

	if (early > 1.5 * (jump->ended - jump->began) / jump->intervals || late > slack_of(jump))
		return 0;
	return fmax(1 - (early + late) / span, 0);
}

static int most_risen_first(const void *a, const void *b)
{
	const struct companion *left = a, *right = b;
	double one = left->value * right->usual, other = right->value * left->usual;

	return (one < other) - (one > other) ?: (left->place > right->place) - (left->place < right->place);
}

/* Returns the rise that agrees best, or NULL. */
static const struct episode *find_company(struct episode *jump, const struct trails *with)
{
	struct companion *risen __autofree = NULL;
	const struct episode *best = NULL;

	for_each(rise, with->recent, with->recent_count) {
		if (rise->place == jump->place || rise->work / rise->intervals > rise->work_before * STEADY_TIMES ||
		    rise->after_gap || agreement(jump, rise) < AGREEMENT_MIN)
			continue;
		if (!best || agreement(jump, rise) > agreement(jump, best))
			best = rise;
		push(risen, jump->company_count, (struct companion){ rise->place, rise->usual, mean_of(rise) });
	}
	if (risen) {
		qsort(risen, jump->company_count, sizeof(*risen), most_risen_first);
		memcpy(jump->company, risen, min_t(size_t, jump->company_count, COMPANY_NAMED) * sizeof(*risen));
	}
	return best;
}

/* Where many jump at once, as for a nightly batch, one rise elsewhere says nothing of any of them. */
static bool stands_out(const struct episode *jump, const struct episode *rise, const struct trails *own)
{
	double all = 0;

	for_each(other, own->recent, own->recent_count)
		if (other->began == jump->began || other->began == rise->began)
			all += other->strength;
	for_each(trail, own->place, own->count)
		if (trail->now.intervals && trail->now.began == rise->began)
			all += trail->now.strength;
	return jump->strength * jump->company_count >= SHARE_MIN * all;
}

static void judge_jump(struct lookout *lookout, struct episode jump)
{
	if (!(jump.strength >= RISE_MIN))
		return;
	if (lookout->with.figure) {
		const struct episode *best = find_company(&jump, &lookout->with);

		if (!best || !stands_out(&jump, best, &lookout->own))
			return;
		/* Of several at about one time, that which agrees best is to come first. */
		jump.strength *= pow(agreement(&jump, best), 4);
	}
	keep(&lookout->own.place[jump.place], &jump);
}

static void forget_old(struct trails *trails, double now)
{
	size_t kept = 0;

	for_each(jump, trails->recent, trails->recent_count)
		if (now < jump->ended + 8 * slack_of(jump))
			trails->recent[kept++] = *jump;
	trails->recent_count = kept;
}

/* Judge the jumps for which no company can come after @now. */
static void settle_jumps(struct lookout *lookout, double now)
{
	for_each(jump, lookout->own.recent, lookout->own.recent_count) {
		if (jump->judged || now < jump->ended + 2 * slack_of(jump))
			continue;
		judge_jump(lookout, *jump);
		jump->judged = true;
	}
	forget_old(&lookout->own, now);
	forget_old(&lookout->with, now);
}

bool reading_is_blank(const struct reading *reading)
{
	if (!reading->present || !reading->gap)
		return false;
	for (size_t i = 0; i < reading->width; i++)
		if (!isnan(reading->value[i]))
			return false;
	return true;
}

static void take_missing(struct trail *trail, struct period period)
{
	struct episode *now;

	if (is_stale(&trail->now, period, 0.5))
		end_episode(trail);
	now = extend(trail, period, 0);
	now->peak = now->ended - now->from;
	now->strength = now->peak;
}

void lookouts_blank(struct lookouts *lookouts, struct period period)
{
	for_each(lookout, lookouts->item, lookouts->count)
		if (!lookout->own.figure)
			take_missing(&lookout->all, period);
}

void lookouts_take(struct lookouts *lookouts, const struct sheet *sheet, struct period period)
{
	for_each(lookout, lookouts->item, lookouts->count) {
		const struct rule *rule = lookout->rule;

		for (size_t i = 0; period.counted && !rule->times && i < sheet->count; i++) {
			if (rule->above)
				take_limit(lookout, i, period);
			else if (reading_is_blank(sheet->reading[i]))
				take_missing(trail_for(&lookout->own, i), period);
		}
		if (!rule->times)
			continue;
		take_jumps(&lookout->own, period);
		take_jumps(&lookout->with, period);
		take_work(lookout);
		settle_jumps(lookout, period.to);
	}
}

static const struct figure *figure_named(const struct figures *figures, const char *name)
{
	return name ? figures_find(figures, name) : NULL;
}

static void add_lookout(struct lookouts *lookouts, const struct rule *rule, const struct figures *figures,
			const struct figure *figure)
{
	struct lookout new = {
		rule, { figure, rule->times }, { figure_named(figures, rule->with), rule->with_times },
		{ figure_named(figures, rule->steady) ?: figure }, figure_named(figures, rule->per),
	};

	for_each(lookout, lookouts->item, lookouts->count)
		if (lookout->rule == rule && lookout->own.figure == figure)
			return;
	if (!rule->with || new.with.figure)
		push(lookouts->item, lookouts->count, new);
}

void lookouts_fit(struct lookouts *lookouts, const struct library *library, const struct sheet *sheet,
		  const struct figures *figures)
{
	for_each(rule, library->rules, library->rule_count) {
		if (!rule->gravity || (rule->scopes.count && !strings_has(&rule->scopes, sheet->scope->name)))
			continue;
		if (!rule->metrics.count)
			add_lookout(lookouts, rule, figures, NULL);
		for_each(name, rule->metrics.item, rule->metrics.count)
			if (figures_find(figures, *name))
				add_lookout(lookouts, rule, figures, figures_find(figures, *name));
	}
}

void lookouts_finish(struct lookouts *lookouts)
{
	for_each(lookout, lookouts->item, lookouts->count) {
		for (size_t i = 0; lookout->rule->times && i < lookout->own.count; i++)
			end_jump(&lookout->own, i);
		for (size_t i = 0; i < lookout->with.count; i++)
			end_jump(&lookout->with, i);
		settle_jumps(lookout, INFINITY);
		end_episode(&lookout->all);
		for_each(trail, lookout->own.place, lookout->own.count)
			end_episode(trail);
	}
}

void lookouts_free(struct lookouts *lookouts)
{
	for_each(lookout, lookouts->item, lookouts->count) {
		free(lookout->own.place);
		free(lookout->own.recent);
		free(lookout->with.place);
		free(lookout->with.recent);
		free(lookout->steady.place);
	}
	free(lookouts->item);
}
