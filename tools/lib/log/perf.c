// SPDX-License-Identifier: GPL-2.0
/* Logs of perf stat -I: from a row for each event to intervals, and runs of them. */
#include <ctype.h>
#include <time.h>

#include "lib/log/formats.h"
#include "lib/log/perf_event.h"
#include "lib/log/perf_row.h"
#include "lib/log/record.h"
#include "lib/log/timeline.h"
#include "lib/pmu/list.h"

/**
 * struct route - the rows that name their counter in the same words
 * @first: the first of them
 * @account: that counter.  NULL until the interval is over, which may tell the machine
 * @ran: shared by a PMU's routes on one CPU, cgroup or thread: the last interval that counted
 * @running: the seconds that its rows were counted
 * @seconds: those of their intervals
 * @so_far: for a level, the last row's running time, which is that of the whole run
 */
struct route {
	struct perf_row first;
	struct account *account;
	json_t *ran;
	double running, seconds, so_far;
};

/* A row of the interval being gathered.  It @rests if perf had no reason to count. */
struct waiting_row {
	size_t route;
	struct amount amount;
	double running;
	bool rests;
	u64 line;
};

/**
 * struct perf - a run's state between lines
 * @in: the file
 * @ledger: its counters
 * @timeline: its intervals
 * @index: of @route, by the words of a row
 * @route: see there
 * @ran: holds that member of each
 * @row: of the interval being gathered
 * @rows: how many
 * @line: where that began
 * @time: its end, in seconds of this run
 * @last_time: that of the one before
 * @first_time: that of the first
 * @base: when the run began
 * @last_work: the longest time that an event was counted in the last interval
 * @repeats: perf was run with -r
 * @doubt: the first line in which a cgroup was not counted in a core, a socket or their like
 * @cpus: the most that such a place is known to have
 */
struct perf {
	struct input *in;
	struct ledger ledger;
	struct timeline timeline;
	json_t *index;
	struct route *route;
	json_t *ran;

	struct waiting_row *row;
	size_t rows;
	u64 line;
	double time, last_time, first_time;
	struct clock base;
	double last_work;
	bool repeats;
	u64 doubt;
	long cpus;
};

void perf_read_start(struct input *in)
{
	const char *date = memmem(in->line, min_t(size_t, in->len, 20), "started on ", 11);

	char *text __autofree = date ? strndup(date + 11, in->line + in->len - date - 11) : NULL;
	struct tm tm = {};

	if (text && strptime(text, "%a %b %d %T %Y", &tm))
		in->started = (struct clock){ .shown = timegm(&tm), .dated = true };
}

static bool is_identifier(const char *text)
{
	return isalpha((unsigned char)*text) && !strpbrk(text, "-./");
}

static void bind_route(struct perf *perf, struct route *route)
{
	const struct perf_row *row = &route->first;
	struct log *log = perf->in->log;
	char *key;

	route->account = perf_account(&perf->ledger, row, log->processor);
	if (!route->account)
		return;
	key = xasprintf("%p %s", route->account->place, row->place ?: "");
	if (!json_object_get(perf->ran, key))
		json_object_set_new_nocheck(perf->ran, key, json_integer(0));
	route->ran = json_object_get(perf->ran, key);
	free(key);

	if (csv_get_delim(&perf->in->csv) == ':' && row->cgroup && is_identifier(row->event) &&
	    is_identifier(row->cgroup) && !strcmp(route->account->sheet->pmu, UNKNOWN_PMU))
		log_fault(log, "%.40s:%.40s may be a tracepoint, or an event and a cgroup: use another separator",
			  row->event, row->cgroup);
	/* A driver that does not tell perf that it has levels gives them no unit either. */
	if (route->account->sheet->levels && !row->has_unit) {
		route->account->rises = true;
		perf->timeline.chained = "each level builds on the ones before it";
		log_note(log, 0, "%s has no unit, so its rows are added up as the rises of levels. Such a driver loses each fall, and the levels may be too high",
			 route->account->sheet->pmu);
	}
}

/* perf measures these itself, whether or not anything runs. */
static bool is_perfs_own(const char *event)
{
	return starts_with(event, "duration_time") || starts_with(event, "user_time") ||
	       starts_with(event, "system_time");
}

/* Only a task can sleep, and then none of its events counts. */
static bool has_slept(struct perf *perf, const struct route *route)
{
	const struct scope *scope = route->account->sheet->scope;

	if (json_integer_value(route->ran) > (json_int_t)perf->ledger.closed ||
	    !(scope->like || (scope == &cpu_scope && !route->first.place)))
		return false;
	if (!scope->like)
		log_note(perf->in->log, 0, "Where nothing was counted, a task is taken to have slept. If perf was paused instead, the rates are too low");
	return true;
}

/* Find each row's counter.  Returns the longest time that any was counted. */
static double bind_rows(struct perf *perf)
{
	struct log *log = perf->in->log;
	u64 line = log->line;
	double longest = 0;

	for_each(row, perf->row, perf->rows) {
		struct route *route = &perf->route[row->route];
		double running = row->running;

		log->line = row->line;
		if (!route->account)
			bind_route(perf, route);
		if (log->fault)
			return 0;
		if (running && !is_perfs_own(route->first.event))
			json_integer_set(route->ran, perf->ledger.closed + 1);
		if (route->account->sheet->levels && !route->account->rises) {
			running -= running >= route->so_far ? route->so_far : 0;
			route->so_far = row->running;
		}
		route->running += running;
		longest = fmax(longest, running);
	}
	log->line = line;
	return longest;
}

static void enter_rows(struct perf *perf, double seconds)
{
	for_each(row, perf->row, perf->rows) {
		struct route *route = &perf->route[row->route];

		route->seconds += seconds;
		if (row->rests && has_slept(perf, route))
			row->amount = (struct amount){};
		ledger_put(&perf->ledger, route->account, row->amount, row->line);
	}
}

/* No run's first interval is much longer than another's. */
static bool may_be_first(const struct perf *perf, double time)
{
	return time < 1.5 * perf->first_time;
}

enum sequel { SAME_RUN, NEW_RUN, EITHER_RUN };

/* Runs that are added to one file have nothing between them, and the later may take longer. */
static enum sequel sequel_of(const struct perf *perf, double work)
{
	double step = perf->time - perf->last_time;

	if (step < 0)
		return NEW_RUN;
	if (!perf->last_time || !may_be_first(perf, perf->time))
		return SAME_RUN;
	if (step < perf->time / 10 && work > perf->last_work / 2 && work > 2 * step)
		return NEW_RUN;
	/* More than one CPU's work, and nearer to that of all the time than to that of the step */
	return perf->repeats || (work > 1.2 * step && work * perf->last_time >
				 perf->last_work * sqrt(step * perf->time)) ? EITHER_RUN : SAME_RUN;
}

static void start_again(struct perf *perf)
{
	if (!perf->repeats)
		log_note(perf->in->log, perf->line,
			 "The time starts again, which is taken for another run of perf");
	perf->base.shown += perf->last_time;
	perf->last_time = 0;
	timeline_start(&perf->timeline, perf->base);
	for_each(account, perf->ledger.account, perf->ledger.count)
		(*account)->level = 0;
}

/* @last: of its run.  @cut: the run may also have been cut off. */
static void finish_interval(struct perf *perf, bool last, bool cut)
{
	struct moment moment = { .line = perf->line, .work = bind_rows(perf), .last = last };
	struct log *log = perf->in->log;
	enum sequel sequel = sequel_of(perf, moment.work);

	if (log->fault)
		return;
	if (sequel == NEW_RUN)
		start_again(perf);
	moment.untimed = sequel == EITHER_RUN;
	if (moment.untimed)
		log_note(log, perf->line,
			 "A short interval may be the end of one run of perf, or all of the next. No rate has its counts");
	moment.clock = perf->base;
	moment.clock.shown += perf->time;

	enter_rows(perf, moment.untimed ? perf->time : perf->time - perf->last_time);
	if (sequel == NEW_RUN && !ledger_agrees(&perf->ledger)) {
		log_fault_at(log, perf->line,
			     "the time starts again with other counters: keep the rows in the order of perf, and each run in a file of its own");
	} else if (cut && ledger_falls_short(&perf->ledger)) {
		input_cut_off(perf->in);
	} else if (!log->fault) {
		ledger_close(&perf->ledger, perf->line);
		timeline_add(&perf->timeline, moment);
	}
	perf->last_time = perf->time;
	perf->last_work = moment.work;
	perf->rows = 0;
}

/* Each CPU reads the same count from such a PMU, which perf -a then adds up. */
static void check_sums(struct log *log, const struct route *route)
{
	const struct family *family = route->account ? family_in_name(route->account->sheet->kind) : NULL;

	if (family && family->any_cpu && route->seconds > 0.2 && route->running > 1.75 * route->seconds)
		log_fault_at(log, 0,
			     "perf added up %.80s over %.0f CPUs that read the same counter; run it with -C 0 or -A",
			     route->first.event, route->running / route->seconds);
}

static void finish_run(struct perf *perf)
{
	struct log *log = perf->in->log;

	if (perf->time)
		finish_interval(perf, true, true);
	timeline_finish(&perf->timeline);
	if (perf->doubt && perf->cpus != 1)
		log_fault_at(log, perf->doubt,
			     "perf may have dropped the counts of a cgroup, as it does if that did not run on all CPUs of a sum: record cgroups with -A, or for the whole machine");
	for_each(route, perf->route, json_object_size(perf->index)) {
		check_sums(log, route);
		perf_row_free(&route->first);
	}
	ledger_finish(&perf->ledger);
	json_decref(perf->index);
	json_decref(perf->ran);
	free(perf->route);
	free(perf->row);
}

static void start_run(struct perf *perf, struct input *in)
{
	in->log->format = "perf stat";
	*perf = (struct perf){
		in, { in->log }, { in->log, .steady = true }, json_object(), .ran = json_object(),
		/* A run without a date follows the one before it. */
		.base = in->started.dated ? in->started : in->log->clock,
	};
	in->started.dated = false;
	timeline_start(&perf->timeline, perf->base);
}

static void set_time(struct perf *perf, const struct perf_row *row)
{
	struct input *in = perf->in;

	if (in->started.dated) {
		finish_run(perf);
		start_run(perf, in);
	}
	if (row->time == perf->time)
		return;
	if (row->time < perf->time && !may_be_first(perf, row->time))
		log_fault(in->log, "the time goes back by %g s: keep the rows in the order of perf",
			  perf->time - row->time);
	if (perf->time)
		finish_interval(perf, row->time < perf->time, false);
	perf->repeats = row->repeats;
	perf->first_time = perf->first_time ?: row->time;
	perf->time = row->time;
	perf->line = in->log->line;
}

/* Takes @row if it is the first. */
static size_t route_of(struct perf *perf, struct perf_row *row)
{
	char *key __autofree = xasprintf("%s\n%s\n%s", row->place ?: "", row->cgroup ?: "", row->event);
	size_t index = json_integer_value(json_object_get(perf->index, key));
	const struct perf_row *first = perf->route ? &perf->route->first : row;
	struct log *log = perf->in->log;

	if (!row->cgroup != !first->cgroup || row->thread != first->thread || !row->place != !first->place)
		log_fault(log, "it has other fields than the first row of its run; if a name holds the separator, use another or -j");
	if (index)
		return index - 1;
	index = json_object_size(perf->index);
	if (index == LOG_SERIES_MAX)
		log_fault(log, "the log has more than %d counters", LOG_SERIES_MAX);
	if (strlen(key) > LOG_NAME_MAX)
		log_fault(log, "the names in it are longer than %d bytes", LOG_NAME_MAX);
	if (!log->machine_given && !log->processor)
		log->processor = perf_processor_of(row->event);
	json_object_set_new_nocheck(perf->index, key, json_integer(index + 1));
	push(perf->route, index, (struct route){ *row });
	*row = (struct perf_row){};
	return index - 1;
}

static void take_row(struct perf *perf, struct perf_row *row)
{
	struct log *log = perf->in->log;
	struct waiting_row waiting = {
		.amount = { .share = row->share }, .running = row->running / 1e9, .line = log->line,
	};
	const char *fault;

	set_time(perf, row);
	if (!row->cpus && *row->value == '<')
		return;
	if (!strcasecmp(row->value, "<not supported>") ||
	    (*row->value == '<' && is_perfs_own(row->event))) {
		log_note(log, log->line, "Events that perf could not count, such as %.80s, are left out",
			 row->event);
		return;
	}
	if (!strcasecmp(row->value, "<not counted>")) {
		waiting.amount.gap = GAP_OUTAGE;
		waiting.rests = row->share >= 100;
		if (waiting.rests && row->cpus > 0 && row->cgroup && *row->cgroup)
			perf->doubt = perf->doubt ?: log->line;
	} else {
		fault = spelled_real(row->value, '.', &waiting.amount.value);
		if (fault)
			log_fault(log, "'%.40s' %s", row->value, fault);
		/* A count that fell, as the in-tree drivers give after a failed call */
		if (waiting.amount.value < 0 || waiting.amount.value >= 0x1p63)
			waiting.amount.gap = GAP_RESET;
		if (row->share < 99)
			log_note(log, 0, "perf counted some events only part of the time, and scaled them up");
	}
	/* In a row without a count, perf 6.1 stops counting CPUs at the first that had none. */
	if (row->cpus > 1 || !waiting.amount.gap)
		perf->cpus = max(perf->cpus, row->cpus);
	if (perf->rows == 4 * LOG_SERIES_MAX)
		log_fault(log, "an interval has more than %d rows", 4 * LOG_SERIES_MAX);
	waiting.route = route_of(perf, row);
	push(perf->row, perf->rows, waiting);
}

/* perf writes nine decimals, which no other line of a log is likely to begin with. */
static bool begins_like_row(const struct input *in)
{
	const char *point = strchr(input_cell(in, 0), '.');

	return point && strspn(point + 1, "0123456789") == 9;
}

bool perf_read_csv(struct input *in)
{
	struct perf perf = {};

	do {
		struct perf_row row;
		enum perf_line line = perf_row_of_cells(&row, in);

		if (line == PERF_COUNT && !perf.in)
			start_run(&perf, in);
		if (line == PERF_COUNT)
			take_row(&perf, &row);
		else if (line == PERF_UNKNOWN && perf.in && in->unfinished)
			input_cut_off(in);
		else if (line == PERF_UNKNOWN && perf.in && begins_like_row(in))
			log_fault(in->log, "it begins like a row of perf stat, but has no value, event and running time");
		else if (line == PERF_UNKNOWN && perf.in)
			input_stray(in);
		perf_row_free(&row);
	} while (perf.in && input_row(in));

	if (perf.in)
		finish_run(&perf);
	return perf.in;
}

bool perf_read_json(struct input *in, json_t *first)
{
	struct perf perf;

	if (!json_object_get(first, "interval") ||
	    (!json_object_get(first, "counter-value") && !json_object_get(first, "metric-value")))
		return false;
	start_run(&perf, in);
	for (json_t *record = json_incref(first); record; record = input_record(in)) {
		struct perf_row row;
		enum perf_line line = perf_row_of_json(&row, record);

		if (line == PERF_COUNT)
			take_row(&perf, &row);
		else if (line == PERF_UNKNOWN && json_object_get(record, "interval"))
			log_fault(in->log, "it has no time, value, event and running time, as perf stat writes them");
		else if (line == PERF_UNKNOWN)
			input_stray(in);
		perf_row_free(&row);
		json_decref(record);
	}
	finish_run(&perf);
	return true;
}
