// SPDX-License-Identifier: GPL-2.0
/* Reads a scenario, and checks each line against the running simulator. */
#include <ctype.h>
#include <search.h>

#include "fwpmu-sim/model/rules.h"
#include "fwpmu-sim/pmu/simulation.h"
#include "fwpmu-sim/scenario.h"
#include "lib/base/script.h"
#include "lib/system/simfs.h"

#define LINES_MAX	20000000
#define SECONDS_MAX	(366 * 86400)

/* @reshaped are the models whose counters an earlier line may have changed. */
struct reader {
	struct script script;
	struct scenario *scenario;
	struct strings reshaped;
	bool ended;
};

struct known_counter {
	struct model_counter counter;
	char key[];
};

/* Every model has these files.  Their first argument in a scenario is the PMU. */
static const struct control faults[] = {
	{ "fail", "fail", "N [CODE] [N]" },
	{ "fail-rate", "fail_rate", "0..100 [CODE] [N]" },
	{}
};

/* From the start, or after "+" from the line above */
static u64 parse_time(const struct script *script, const char *text, u64 before)
{
	static const struct {
		const char *name;
		double seconds;
	} units[] = { { "", 1 }, { "s", 1 }, { "ms", 0.001 }, { "m", 60 }, { "h", 3600 } };
	char *unit;
	double number = strtod(text, &unit), us = -1;

	for (size_t i = 0; i < ARRAY_SIZE(units); i++)
		if (unit > text && number >= 0 && !strcasecmp(unit, units[i].name))
			us = number * units[i].seconds * 1e6 + 0.5 + (*text == '+' ? before : 0);
	if (us < 0)
		script_die(script, "'%.40s' is not a time; a line begins with one, such as 0, 1.5, 10m or +250ms",
			   text);
	if (us > SECONDS_MAX * 1e6)
		script_die(script, "%.40s is more than a year from the start", text);
	if ((u64)us < before)
		script_die(script, "%.40s is before the line above, which is at %.6g s", text,
			   before / 1e6);
	return us;
}

static int compare_keys(const void *a, const void *b)
{
	return strcmp(((const struct known_counter *)a)->key, ((const struct known_counter *)b)->key);
}

static const struct model_counter *look_up(struct reader *reader, const char *event, u64 cpu)
{
	char *key __autofree = xasprintf("%llu %s", cpu, event);
	struct known_counter *new = xcalloc(1, sizeof(*new) + strlen(key) + 1), **known;
	char *problem;

	memcpy(new->key, key, strlen(key));
	known = allocated(tsearch(new, &reader->scenario->counters, compare_keys));
	if (*known != new) {
		free(new);
		return &(*known)->counter;
	}

	problem = cpu_problem(cpu) ?: counter_find(&new->counter, event, cpu);
	if (!problem && !strings_has(&reader->reshaped, new->counter.model))
		problem = counter_change(&new->counter, COUNTER_GET, 0);
	if (problem)
		script_die(&reader->script, "%s: %s", event, problem);
	return &new->counter;
}

/* "EVENT NUMBER", with "--cpu N" anywhere */
static void parse_counter(struct reader *reader, struct scene *scene, char **args, size_t count)
{
	const struct script *script = &reader->script;
	const char *operand[2], *cpu_text = "0";
	size_t operands = 0;
	u64 cpu;

	for (size_t i = 0; i < count; i++) {
		if (!strcasecmp(args[i], "--cpu") && i + 1 < count)
			cpu_text = args[++i];
		else if (starts_with(args[i], "--cpu="))
			cpu_text = args[i] + strlen("--cpu=");
		else if (operands++ < ARRAY_SIZE(operand))
			operand[operands - 1] = args[i];
	}
	if (operands != ARRAY_SIZE(operand))
		script_die(script, "%s takes EVENT %s [--cpu N]", args[-1],
			   scene->verb == COUNTER_RATE ? "PER_SECOND" : "NUMBER");
	if (!parse_u64(cpu_text, &cpu))
		script_die(script, "'%.40s' is not the number of a CPU", cpu_text);
	if (scene->verb == COUNTER_RATE && !parse_rate(operand[1], &scene->value))
		script_die(script, "'%.40s' is not " RATE_EXAMPLE, operand[1]);
	if (scene->verb != COUNTER_RATE && !parse_u64(operand[1], &scene->value))
		script_die(script, "'%.40s' is not a whole number below 2^64", operand[1]);
	scene->counter = look_up(reader, operand[0], cpu);
}

static void parse_control(struct reader *reader, struct scene *scene, const struct control *control,
			  char **args, size_t count)
{
	const char *model = scene->family->name;
	const struct pmu *pmu = pmu_preferred(scene->family);
	bool reshaped = strings_has(&reader->reshaped, model);

	if (!pmu || !pmu->simulated)
		script_die(&reader->script, "%s is for %s, which this simulated machine does not have",
			   control->verb, model);
	script_check(&reader->script, control_parse(control, args, count, reshaped, &scene->text));
	scene->action = control->effect == RELOADS ? DO_RELOAD : DO_WRITE;
	scene->file = control->file;
	if (control->effect != KEEPS_SHAPE && !reshaped)
		strings_add(&reader->reshaped, model);
}

/* Adds the verbs that it passes to @known. */
static const struct control *find_control(const struct control *control, const char *verb,
					  struct strings *known)
{
	for (; control && control->verb; control++) {
		if (!strcmp(control->verb, verb))
			return control;
		strings_add(known, control->verb);
	}
	return NULL;
}

static void parse_other(struct reader *reader, struct scene *scene, const char *verb, char **args,
			size_t count, struct strings *known)
{
	const struct control *control = find_control(faults, verb, known);

	if (control) {
		if (count < 2)
			script_die(&reader->script, "%s takes PMU %s", verb, control->usage);
		script_check(&reader->script, model_find(&scene->family, args[0]));
		parse_control(reader, scene, control, args + 1, count - 1);
		return;
	}
	for_each_family(f) {
		control = find_control(simulation_of(f)->controls, verb, known);
		if (control) {
			scene->family = f;
			parse_control(reader, scene, control, args, count);
			return;
		}
	}
	script_die(&reader->script, "there is no command '%.40s'%s", verb,
		   strings_suggest(known, verb));
}

static void parse_action(struct reader *reader, struct scene *scene, char *verb, char **args,
			 size_t count)
{
	static const struct {
		const char *name;
		enum action action;
		enum counter_verb verb;
	} verbs[] = {
		{ "add", DO_COUNTER, COUNTER_ADD }, { "rate", DO_COUNTER, COUNTER_RATE },
		{ "set", DO_COUNTER, COUNTER_SET }, { "workload", DO_WORKLOAD },
		{ "freeze", DO_FREEZE }, { "thaw", DO_THAW }, { "end", DO_NOTHING },
	};
	struct strings known __autostrings = {};
	size_t i;

	for (char *c = verb; *c; c++)
		*c = *c == '_' ? '-' : tolower((unsigned char)*c);
	for (i = 0; i < ARRAY_SIZE(verbs) && strcmp(verb, verbs[i].name); i++)
		strings_add(&known, verbs[i].name);
	if (i == ARRAY_SIZE(verbs)) {
		parse_other(reader, scene, verb, args, count, &known);
		return;
	}

	scene->action = verbs[i].action;
	scene->verb = verbs[i].verb;
	reader->ended = scene->action == DO_NOTHING;
	if (scene->action == DO_COUNTER) {
		parse_counter(reader, scene, args, count);
	} else if (scene->action == DO_WORKLOAD) {
		if (count != 1)
			script_die(&reader->script, "workload takes one NAME");
		script_check(&reader->script, workload_find(args[0], &scene->text));
		workload_check(scene->text);
	} else if (count) {
		script_die(&reader->script, "%s takes no arguments", verb);
	}
}

static struct scene *add_scene(struct reader *reader)
{
	struct scenario *scenario = reader->scenario;

	if (reader->ended)
		script_die(&reader->script, "nothing may follow 'end'");
	if (scenario->count == LINES_MAX)
		script_die(&reader->script, "a scenario has at most %d lines", LINES_MAX);
	return push(scenario->scene, scenario->count, (struct scene){ .line = reader->script.number });
}

void scenario_read(struct scenario *scenario, FILE *file, const char *name)
{
	struct reader reader = { .script = { .file = file, .name = name }, .scenario = scenario };
	const char *line;
	u64 us = 0;

	*scenario = (struct scenario){};
	sim_require();
	while ((line = script_next(&reader.script))) {
		struct strings words __autostrings = script_words(line);
		struct scene *scene = add_scene(&reader);

		us = parse_time(&reader.script, words.item[0], us);
		scene->us = us;
		if (words.count < 2)
			script_die(&reader.script, "a command is missing after the time");
		parse_action(&reader, scene, words.item[1], words.item + 2, words.count - 2);
	}
	if (!scenario->count)
		die("%s has no lines to play", name);
	strings_free(&reader.reshaped);
}
