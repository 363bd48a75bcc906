// SPDX-License-Identifier: GPL-2.0
/* One counter of the simulator, as a user names it. */
#include "fwpmu-sim/counter.h"
#include "fwpmu-sim/model/control.h"
#include "lib/system/event.h"
#include "lib/system/simfs.h"

#define NO_COUNTER	"the simulated machine has no such counter"

bool parse_rate(const char *text, u64 *rate)
{
	long double value;
	char *end;

	value = strtold(text, &end);
	if (end == text || *end || !(value >= 0 && value <= SIM_RATE_MAX))
		return false;
	*rate = value * SIM_RATE_UNIT + 0.5;
	return true;
}

static char *model_problem(const struct family *family)
{
	return sim_has(family->name) ? NULL :
				       xasprintf("the simulator has no model of %s", family->name);
}

char *model_find(const struct family **family, const char *pmu)
{
	struct strings names __autostrings = {};
	char *hint __autofree = NULL;
	char *choices __autofree = NULL;

	*family = family_find(pmu);
	if (*family && (!strcmp(pmu, (*family)->name) || pmu_find(pmu)))
		return model_problem(*family);

	for_each_family(f)
		strings_add(&names, f->name);
	choices = family_names(" or ");
	hint = strings_suggest(&names, pmu);
	return xasprintf("there is no PMU '%s'%s; name %s", pmu, hint, choices);
}

char *counter_find(struct model_counter *counter, const char *text, u64 cpu)
{
	struct event event;
	char *problem = event_parse(&event, pmus(), text);

	if (problem)
		return problem;
	if (event.pmu->ours && !event.pmu->simulated)
		return xasprintf("%s runs on hardware, not on the simulator", event.pmu->name);
	if (event.config[2])
		return xstrdup(NO_COUNTER);

	*counter = (struct model_counter){
		event.pmu->family->name, { event.config[0], event.config[1], cpu }
	};
	return model_problem(event.pmu->family);
}

static int write_rate(const struct model_counter *counter, u64 rate)
{
	char *path __autofree = sim_path(counter->model, "rates");
	struct sim_rate record = { counter->name, rate };

	return file_write(0, &record, sizeof(record), "%s", path);
}

char *counter_change(const struct model_counter *counter, enum counter_verb verb, u64 value)
{
	char *line __autofree = NULL;
	static const char *const verbs[] = { "get", "set", "add", "set its rate" };
	const struct sim_counter *name = &counter->name;
	int err;

	line = xasprintf("%s %#llx %#llx %llu", verbs[verb], name->config, name->config1, name->cpu);
	if (verb != COUNTER_GET)
		append(&line, " ", "%llu", value);
	err = verb == COUNTER_RATE ? write_rate(counter, value) :
				     sim_try_write(counter->model, "counter", line);
	if (!err)
		return NULL;
	return cpu_problem(name->cpu) ?: err == -EINVAL ? xstrdup(NO_COUNTER) :
	       err == -ERANGE ? xstrdup("this counter cannot have a rate") :
	       xasprintf("cannot %s: %s", verbs[verb], strerror(-err));
}
