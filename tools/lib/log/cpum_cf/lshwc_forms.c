// SPDX-License-Identifier: GPL-2.0
/* The forms of lshwc's output: CSV, the three kinds of JSON, and pairs. */
#include <ctype.h>

#include "lib/log/cpum_cf/lshwc.h"
#include "lib/log/formats.h"
#include "lib/log/record.h"

/**
 * struct header - what each cell of a row holds
 * @date: the index of that cell
 * @time: likewise
 * @cpu: likewise
 * @column: of the counter in each cell, or -1
 * @last: the last cell that holds a counter
 * @width: how many cells it has
 * @stamp: date and time of the last row, which the next one often repeats
 * @clock: what they came to
 */
struct header {
	int date, time, cpu;
	int column[LOG_COLUMNS_MAX];
	int last;
	size_t width;
	char stamp[80];
	struct clock clock;
};

/* "CPU_CYCLES(0)", "Counter(6)", "B0" or a name alone.  Leaves the name in @heading. */
static bool counter_of(struct lshwc *log, char *heading, u64 *number)
{
	char *open = strrchr(heading, '(');
	int named;

	if (open && ends_with(open, ")")) {
		*open++ = '\0';
		open[strlen(open) - 1] = '\0';
		return parse_u64(trim(open), number);
	}
	if (*heading && strchr("BPCEMU", toupper((unsigned char)*heading)) &&
	    parse_u64(heading + 1, number))
		return true;
	named = z_counter_number(log->in->log->machine, heading);
	*number = named;
	return named >= 0;
}

static bool is_header(const struct input *in)
{
	return input_find(in, "Date") >= 0 && input_find(in, "Time") >= 0 && input_find(in, "CPU") >= 0;
}

static void read_header(struct lshwc *log, struct header *header)
{
	struct input *in = log->in;
	bool taken[Z_COUNTERS] = {};

	header->date = input_find(in, "Date");
	header->time = input_find(in, "Time");
	header->cpu = input_find(in, "CPU");
	header->last = -1;
	log->new_run = true;
	log->may_be_old = memchr(in->line, '(', in->len);
	for (size_t i = 0; i < in->cells; i++) {
		u64 number;

		header->column[i] = counter_of(log, in->cell[i], &number) ?
				    lshwc_column(log, number, trim(in->cell[i])) : -1;
		if (header->column[i] < 0) {
			if (*in->cell[i] && (int)i != header->date && (int)i != header->time &&
			    (int)i != header->cpu)
				log_note(in->log, in->log->line,
					 "Columns that name no counter, such as '%.40s', are left out",
					 in->cell[i]);
			continue;
		}
		if (taken[number])
			log_fault(in->log, "counter %llu has two columns", number);
		taken[number] = true;
		header->last = i;
	}
	header->width = in->cells;
	if (header->last < 0 && !in->unfinished)
		log_fault(in->log, "no heading names a counter, as CPU_CYCLES(0) or B0 would");
}

/* A last line may end in the middle of its last count, which then seems to have fallen. */
static bool ends_short(const struct lshwc *log, const struct lshwc_cpu *cpu, int column)
{
	bool rises = log->deltas || log->is_delta;
	u64 last = !rises && cpu->in_last && cpu->last->known[column] ? cpu->last->value[column] : 0;
	u64 now = log->row->value[column];

	/* A total does not grow tenfold, unless it has only begun.  A sum after its parts is not used. */
	if (now >= last && (!last || log->reads < 2) && (now || rises) &&
	    (!log->rows || cpu != log->cpu[LSHWC_CPUS_MAX]))
		log_note(log->in->log, log->in->log->line,
			 "The last line has no end; if it was cut off, its last count is too small");
	return now < last;
}

static void read_row(struct lshwc *log, struct header *header)
{
	struct input *in = log->in;
	char stamp[sizeof(header->stamp)];
	struct lshwc_cpu *cpu;

	if (in->cells > header->width || (int)in->all_cells <= header->last) {
		log_fault(in->log, "it has %zu columns, but the header has %zu", in->all_cells,
			  header->width);
		return;
	}
	snprintf(stamp, sizeof(stamp), "%.39s %.39s", input_cell(in, header->date),
		 input_cell(in, header->time));
	if (strcmp(stamp, header->stamp) && !input_clock(in, stamp, &header->clock))
		return;
	memcpy(header->stamp, stamp, sizeof(stamp));

	cpu = lshwc_row(log, header->clock, input_cell(in, header->cpu), in->log->line);
	if (!cpu)
		return;
	for (size_t i = 0; i < in->cells; i++)
		lshwc_count(log, header->column[i], in->cell[i]);
	if (in->unfinished && ends_short(log, cpu, header->column[header->last]))
		input_cut_off(in);
	else
		lshwc_row_done(log, cpu);
}

bool lshwc_read_csv(struct input *in)
{
	struct header *header __autofree = NULL;
	struct lshwc *log;

	if (!is_header(in))
		return false;
	header = xcalloc(1, sizeof(*header));
	log = lshwc_begin(in);
	read_header(log, header);
	while (input_row(in)) {
		/* A row's time has a digit where the header has none. */
		if (!isdigit((unsigned char)*input_cell(in, header->time)) && is_header(in))
			read_header(log, header);
		else if (in->unfinished && (int)in->cells <= header->last)
			input_cut_off(in);
		else if (!*input_cell(in, header->time) || !*input_cell(in, header->cpu))
			input_stray(in);
		else
			read_row(log, header);
	}
	lshwc_end(log);
	return true;
}

/* With -x, the number of a counter is hexadecimal too. */
static void read_counter(struct lshwc *log, const char *id, const char *name, const char *value)
{
	u64 number;
	const char *fault = spelled_count(id, log->hex, &number);

	if (fault)
		log_fault(log->in->log, "the id '%.40s' %s", id, fault);
	else
		lshwc_count(log, lshwc_column(log, number, name), value);
}

static void read_measurement(struct lshwc *log, json_t *measurement, u64 line)
{
	struct lshwc_cpu *cpu = NULL;
	struct clock clock;
	json_t *counter;
	size_t i;

	if (input_clock(log->in, json_text(measurement, "date_time"), &clock))
		cpu = lshwc_row(log, clock, json_text(measurement, "cpu"), line);
	if (!cpu)
		return;
	json_array_foreach(json_object_get(measurement, "counters"), i, counter)
		read_counter(log, json_text(counter, "id"), json_text(counter, "name"),
			     json_text(counter, "value"));
	lshwc_row_done(log, cpu);
}

static void read_object(struct lshwc *log, json_t *object)
{
	json_t *info = json_object_get(json_object_get(object, "lshwc") ?: object, "cpumcf info");

	lshwc_version(log, json_text(info, "counter second"));
	if (json_object_get(object, "counters"))
		read_measurement(log, object, log->in->log->line);
	else if (json_object_get(object, "meta"))
		log->new_run = true;
	else if (!info && !json_object_get(object, "lshwc") && !json_object_get(object, "measurements"))
		input_stray(log->in);
}

bool lshwc_read_json(struct input *in, json_t *first)
{
	struct lshwc *log;
	json_t *record;

	if (!json_object_get(first, "meta") && !json_object_get(first, "lshwc") &&
	    !json_object_get(first, "measurements") && !json_object_get(first, "cpumcf info") &&
	    !json_is_array(json_object_get(first, "counters")))
		return false;
	log = lshwc_begin(in);
	read_object(log, first);
	while ((record = input_record(in))) {
		read_object(log, record);
		json_decref(record);
	}
	lshwc_end(log);
	return true;
}

/* Split "lshwc.measurements[0].cpu=3" into "cpu" and "3".  False if it is no such line. */
static bool split_pair(struct input *in, const char **key, const char **value)
{
	input_split(in, '=');
	if (in->cells != 2 || !strchr(in->cell[0], '.'))
		return false;
	*key = strrchr(in->cell[0], '.') + 1;
	*value = in->cell[1];
	return true;
}

/* The index after "@list[" in a pair's path, or -1 */
static long index_in(const struct input *in, const char *list)
{
	const char *found = strstr(in->cell[0], list);

	return found ? strtol(found + strlen(list), NULL, 10) : -1;
}

/**
 * struct pairs - a measurement, gathered into the object that JSON would have
 * @measurement: that object, or NULL
 * @index: its own in the log
 * @line: where it began
 * @counters: its list
 * @values: how many of those have a value
 * @last_values: how many had in the one before
 */
struct pairs {
	json_t *measurement;
	long index;
	u64 line;
	json_t *counters;
	size_t values, last_values;
};

static void finish_pairs(struct lshwc *log, struct pairs *pairs)
{
	if (!pairs->measurement)
		return;
	read_measurement(log, pairs->measurement, pairs->line);
	json_decref(pairs->measurement);
	*pairs = (struct pairs){ .last_values = pairs->values };
}

static void take_pair(struct lshwc *log, struct pairs *pairs, const char *key, const char *value)
{
	long index = index_in(log->in, "measurements["), counter = index_in(log->in, "counters[");
	json_t *object;

	if (index != pairs->index)
		finish_pairs(log, pairs);
	if (index < 0) {
		if (!strcmp(key, "counter second"))
			lshwc_version(log, value);
		log->new_run = true;
		return;
	}
	if (!pairs->measurement) {
		*pairs = (struct pairs){ json_object(), index, log->in->log->line, json_array(),
					 .last_values = pairs->last_values };
		json_object_set_new(pairs->measurement, "counters", pairs->counters);
	}
	if (counter >= Z_COUNTERS) {
		log_fault(log->in->log, "a measurement has more than %d counters", Z_COUNTERS);
		return;
	}
	while ((long)json_array_size(pairs->counters) <= counter)
		json_array_append_new(pairs->counters, json_object());
	object = counter < 0 ? pairs->measurement : json_array_get(pairs->counters, counter);
	pairs->values += !strcmp(key, "value") && !json_object_get(object, key);
	if (counter < 0 ? !strcmp(key, "date_time") || !strcmp(key, "cpu") :
			  !strcmp(key, "name") || !strcmp(key, "id") || !strcmp(key, "value"))
		json_object_set_new(object, key, json_string(value));
}

bool lshwc_read_pairs(struct input *in)
{
	struct pairs pairs = {};
	const char *key, *value;
	struct lshwc *log;

	if (!split_pair(in, &key, &value) ||
	    (index_in(in, "measurements[") < 0 && !starts_with(in->cell[0], "lshwc.")))
		return false;
	log = lshwc_begin(in);
	do {
		if (in->unfinished)
			input_cut_off(in);
		else if (split_pair(in, &key, &value))
			take_pair(log, &pairs, key, value);
		else if (in->cells)
			input_stray(in);
	} while (input_line(in));

	if (pairs.measurement && pairs.values < max_t(size_t, pairs.last_values, 1))
		input_cut_off(in);
	else
		finish_pairs(log, &pairs);
	json_decref(pairs.measurement);
	lshwc_end(log);
	return true;
}
