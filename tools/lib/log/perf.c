// SPDX-License-Identifier: GPL-2.0
/* Logs of perf stat -I, with -x or -j: a line for each event in each interval. */
#include <ctype.h>
#include <time.h>

#include "lib/log/formats.h"
#include "lib/log/record.h"
#include "lib/pmu/list.h"

/* Where the lines of one event on one CPU go */
struct route {
	struct reading *place;
	int column;
	u64 interval;	/* the last one that had such a line */
};

/**
 * struct perf - a log's state between lines
 * @in: the file
 * @index: of @route, by CPU and event
 * @route: see there
 * @modifiers: those of the first event, such as "u", which need no mention
 * @interval: counts from 1
 * @lines: of this interval so far
 * @last_lines: of the one before
 * @time: its end, in seconds of this run of perf
 * @last_time: likewise
 * @base: when the run began
 */
struct perf {
	struct input *in;
	json_t *index;
	struct route *route;
	char *modifiers;

	u64 interval;
	size_t lines, last_lines;
	double time, last_time;
	struct clock base;
};

void perf_read_start(struct input *in)
{
	const char *date = memmem(in->line, min_t(size_t, in->len, 20), "started on ", 11);

	char *text __autofree = date ? strndup(date + 11, in->line + in->len - date - 11) : NULL;
	struct tm tm = {};

	if (text && strptime(text, "%a %b %d %T %Y", &tm))
		in->started = (struct clock){ .shown = timegm(&tm), .dated = true };
}

/* Cut ":u" or the "u" of "/u" off.  Returns it as a string to free. */
static char *take_modifiers(char *event)
{
	char *mark = strrchr(event, '/') ?: strrchr(event, ':');
	char *modifiers = xstrdup(mark ? mark + 1 + (mark[1] == ':') : "");

	if (mark)
		mark[*mark == '/'] = '\0';
	return modifiers;
}

/* perf lets a name stand without its PMU. */
static void name_pmu(struct event_text *event, const char *merged)
{
	const char *pmu = "other";

	if (event->pmu || !event->terms.count)
		return;
	for_each_family(f)
		if (f->naming.owns && f->naming.owns(event->terms.item))
			pmu = f->name;
	event->pmu = xstrdup(merged ?: pmu);
}

static struct route new_route(struct perf *perf, const char *cpu, const char *text)
{
	char *copy __autofree = xstrdup(text);
	char *merged = strstr(copy, " [");
	struct event_text event __autoevent = {};
	char *modifiers __autofree = NULL;
	char *column __autofree = NULL;
	char *id __autofree = NULL;
	const struct family *family;
	const struct scope *scope;
	const char *kind;
	bool units;
	struct sheet *sheet;

	/* --no-merge writes "NAME [pmu]". */
	if (merged) {
		*merged = '\0';
		merged += 2;
		*strchrnul(merged, ']') = '\0';
	}
	modifiers = take_modifiers(copy);
	perf->modifiers = perf->modifiers ?: xstrdup(modifiers);
	event_text_parse(&event, copy);
	name_pmu(&event, merged);

	kind = pmu_kind(event.pmu ?: "other");
	family = family_in_name(kind);
	scope = (family && family->naming.locate ? family->naming.locate(&event, &id) : NULL) ?:
		&cpu_scope;
	if (!id) {
		/* perf names a nest counter by the CPU that reads it, not by its chip. */
		id = !*cpu ? xstrdup("all") :
		     xasprintf("%s%s", isdigit((unsigned char)*cpu) && scope != &cpu_scope ? "CPU" : "",
			       cpu);
	}
	column = event_text_column(&event);
	if (strcmp(modifiers, perf->modifiers))
		append(&column, ":", "%s", modifiers);

	/* The PMUs of a chip's units are one sheet, but a code means another event in each. */
	units = family && family->unit_prefix && kind == family->name;
	sheet = log_sheet(perf->in->log, units && !strchr(column, '=') ? kind : event.pmu ?: kind,
			  scope->name);
	return (struct route){ log_place(perf->in->log, sheet, id),
			       log_column(perf->in->log, sheet, column), 0 };
}

static struct route *route_of(struct perf *perf, const char *cpu, const char *event)
{
	char *key __autofree = xasprintf("%s %s", cpu, event);
	size_t index = json_integer_value(json_object_get(perf->index, key));

	if (index)
		return &perf->route[index - 1];
	index = json_object_size(perf->index);
	if (index == LOG_SERIES_MAX)
		log_fault(perf->in->log, "the log has more than %d counters", LOG_SERIES_MAX);
	json_object_set_new_nocheck(perf->index, key, json_integer(index + 1));
	push(perf->route, index, new_route(perf, cpu, event));
	return perf->in->log->fault ? NULL : &perf->route[index - 1];
}

static void finish_interval(struct perf *perf)
{
	struct log *log = perf->in->log;
	struct clock clock = perf->base;

	/* A sum over virtual CPUs lacks one: see put_value(). */
	for (size_t i = 0; i < json_object_size(perf->index) && !log->fault; i++) {
		const struct route *route = &perf->route[i];

		if (route->interval == perf->interval && isinf(route->place->value[route->column]))
			route->place->value[route->column] = NAN;
	}
	clock.shown += perf->time;
	log_emit(log, clock.shown, perf->time - perf->last_time, clock);
	perf->last_time = perf->time;
	perf->last_lines = perf->lines;
	perf->lines = 0;
	perf->interval++;
}

static void set_time(struct perf *perf, double time)
{
	struct input *in = perf->in;
	bool first = !perf->interval, new_run = first || in->started.dated || time < perf->time;

	if (!new_run && time == perf->time)
		return;
	if (first)
		perf->interval = 1;
	else
		finish_interval(perf);
	if (new_run) {
		/* A run without a date follows the one before it. */
		perf->base = in->started.dated ? in->started : in->log->clock;
		perf->last_time = 0;
		perf->last_lines = 0;
		in->started.dated = false;
	}
	perf->time = time;
}

static void put_value(struct perf *perf, struct route *route, const char *text)
{
	double *slot = log_slot(perf->in->log, route->place, route->column);
	enum gap gap = GAP_NONE;
	const char *fault;
	double value = 0;

	if (!slot)
		return;
	route->interval = perf->interval;
	if (*text == '<' || !*text) {
		gap = GAP_OUTAGE;
	} else {
		fault = spelled_real(text, '.', &value);
		if (fault)
			log_fault(perf->in->log, "'%.40s' %s", text, fault);
		/* A count that fell, as the in-tree drivers give after a failed call */
		if (value < 0 || value >= 0x1p63)
			gap = GAP_RESET;
	}
	/* NAN is a slot that nothing was added to, so a missing part is infinite for now. */
	*slot = (isnan(*slot) ? 0 : *slot) + (gap ? INFINITY : value);
	route->place->gap = route->place->gap ?: gap;
}

static void take_line(struct perf *perf, double time, const char *cpu, const char *event,
		      const char *value, const char *running)
{
	struct route *route;
	double percent;

	set_time(perf, time);
	perf->lines++;
	if (!strcasecmp(value, "<not supported>"))
		return;
	route = route_of(perf, strncasecmp(cpu, "cpu", 3) ? cpu : cpu + 3, event);
	/* perf -M counts an event once for each group that has it. */
	if (!route || route->interval == perf->interval)
		return;
	put_value(perf, route, value);
	if (!spelled_real(running, '.', &percent) && percent > 0 && percent < 99)
		log_note(perf->in->log, "perf counted some events only part of the time, and scaled them up.");
}

static struct perf perf_begin(struct input *in)
{
	in->log->format = "perf stat";
	return (struct perf){ .in = in, .index = json_object() };
}

static void perf_end(struct perf *perf)
{
	if (perf->lines < perf->last_lines)
		input_cut_off(perf->in);
	else if (perf->interval)
		finish_interval(perf);
	json_decref(perf->index);
	free(perf->route);
	free(perf->modifiers);
}

static bool is_digits(const char *text)
{
	return *text && !text[strspn(text, "0123456789")];
}

/* The time is the first cell.  It always has a fraction, so 1.000 is one second. */
static bool time_of(const char *text, double *time)
{
	return !spelled_real(text, strchr(text, '.') ? '.' : ',', time) && *time > 0 && *time < 1e10;
}

/* What -x puts in a line.  @event is NULL if the line has none. */
struct perf_line {
	double time;
	const char *cpu, *running;
	char *value, *event;
};

/* Neither an event's commas nor a decimal comma are quoted, so pieces are joined again. */
static struct perf_line line_of(const struct input *in)
{
	struct perf_line line = { .cpu = "" };
	const char *slash;
	int at = 1;

	if (!time_of(input_cell(in, 0), &line.time))
		return line;
	if (isalpha((unsigned char)*input_cell(in, at))) {
		/* As in CPU0, S0-D0-C1 or bash-4711, and unlike a line of a scenario */
		if (!strpbrk(in->cell[at], "0123456789"))
			return line;
		line.cpu = in->cell[at++];
		/* --per-core and its like say how many CPUs they add up. */
		at += strncasecmp(line.cpu, "cpu", 3) && is_digits(input_cell(in, at)) &&
		      *input_cell(in, at + 1) && !isalpha((unsigned char)*input_cell(in, at + 1));
	}
	line.value = xstrdup(input_cell(in, at++));
	if (is_digits(input_cell(in, at)) || !strcasecmp(line.value, "<not"))
		append(&line.value, *line.value == '<' ? " " : ".", "%s", input_cell(in, at++));
	if (!isalpha((unsigned char)*input_cell(in, ++at)) && *input_cell(in, at) != '\'')
		return line;

	do {
		append(&line.event, ",", "%s", input_cell(in, at++));
		slash = strchr(line.event, '/');
	} while (slash && !strchr(slash + 1, '/') && at < (int)in->cells);
	/* After a cgroup or a variance, the time that it ran; without that the line is not whole. */
	at += !isdigit((unsigned char)*input_cell(in, at)) || ends_with(input_cell(in, at), "%");
	line.running = input_cell(in, at + 1);
	if (!isdigit((unsigned char)*input_cell(in, at)) || (int)in->all_cells <= at + 1) {
		free(line.event);
		line.event = NULL;
	}
	return line;
}

/* A second metric of an event has a line of its own, with no value. */
bool perf_read_csv(struct input *in)
{
	struct perf perf = {};

	do {
		struct perf_line line = line_of(in);

		if (line.event && *line.value && !perf.in)
			perf = perf_begin(in);
		if (line.event && perf.in)
			take_line(&perf, line.time, line.cpu, line.event, line.value, line.running);
		else if (perf.in && in->unfinished)
			input_cut_off(in);
		else if (perf.in && (!line.value || *line.value) && strcasecmp(in->cell[0], "summary"))
			input_stray(in);
		free(line.value);
		free(line.event);
	} while (perf.in && input_row(in));

	if (perf.in)
		perf_end(&perf);
	return perf.in;
}

/* Lines of --summary have no interval, and those of a second metric no event. */
static void take_object(struct perf *perf, json_t *line)
{
	static const char *const places[] = {
		"cpu", "core", "cache", "cluster", "die", "socket", "node", "thread",
	};
	const char *cpu = "";
	double time;

	for (size_t i = 0; i < ARRAY_SIZE(places) && !*cpu; i++)
		cpu = json_text(line, places[i]);
	if (time_of(json_text(line, "interval"), &time) && *json_text(line, "event"))
		take_line(perf, time, cpu, json_text(line, "event"), json_text(line, "counter-value"),
			  json_text(line, "pcnt-running"));
}

bool perf_read_json(struct input *in, json_t *first)
{
	struct perf perf;
	json_t *record;

	if (!json_object_get(first, "interval") || !json_object_get(first, "counter-value"))
		return false;
	perf = perf_begin(in);
	take_object(&perf, first);
	while ((record = input_record(in))) {
		take_object(&perf, record);
		json_decref(record);
	}
	perf_end(&perf);
	return true;
}
