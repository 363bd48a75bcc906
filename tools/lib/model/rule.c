// SPDX-License-Identifier: GPL-2.0
/* Rules for findings, as a file of metrics has them. */
#include <math.h>

#include "lib/model/rule.h"

#define RULES_MAX	100

static char *rule_metric(struct entry *entry, const char *key)
{
	struct strings names = member_metrics(entry, key);

	return names.count ? names.item[0] : NULL;
}

static const char *rule_fault(const struct rule *rule, double gravity)
{
	if (!*rule->name || gravity > 9 || gravity != rule->gravity)
		return "it needs a FindingName, and a Gravity from 0 to 9";
	if (rule->gravity && !*rule->text)
		return "it needs a Text";
	if (rule->metrics.count && !rule->above == !rule->times)
		return "it needs either Above or Times";
	if (!rule->metrics.count && (rule->above || rule->times))
		return "it needs Metrics";
	if (rule->until > rule->above)
		return "Until is more than Above";
	if ((rule->times && rule->times <= 1) || rule->with_times <= 1)
		return "Times and WithTimes must be more than 1";
	return rule->with && !rule->times ? "With needs Times" : NULL;
}

void rule_add(struct library *library, struct entry *entry)
{
	double gravity = member_number(entry, "Gravity", 10), above = member_number(entry, "Above", 0);
	struct rule rule = {
		.name = member(entry, "FindingName", ""), .text = member(entry, "Text", ""),
		.gravity = fmin(gravity, 9), .scopes = members(entry, "Scopes"),
		.metrics = member_metrics(entry, "Metrics"), .per = rule_metric(entry, "Per"),
		.above = above, .until = member_number(entry, "Until", above),
		.times = member_number(entry, "Times", 0), .with = rule_metric(entry, "With"),
		.with_times = member_number(entry, "WithTimes", 1.2),
		.steady = rule_metric(entry, "Steady"), .named = members(entry, "Metrics"),
	};
	size_t at = 0;

	if (!entry->fault && rule_fault(&rule, gravity))
		entry->fault = xstrdup(rule_fault(&rule, gravity));
	while (at < library->rule_count && strcmp(library->rules[at].name, rule.name))
		at++;
	if (!entry->fault && at == RULES_MAX)
		entry->fault = xasprintf("there are more than %d rules", RULES_MAX);
	if (at == library->rule_count)
		push(library->rules, library->rule_count, rule);
	library->rules[at] = rule;
}

char *rule_condition(const struct rule *rule)
{
	char *scopes __autofree = strings_join(&rule->scopes, ", ");
	char *text = xasprintf("%s:", rule->scopes.count ? scopes : "any place");

	if (!rule->metrics.count)
		append(&text, " ", "no readings");
	for (size_t i = 0; i < rule->named.count; i++)
		append(&text, !i ? " " : i + 1 < rule->named.count ? ", " : " or ", "%s", rule->named.item[i]);
	if (rule->above)
		append(&text, " ", "at %g or more, until below %g", rule->above, rule->until);
	if (rule->per)
		append(&text, ", ", "times %s if that is over 1", rule->per);
	if (rule->times)
		append(&text, " ", "at %g times its usual value", rule->times);
	if (rule->with)
		append(&text, ", ", "while %s of others reaches %g times theirs", rule->with,
		       rule->with_times);
	if (rule->steady)
		append(&text, " ", "and their %s is steady", rule->steady);
	return text;
}
