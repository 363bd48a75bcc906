// SPDX-License-Identifier: GPL-2.0
/*
 * The rules by which a workload gives the simulator's counters their rates.
 * Under a title, a model's rules give whole counts a second, so that a rest
 * and its parts add up exactly.
 */
#include <ctype.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <unistd.h>
#include <sim/rate.h>

#include "fwpmu-sim/model/rules.h"
#include "fwpmu-sim/model/shipped.h"
#include "lib/base/script.h"
#include "lib/model/parser.h"
#include "lib/system/event.h"
#include "lib/system/simfs.h"

#define VARIABLES_MAX	128
#define RATES_AT_ONCE	2048
#define OWN_SPREAD	0.1
#define PART_SPREAD	0.5

/* Variables have the first columns, and these are the first variables. */
enum { OWN, TIME };

struct named_counter {
	char *name;
	u64 config, config1;
	unsigned int kind;
};

/* The formula gives each of @columns, or with @sum all of them together. */
struct rate_rule {
	struct formula formula;
	size_t *columns;
	size_t count;
	bool sum;
};

/* @last is, for each column, one more than the index of the last rule that sets it. */
struct rule_set {
	struct rule_set *next;
	struct rate_rule *rule;
	size_t count;
	size_t *last;
	size_t width;
	bool whole;
};

struct rules {
	const char *model;
	const char *workload;
	char *path;
	struct strings variables;
	struct named_counter *counter;
	size_t counters;
	double *base;
	struct rule_set *sets;
	struct sim_rate unsent[RATES_AT_ONCE];
	size_t unsent_count;
};

double scatter(u64 key, double spread)
{
	return 1 + spread * ((int)(sim_mix(key) & 0xffff) - 0x8000) / 0x8000;
}

static size_t width(const struct rules *rules)
{
	return VARIABLES_MAX + rules->counters;
}

/* For a new one, the column that it would get */
static size_t find_variable(const struct rules *rules, const char *name)
{
	return min_t(size_t, strings_find(&rules->variables, name, strcasecmp), rules->variables.count);
}

size_t rules_column(const struct rules *rules, const char *variable)
{
	size_t column = find_variable(rules, variable);

	if (column == rules->variables.count)
		die("%s does not set '%s'", rules->path, variable);
	return column;
}

static size_t known_variable(const struct rules *rules, const struct script *script,
			     const char *name)
{
	size_t column = find_variable(rules, name);

	if (column == rules->variables.count)
		script_die(script, "there is no variable '%.40s'%s", name,
			   strings_suggest(&rules->variables, name));
	return column;
}

static void compile_formula(const struct rules *rules, const struct script *script,
			    struct formula *formula, const char *text)
{
	script_check(script, formula_parse(formula, text));
	for_each(step, formula->step, formula->count) {
		if (step->op == OP_HAS_EVENT)
			script_die(script, "has_event() is for metrics");
		if (step->op != OP_NAME)
			continue;
		step->operand[0] = known_variable(rules, script, step->name);
		step->op = OP_COLUMN;
	}
}

/* A pattern is a name with wildcards, or a range of counter numbers. */
static bool matches(const struct strings *patterns, const struct named_counter *counter)
{
	for (size_t i = 0; i < patterns->count; i++) {
		struct numbers numbers __autonumbers = {};

		if (numbers_parse(&numbers, patterns->item[i]) ? numbers_has(&numbers, counter->config) :
		    !fnmatch(patterns->item[i], counter->name, 0))
			return true;
	}
	return false;
}

static void add_counters(const struct rules *rules, struct rate_rule *rule, const char *text,
			 unsigned int kinds)
{
	struct strings patterns __autostrings = strings_split(text, " \t");

	for (size_t i = 0; i < rules->counters; i++)
		if (rules->counter[i].kind & kinds && matches(&patterns, &rules->counter[i]))
			push(rule->columns, rule->count, VARIABLES_MAX + i);
}

/* What a file may set: a user's workload only the variables that exist. */
enum licence { KNOWN_VARIABLES, ANYTHING };

static struct rate_rule compile_rule(struct rules *rules, const struct script *script, char *line,
				unsigned int kinds, enum licence licence)
{
	char *target = trim(strsep(&line, "="));
	struct rate_rule rule = {};

	if (!line || !*target)
		script_die(script, "a line is NAME = VALUE");
	compile_formula(rules, script, &rule.formula, line);

	if (licence == KNOWN_VARIABLES) {
		push(rule.columns, rule.count, known_variable(rules, script, target));
	} else if (starts_with(target, "sum(") && ends_with(target, ")")) {
		target[strlen(target) - 1] = '\0';
		rule.sum = true;
		add_counters(rules, &rule, target + strlen("sum("), kinds);
	} else if (islower((unsigned char)*target)) {
		push(rule.columns, rule.count, find_variable(rules, target));
		if (rule.columns[0] == VARIABLES_MAX)
			script_die(script, "there are more than %d variables", VARIABLES_MAX);
		if (rule.columns[0] == rules->variables.count)
			strings_add(&rules->variables, target);
	} else {
		add_counters(rules, &rule, target, kinds);
	}
	return rule;
}

static bool share_a_word(const char *title, const char *titles)
{
	struct strings have __autostrings = strings_split(title, " \t");
	struct strings wanted __autostrings = strings_split(titles, " ");

	for (size_t i = 0; i < have.count; i++)
		if (strings_has(&wanted, have.item[i]))
			return true;
	return false;
}

/* No @titles means the lines above the first title. */
static struct rule_set *compile(struct rules *rules, const char *path, const char *titles,
				unsigned int kinds, enum licence licence)
{
	struct rule_set *set = xcalloc(1, sizeof(*set));
	struct script script;
	bool wanted = !*titles;
	char *line, *title;

	set->width = width(rules);
	set->last = xcalloc(set->width, sizeof(*set->last));
	set->next = rules->sets;
	rules->sets = set;

	script_open(&script, path);
	while ((line = script_next(&script))) {
		struct rate_rule *rule;

		title = script_title(&script, line);
		if (title && licence == KNOWN_VARIABLES && strcmp(title, "noisy") && strcmp(title, "ours"))
			script_die(&script, "the only titles in a workload are [noisy] and [ours]");
		if (title)
			wanted = share_a_word(title, titles);
		if (title || !wanted)
			continue;

		rule = push(set->rule, set->count, compile_rule(rules, &script, line, kinds, licence));
		for (size_t i = 0; i < rule->count; i++)
			set->last[rule->columns[i]] = set->count;
	}
	fclose(script.file);
	return set;
}

/* No value, as after a division by 0, is no count. */
static double whole_count(double value)
{
	return value > 0 ? (double)(long long)(min_t(double, value, SIM_RATE_MAX) + 0.5) : 0;
}

static double evaluate(const struct rule_set *set, const struct rate_rule *rule, double *values,
		       u64 key)
{
	double value;

	values[OWN] = scatter(key, OWN_SPREAD);
	value = formula_value(&rule->formula, values, 1);
	return set->whole ? whole_count(value) : value;
}

static void share_out(const struct rate_rule *rule, double total, double *values, u64 key)
{
	double weights = 0;

	for (size_t i = 0; i < rule->count; i++)
		weights += scatter(key + rule->columns[i], PART_SPREAD);
	for (size_t i = 0; i < rule->count; i++) {
		double weight = scatter(key + rule->columns[i], PART_SPREAD);
		double part = i + 1 < rule->count ? whole_count(total * weight / weights) : total;

		values[rule->columns[i]] = part;
		total -= part;
		weights -= weight;
	}
}

void rule_set_run(const struct rule_set *set, double *values, u64 place)
{
	u64 key = sim_mix(place);

	for (size_t r = 0; r < set->count; r++) {
		const struct rate_rule *rule = &set->rule[r];

		if (rule->sum) {
			share_out(rule, evaluate(set, rule, values, key - r), values, key);
			continue;
		}
		/* No formula reads a counter, so only the last rule for one matters. */
		for (const size_t *at = rule->columns; at < rule->columns + rule->count; at++)
			if (*at < VARIABLES_MAX || set->last[*at] == r + 1)
				values[*at] = evaluate(set, rule, values, key + *at);
	}
}

void rule_set_sum(const struct rule_set *set, double *sums, const double *values)
{
	for (size_t i = 0; i < set->width; i++)
		if (set->last[i])
			sums[i] += values[i];
}

const struct rule_set *rules_under(struct rules *rules, const char *titles, unsigned int kinds)
{
	struct rule_set *set = compile(rules, rules->path, titles, kinds, ANYTHING);

	set->whole = true;
	return set;
}

double *rules_values(const struct rules *rules)
{
	return memcpy(xcalloc(width(rules), sizeof(double)), rules->base,
		      VARIABLES_MAX * sizeof(double));
}

double *rules_values_under(struct rules *rules, const char *title)
{
	double *values = rules_values(rules);

	rule_set_run(compile(rules, rules->workload, title, 0, KNOWN_VARIABLES), values, 0);
	return values;
}

struct rules *rules_new(const char *model, const char *workload)
{
	struct rules *rules = xcalloc(1, sizeof(*rules));

	rules->model = model;
	rules->workload = workload;
	strings_add(&rules->variables, "own");
	strings_add(&rules->variables, "time");
	return rules;
}

void rules_add_counter(struct rules *rules, const char *name, u64 config, u64 config1,
		       unsigned int kind)
{
	push(rules->counter, rules->counters,
	     (struct named_counter){ xstrdup(name), config, config1, kind });
}

void rules_add_pmu(struct rules *rules, const struct pmu *pmu)
{
	struct strings names __autostrings = pmu_events(pmu);

	for (size_t i = 0; i < names.count; i++) {
		char *problem __autofree = NULL;
		struct event event;

		problem = event_build(&event, pmu, names.item[i]);
		if (!problem)
			rules_add_counter(rules, names.item[i], event.config[0], 0, 1);
	}
}

static void read_workload(struct rules *rules)
{
	char *dir __autofree = data_directory("workloads");
	char *usual __autofree = xasprintf("%s/" DEFAULT_WORKLOAD, dir);

	rules->base = xcalloc(width(rules), sizeof(double));
	rule_set_run(compile(rules, usual, "", 0, ANYTHING), rules->base, 0);
	rule_set_run(compile(rules, rules->workload, "", 0, KNOWN_VARIABLES), rules->base, 0);
}

void rules_begin(struct rules *rules)
{
	char *dir __autofree = data_directory("rates");

	read_workload(rules);
	rules->path = xasprintf("%s/%s", dir, rules->model);
	rule_set_run(compile(rules, rules->path, "", 0, ANYTHING), rules->base, 0);
}

/* A catalog may name counters that the machine lacks, or that cannot move. */
static void send_rates(struct rules *rules)
{
	char *path __autofree = sim_path(rules->model, "rates");
	int fd = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);

	for (size_t sent = 0; sent < rules->unsent_count;) {
		size_t size = (rules->unsent_count - sent) * sizeof(struct sim_rate);
		ssize_t done = fd < 0 ? -1 : write(fd, rules->unsent + sent, size);

		if (done < 0 && errno == ENOSPC)
			die("this %s machine has too many counters for a workload", rules->model);
		if (done < 0 && errno != EINVAL && errno != ERANGE)
			die("cannot write %s: %s", path, strerror(errno));
		sent += done > 0 ? done / sizeof(struct sim_rate) : 1;
	}
	close(fd);
	rules->unsent_count = 0;
}

void rules_send(struct rules *rules, const double *values, unsigned int kinds, u64 config,
		u64 config1, u64 cpu)
{
	for (size_t i = 0; i < rules->counters; i++) {
		if (!(rules->counter[i].kind & kinds))
			continue;
		if (rules->unsent_count == RATES_AT_ONCE)
			send_rates(rules);
		rules->unsent[rules->unsent_count++] = (struct sim_rate){
			{ rules->counter[i].config | config, rules->counter[i].config1 | config1, cpu },
			(u64)whole_count(values[VARIABLES_MAX + i]) * SIM_RATE_UNIT,
		};
	}
}

void rules_send_by_cpu(struct rules *rules, const char *titles, const struct numbers *cpus)
{
	const struct rule_set *set = rules_under(rules, titles, 1);

	for (size_t i = 0; i < cpus->count; i++) {
		double *values __autofree = rules_values(rules);

		rule_set_run(set, values, cpus->item[i]);
		rules_send(rules, values, 1, 0, 0, cpus->item[i]);
	}
}

static void rule_set_free(struct rule_set *set)
{
	for (size_t i = 0; i < set->count; i++) {
		formula_free(&set->rule[i].formula);
		free(set->rule[i].columns);
	}
	free(set->rule);
	free(set->last);
	free(set);
}

void rules_end(struct rules *rules)
{
	if (rules->unsent_count)
		send_rates(rules);
	for (struct rule_set *set = rules->sets, *next; set; set = next) {
		next = set->next;
		rule_set_free(set);
	}
	for (size_t i = 0; i < rules->counters; i++)
		free(rules->counter[i].name);
	strings_free(&rules->variables);
	free(rules->counter);
	free(rules->base);
	free(rules->path);
	free(rules);
}

char *workload_find(const char *name, char **path)
{
	if (!strchr(name, '/'))
		return data_find("workloads", name, path);
	if (access(name, R_OK))
		return xasprintf("cannot read %s: %s", name, strerror(errno));
	*path = xstrdup(name);
	return NULL;
}

/* Shares that leave a negative rest would break the sums. */
static void check_values(const struct rules *rules, const double *values)
{
	static const char *const shares[] = {
		"busy", "user", "l1_miss", "local", "retries", "capped",
		"l2 + l3 + l4_local + l4_remote", "home_core + home_chip + home_node",
	};

	for (size_t i = TIME + 1; i < rules->variables.count; i++)
		if (!(values[i] >= 0 && values[i] <= SIM_RATE_MAX))
			die("%s: %s must be from 0 to %g, not %g", rules->workload,
			    rules->variables.item[i], (double)SIM_RATE_MAX, values[i]);
	for (size_t i = 0; i < ARRAY_SIZE(shares); i++) {
		struct strings names __autostrings = strings_split(shares[i], " +");
		double sum = 0;

		for (size_t n = 0; n < names.count; n++)
			sum += values[find_variable(rules, names.item[n])];
		if (sum > 1 + 1e-9)
			die("%s: %s must be from 0 to 1, not %g", rules->workload, shares[i], sum);
	}
}

void workload_check(const char *path)
{
	struct rules *rules = rules_new(NULL, path);

	read_workload(rules);
	check_values(rules, rules->base);
	for (int ours = 0; ours <= 1; ours++) {
		double *values __autofree = rules_values_under(rules, ours ? "ours" : "noisy");

		check_values(rules, values);
	}
	rules_end(rules);
}
