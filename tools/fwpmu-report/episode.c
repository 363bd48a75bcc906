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
/* Only in its first intervals does a jump get company; later the day's rhythm would supply it. */
#define COMPANY_FOR	4
#define STEADY_TIMES	1.25
/* An episode goes on across a gap of up to two intervals. */
#define BRIDGE		2.5

static struct trail *trail_for(struct trails *trails, size_t place)
{
	while (place >= trails->count)
		push(trails->place, trails->count, (struct trail){});
	return &trails->place[place];
}

static void end_episode(struct trail *trail, const struct rule *rule)
{
	const struct episode *now = &trail->now;

	if (now->intervals && !isnan(now->from) &&
	    (!rule->times || (now->evidence >= EVIDENCE_MIN && now->strength >= RISE_MIN)) &&
	    (!rule->with || now->company_count) &&
	    (!trail->episodes++ || now->strength > trail->strongest.strength))
		trail->strongest = *now;
	trail->now.intervals = 0;
}

static void end_if_stale(struct trail *trail, const struct rule *rule, struct moment moment,
			 double bridge)
{
	if (trail->now.intervals && fabs(moment.from - trail->now.ended) > bridge * (moment.to - moment.from))
		end_episode(trail, rule);
}

static struct episode *extend(struct trail *trail, struct moment moment, double value)
{
	struct episode *now = &trail->now;

	if (!now->intervals)
		*now = (struct episode){ .began = moment.from, .from = NAN, .peak = NAN, .usual = trail->usual };
	now->intervals++;
	now->total += value;
	now->ended = moment.to;
	now->last = moment.clock;
	if (moment.counted && isnan(now->from)) {
		now->from = moment.from;
		now->first = clock_before(moment.clock, moment.to - moment.from);
	}
	if (moment.counted)
		now->peak = fmax(now->peak, value);
	return now;
}

static void take_limit(struct lookout *lookout, size_t place, struct moment moment)
{
	double value = tally_now(lookout->own.figure, place);
	double units = lookout->per ? fmax(tally_now(lookout->per, place), 1) : 1;
	struct trail *trail = trail_for(&lookout->own, place);
	const struct rule *rule = lookout->rule;

	if (isnan(value))
		return;
	end_if_stale(trail, rule, moment, BRIDGE);
	if (value < units * (trail->now.intervals ? rule->until : rule->above))
		end_episode(trail, rule);
	else
		extend(trail, moment, value)->strength += value / units / rule->above * (moment.to - moment.from);
}

static void learn(struct trail *trail, double value)
{
	if (trail->seen)
		trail->wobble += (fabs(value - trail->usual) - trail->wobble) /
				 min_t(u64, trail->seen, WOBBLE_OF);
	trail->seen++;
	trail->usual += (value - trail->usual) / min_t(u64, trail->seen, USUAL_OF);
}

/* While a jump lasts, what is usual stays as it was. */
static void take_jump(struct trail *trail, const struct rule *rule, double times, double value,
		      double typical, struct moment moment)
{
	double rise = value - trail->usual, wobbles;
	struct episode *now = &trail->now;

	end_if_stale(trail, rule, moment, BRIDGE);
	if (now->intervals && rise < (now->total / now->intervals - trail->usual) / 3)
		end_episode(trail, rule);
	if (!now->intervals && (trail->seen < SEEN_MIN || rise <= 0 || value < trail->usual * times)) {
		learn(trail, value);
		return;
	}
	/* A wobble from few values may be small by chance. */
	wobbles = rise / (trail->wobble * (1 + (double)USUAL_OF / trail->seen));
	if (!now->intervals && wobbles < WOBBLES_MIN) {
		learn(trail, value);
		return;
	}
	extend(trail, moment, value);
	now->evidence += fmin(wobbles, EVIDENCE_MIN);
	now->strength = fmax(now->strength, rise / typical);
}

static void take_jumps(struct trails *trails, const struct rule *rule, struct moment moment)
{
	double total = 0, places = 0;

	if (!trails->figure)
		return;
	for_each(trail, trails->place, trails->count) {
		total += trail->usual;
		places += !!trail->seen;
	}
	for (size_t i = 0; i < trails->figure->sheet->count; i++) {
		double value = tally_now(trails->figure, i);
		struct trail *trail = trail_for(trails, i);

		if (!isnan(value))
			take_jump(trail, rule, trails->times, value, total / places, moment);
	}
}

static bool is_young(const struct episode *episode, struct moment moment)
{
	return episode->intervals && episode->intervals <= COMPANY_FOR && episode->ended == moment.to;
}

/* Its metric has risen beyond doubt, and not for more work of its own. */
static bool is_companion(const struct lookout *lookout, size_t place, struct moment moment)
{
	const struct episode *rise = &lookout->with.place[place].now;
	const struct trails *steady = &lookout->steady;

	return is_young(rise, moment) && rise->evidence >= EVIDENCE_MIN &&
	       !lookout->own.place[place].now.intervals &&
	       !(steady->figure && tally_now(steady->figure, place) > steady->place[place].usual * STEADY_TIMES);
}

static int most_risen_first(const void *a, const void *b)
{
	const struct companion *left = a, *right = b;
	double one = left->value * right->usual, other = right->value * left->usual;

	return (one < other) - (one > other) ?: (left->place > right->place) - (left->place < right->place);
}

static void find_company(struct lookout *lookout, struct moment moment)
{
	struct companion *risen __autofree = NULL;
	size_t count = 0;

	for (size_t i = 0; i < lookout->with.count; i++) {
		const struct episode *rise = &lookout->with.place[i].now;

		if (is_companion(lookout, i, moment))
			push(risen, count, (struct companion){ i, rise->usual, rise->total / rise->intervals });
	}
	if (!count)
		return;
	qsort(risen, count, sizeof(*risen), most_risen_first);

	for_each(trail, lookout->own.place, lookout->own.count) {
		struct companion named[COMPANY_NAMED] = {};
		struct episode *jump = &trail->now;
		size_t found = 0;

		for_each(one, risen, is_young(jump, moment) ? count : 0) {
			/* They began within an interval of each other. */
			if (fabs(lookout->with.place[one->place].now.began - jump->began) >
			    1.5 * (moment.to - moment.from))
				continue;
			if (found++ < COMPANY_NAMED)
				named[found - 1] = *one;
		}
		if (found && found >= jump->company_count) {
			jump->company_count = found;
			memcpy(jump->company, named, sizeof(named));
		}
	}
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

static void take_missing(struct trail *trail, const struct rule *rule, struct moment moment)
{
	struct episode *now;

	end_if_stale(trail, rule, moment, 0.5);
	now = extend(trail, moment, 0);
	now->peak = now->ended - now->from;
	now->strength = now->peak;
}

void lookouts_blank(struct lookouts *lookouts, struct moment moment)
{
	for_each(lookout, lookouts->item, lookouts->count)
		if (!lookout->own.figure)
			take_missing(&lookout->all, lookout->rule, moment);
}

void lookouts_take(struct lookouts *lookouts, const struct sheet *sheet, struct moment moment)
{
	for_each(lookout, lookouts->item, lookouts->count) {
		const struct rule *rule = lookout->rule;

		for (size_t i = 0; moment.counted && !rule->times && i < sheet->count; i++) {
			if (rule->above)
				take_limit(lookout, i, moment);
			else if (reading_is_blank(sheet->reading[i]))
				take_missing(trail_for(&lookout->own, i), rule, moment);
		}
		if (!rule->times)
			continue;
		take_jumps(&lookout->own, rule, moment);
		take_jumps(&lookout->with, rule, moment);
		take_jumps(&lookout->steady, rule, moment);
		find_company(lookout, moment);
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
		{ figure_named(figures, rule->steady), STEADY_TIMES }, figure_named(figures, rule->per),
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
		end_episode(&lookout->all, lookout->rule);
		for_each(trail, lookout->own.place, lookout->own.count)
			end_episode(trail, lookout->rule);
	}
}

void lookouts_free(struct lookouts *lookouts)
{
	for_each(lookout, lookouts->item, lookouts->count) {
		free(lookout->own.place);
		free(lookout->with.place);
		free(lookout->steady.place);
	}
	free(lookouts->item);
}
