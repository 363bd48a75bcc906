// SPDX-License-Identifier: GPL-2.0
/* What stands out in a finished report, as sentences. */
#include "fwpmu-report/findings.h"

#define OTHERS_NAMED	3

static const struct episode *episode_of(const struct finding *finding)
{
	return &finding->trail->strongest;
}

static int gravest_first(const void *a, const void *b)
{
	const struct finding *left = a, *right = b;
	const struct rule *rule = left->lookout->rule, *other = right->lookout->rule;
	const struct episode *one = episode_of(left), *two = episode_of(right);

	return other->gravity - rule->gravity ?:
	       (right->trail == &right->lookout->all) - (left->trail == &left->lookout->all) ?:
	       (one->strength < two->strength) - (one->strength > two->strength) ?:
	       (one->from > two->from) - (one->from < two->from) ?:
	       strcmp(left->sheet->pmu, right->sheet->pmu) ?: strverscmp(left->id, right->id) ?:
	       (left->lookout > right->lookout) - (left->lookout < right->lookout);
}

static struct findings candidates(const struct report *report)
{
	struct findings all = {};

	for_each(section, report->section, LOG_SHEETS_MAX) {
		for_each(lookout, section->lookouts.item, section->lookouts.count) {
			const struct sheet *sheet = section->sheet;

			if (lookout->all.episodes)
				push(all.item, all.count,
				     (struct finding){ sheet, ALL_PLACES, lookout, &lookout->all });
			for (size_t i = 0; i < lookout->own.count; i++)
				if (lookout->own.place[i].episodes)
					push(all.item, all.count, (struct finding){
						sheet, sheet->reading[i]->id, lookout, &lookout->own.place[i]
					});
		}
	}
	if (all.count)
		qsort(all.item, all.count, sizeof(*all.item), gravest_first);
	return all;
}

static double overlap(const struct episode *one, const struct episode *other)
{
	return fmin(one->ended, other->ended) - fmax(one->from, other->from);
}

static bool same_metric(const struct finding *one, const struct finding *other)
{
	const struct figure *left = one->lookout->own.figure, *right = other->lookout->own.figure;

	return left && right ? !strcmp(left->metric->name, right->metric->name) : left == right;
}

/* @lesser tells of the same thing in the same place: by a milder rule, or by another measure of use. */
static bool covers(const struct finding *finding, const struct finding *lesser)
{
	const struct episode *one = episode_of(finding), *other = episode_of(lesser);
	bool everywhere = finding->trail == &finding->lookout->all && lesser->trail == &lesser->lookout->all;

	return overlap(one, other) > 0 &&
	       (same_metric(finding, lesser) || (finding->lookout->rule->times && lesser->lookout->rule->times)) &&
	       (everywhere || (!strcmp(finding->id, lesser->id) &&
			       !strcmp(finding->sheet->scope->name, lesser->sheet->scope->name)));
}

/* The same rule held elsewhere from the same moment, or for much the same time. */
static bool goes_along(const struct finding *finding, const struct finding *lesser)
{
	const struct episode *one = episode_of(finding), *other = episode_of(lesser);

	return finding->lookout == lesser->lookout && finding->trail != &finding->lookout->all &&
	       (one->from == other->from ||
		overlap(one, other) >= fmax(one->ended - one->from, other->ended - other->from) / 2);
}

static void drop_covered(struct findings *all, size_t first, struct finding finding)
{
	for (size_t i = first; i < all->count; i++)
		if (all->item[i].id && covers(&finding, &all->item[i]))
			all->item[i].id = NULL;
}

static char *company_text(const struct finding *finding)
{
	const struct figure *figure = finding->lookout->with.figure;
	const struct episode *episode = episode_of(finding);
	size_t count = episode->company_count, named = min_t(size_t, count, COMPANY_NAMED);
	char *text = NULL;

	for (size_t i = 0; i < named; i++) {
		const struct companion *one = &episode->company[i];

		char *place __autofree = place_text(finding->sheet, finding->sheet->reading[one->place]->id);
		char *usual __autofree = figure_text(figure, one->usual);
		char *value __autofree = figure_text(figure, one->value);

		append(&text, i + 1 == count ? " and " : ", ", "%s (%s to %s)", place, usual, value);
	}
	if (count > named)
		append(&text, " and ", "%zu more", count - named);
	return text ?: xstrdup("");
}

static char *time_text(const struct report *report, const struct episode *episode)
{
	char *from __autofree = report_time(report, episode->first, NULL);
	char *to __autofree = report_time(report, episode->last, &episode->first);

	return xasprintf("from %s to %s", from, to);
}

/* What stands for the word in braces at @text, or NULL */
static char *filling(const struct report *report, const struct finding *finding, const char *text)
{
	const struct figure *figure = finding->lookout->own.figure;
	const struct episode *episode = episode_of(finding);

	if (starts_with(text, "{place}"))
		return finding->trail == &finding->lookout->all ? xstrdup(finding->sheet->pmu) :
								  place_text(finding->sheet, finding->id);
	if (starts_with(text, "{time}"))
		return time_text(report, episode);
	if (starts_with(text, "{duration}"))
		return duration(episode->ended - episode->from);
	if (starts_with(text, "{with}"))
		return company_text(finding);
	if (figure && starts_with(text, "{heading}"))
		return xstrdup(figure->metric->heading);
	if (figure && starts_with(text, "{value}"))
		return figure_text(figure, episode->peak);
	return figure && starts_with(text, "{usual}") ? figure_text(figure, episode->usual) : NULL;
}

static void put_into_words(const struct report *report, struct finding *finding)
{
	size_t count = finding->others.count, named = min_t(size_t, count, OTHERS_NAMED);
	u64 again = finding->trail->episodes - 1;

	for (const char *at = finding->lookout->rule->text; *at;) {
		char *word __autofree = filling(report, finding, at);
		int len = word ? strcspn(at, "}") + 1 : strcspn(at + 1, "{") + 1;

		append(&finding->text, "", "%.*s", word ? INT_MAX : len, word ?: at);
		at += len;
	}
	for (size_t i = 0; i < named; i++) {
		char *place __autofree = place_text(finding->sheet, finding->others.item[i]);

		append(&finding->text, !i ? " Likewise " : i + 1 == count ? " and " : ", ", "%s", place);
	}
	if (count)
		append(&finding->text, "", count > named ? " and %zu more." : ".", count - named);
	if (again)
		append(&finding->text, " ", "It happened there %llu more time%s.", again, plural(again));
}

struct findings findings_of(const struct report *report)
{
	struct findings all = candidates(report), found = {};

	for (size_t i = 0; i < all.count && found.count < FINDINGS_MAX; i++) {
		struct finding finding = all.item[i];

		if (!finding.id)
			continue;
		drop_covered(&all, i + 1, finding);
		for (size_t j = i + 1; j < all.count; j++) {
			if (!all.item[j].id || !goes_along(&finding, &all.item[j]))
				continue;
			strings_add(&finding.others, all.item[j].id);
			drop_covered(&all, i + 1, all.item[j]);
		}
		put_into_words(report, &finding);
		push(found.item, found.count, finding);
	}
	free(all.item);
	return found;
}

void findings_free(struct findings *findings)
{
	for_each(finding, findings->item, findings->count) {
		strings_free(&finding->others);
		free(finding->text);
	}
	free(findings->item);
}
