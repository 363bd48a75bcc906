// SPDX-License-Identifier: GPL-2.0
/*
 * With -x, perf quotes nothing.  The separator may also be in a thread's name, an
 * event's terms, a cgroup's name and a number, so cells are joined again:
 *
 *	time [place [CPUs]] value unit event [cgroup] [variance] running share [metric...]
 */
#include <ctype.h>

#include "lib/log/perf_event.h"
#include "lib/log/perf_row.h"

#define DIGITS		"0123456789"
/* A thread's name, or a cgroup's, has no more separators than this. */
#define PIECES_MAX	32

static bool is_digits(const char *text)
{
	return *text && !text[strspn(text, DIGITS)];
}

static long cpus_in(const char *text)
{
	return is_digits(text) ? strtol(text, NULL, 10) : -1;
}

/* perf's reals always have a fraction, so 1.000 is one. */
static bool is_real(const char *text, double *real)
{
	return !spelled_real(text, strchr(text, '.') ? '.' : ',', real);
}

static bool is_time(const char *text, double *time)
{
	return is_real(text, time) && *time > 0 && *time < 1e10;
}

/* Such as S0, N1, S0-D0-C1 and S0-D0-L3-ID0.  What the kernel does not tell is -1. */
static bool is_aggregate(const char *text)
{
	if (!*text || !strchr("SNsn", *text) || isalpha((unsigned char)text[1]))
		return false;
	do {
		size_t letters = 0, digits;

		while (isalpha((unsigned char)text[letters]))
			letters++;
		digits = starts_with(text + letters, "-1") ? 2 : strspn(text + letters, DIGITS);
		if (!letters || !digits)
			return false;
		text += letters + digits;
	} while (*text == '-' && *++text);
	return !*text;
}

static bool is_thread(const char *text)
{
	return strchr(text, '-') && is_digits(strrchr(text, '-') + 1) && !is_aggregate(text);
}

static char separator_of(struct input *in)
{
	return csv_get_delim(&in->csv);
}

/* The cells from @from up to @to, as a string to free */
static char *joined(struct input *in, int from, int to, char with)
{
	char *text = NULL;

	while (from < to)
		append(&text, (char []){ with, '\0' }, "%s", input_cell(in, from++));
	return text;
}

/* The first cell after the event that begins at @at */
static int event_end(struct input *in, int at)
{
	const char *slash = strchr(input_cell(in, at), '/');
	int end = at + 1;

	if (slash && !strchr(slash + 1, '/')) {
		while (end < (int)in->cells && !strchr(in->cell[end], '/'))
			end++;
		end = end < (int)in->cells ? end + 1 : at + 1;
	}
	if (separator_of(in) == ':' && perf_is_modifiers(input_cell(in, end)))
		end++;
	return end + (separator_of(in) == ' ' && *input_cell(in, end) == '[');
}

static bool is_variance(const char *text)
{
	return isdigit((unsigned char)*text) && ends_with(text, "%");
}

static bool is_running(struct perf_row *row, struct input *in, int at, bool counted)
{
	/* A cgroup's name may be a number too, and is followed by 0 if it never ran. */
	if (!counted && !strcmp(input_cell(in, at + 1), "0") && strcmp(input_cell(in, at), "0"))
		return false;
	return !spelled_real(input_cell(in, at), 0, &row->running) && row->running >= 0 &&
	       is_real(input_cell(in, at + 1), &row->share) && row->share >= 0 && row->share <= 101;
}

/* The line, if its value is in this cell */
static enum perf_line from_value(struct perf_row *row, struct input *in, int value)
{
	const char *text = input_cell(in, value);
	const char *next = input_cell(in, value + 1);
	/* A scaled value has two decimals, which may follow a decimal comma. */
	bool split = separator_of(in) == ',' ? is_digits(next) && strlen(next) == 2 :
					       !strcasecmp(text, "<not");
	int unit = value + 1 + split, cgroup = event_end(in, unit + 1), running = cgroup, end;
	double number;

	if (!*text)
		return isalpha((unsigned char)*input_cell(in, value + 2)) ? PERF_UNKNOWN : PERF_DERIVED;
	if ((!isdigit((unsigned char)text[*text == '-']) && *text != '<') ||
	    isdigit((unsigned char)*input_cell(in, unit)) || !*input_cell(in, unit + 1) ||
	    is_real(input_cell(in, unit + 1), &number))
		return PERF_UNKNOWN;
	while (!is_running(row, in, running, *text != '<'))
		if (++running > cgroup + PIECES_MAX)
			return PERF_UNKNOWN;

	end = running;
	if (end > cgroup && is_variance(in->cell[end - 1]))
		end -= separator_of(in) == ',' && !strchr(in->cell[end - 1], '.') ? 2 : 1;
	for (int i = cgroup; i < running + 5; i++)
		row->repeats |= is_variance(input_cell(in, i));
	row->value = split ? xasprintf("%s%c%s", text, *text == '<' ? ' ' : '.', next) : xstrdup(text);
	row->has_unit = *input_cell(in, unit);
	/* Terms were split at commas, even if a spreadsheet has saved them with another separator. */
	row->event = joined(in, unit + 1, cgroup, strchr(": ", separator_of(in)) ? separator_of(in) : ',');
	row->cgroup = joined(in, cgroup, end, separator_of(in));
	return PERF_COUNT;
}

static enum perf_line from_place(struct perf_row *row, struct input *in)
{
	const char *place = input_cell(in, 1);

	if (!strncasecmp(place, "cpu", 3) && is_digits(place + 3)) {
		row->place = xstrdup(place + 3);
		return from_value(row, in, 2);
	}
	if (!is_aggregate(place))
		return from_value(row, in, 1);
	row->place = xstrdup(place);
	row->cpus = cpus_in(input_cell(in, 2));
	return from_value(row, in, 2 + (row->cpus >= 0));
}

enum perf_line perf_row_of_cells(struct perf_row *row, struct input *in)
{
	enum perf_line line = PERF_UNKNOWN, other;

	*row = (struct perf_row){ .cpus = -1 };
	if (!is_time(input_cell(in, 0), &row->time))
		return strcasecmp(input_cell(in, 0), "summary") ? PERF_UNKNOWN : PERF_DERIVED;

	/* A thread's name may look like anything, but no other row has a count after NAME-1. */
	for (int last = 1; last <= PIECES_MAX && last < (int)in->cells; last++) {
		if (!is_thread(in->cell[last]))
			continue;
		other = from_value(row, in, last + 1);
		if (other == PERF_COUNT) {
			row->place = joined(in, 1, last + 1, separator_of(in));
			row->thread = true;
			return PERF_COUNT;
		}
		if (other == PERF_DERIVED && last + 1 < (int)in->cells)
			line = PERF_DERIVED;
	}
	other = from_place(row, in);
	return other == PERF_UNKNOWN ? line : other;
}

enum perf_line perf_row_of_json(struct perf_row *row, json_t *object)
{
	static const char *const places[] = {
		"cpu", "core", "cache", "cluster", "die", "socket", "node", "thread",
	};

	*row = (struct perf_row){};
	if (!json_object_get(object, "interval"))
		return json_object_get(object, "counter-value") || json_object_get(object, "metric-value") ?
		       PERF_DERIVED : PERF_UNKNOWN;
	if (!is_time(json_text(object, "interval"), &row->time))
		return PERF_UNKNOWN;
	if (!*json_text(object, "event"))
		return json_object_get(object, "counter-value") ? PERF_UNKNOWN : PERF_DERIVED;

	for_each(name, places, ARRAY_SIZE(places))
		if (!row->place && *json_text(object, *name))
			row->place = xstrdup(json_text(object, *name));
	row->thread = *json_text(object, "thread");
	row->cpus = max(cpus_in(json_text(object, "aggregate-number")),
			cpus_in(json_text(object, "counters")));
	row->value = xstrdup(json_text(object, "counter-value"));
	row->has_unit = *json_text(object, "unit");
	row->event = xstrdup(json_text(object, "event"));
	row->cgroup = json_object_get(object, "cgroup") ? xstrdup(json_text(object, "cgroup")) : NULL;
	row->repeats = json_object_get(object, "variance");
	return is_real(json_text(object, "event-runtime"), &row->running) &&
	       is_real(json_text(object, "pcnt-running"), &row->share) ? PERF_COUNT : PERF_UNKNOWN;
}

void perf_row_free(struct perf_row *row)
{
	free(row->place);
	free(row->value);
	free(row->event);
	free(row->cgroup);
}
