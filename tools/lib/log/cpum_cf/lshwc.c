// SPDX-License-Identifier: GPL-2.0
/*
 * From the rows of lshwc to intervals.  A read is the rows of its CPUs, if any,
 * and then their sum; only that last row tells totals from increases.  CPU rows
 * are preferred: they show which CPU left.
 */
#include <ctype.h>

#include "lib/log/cpum_cf/lshwc.h"

#define SUM	LSHWC_CPUS_MAX

/*
 * Nothing says that -x was given.  But of hexadecimal numbers with five digits
 * or more, nine in ten have a letter.
 */
static bool looks_hexadecimal(const char *text)
{
	size_t numbers = 0, lettered = 0;

	while (*text) {
		size_t len = 0, digits;

		while (isalnum((unsigned char)text[len]) || text[len] == '_' || text[len] == '.')
			len++;
		digits = strspn(text, "0123456789");
		if (len >= 5 && strspn(text, "0123456789abcdefABCDEF") == len) {
			numbers++;
			lettered += digits < len;
		}
		text += len ?: 1;
	}
	return lettered > 1 && lettered * 3 >= numbers;
}

struct lshwc *lshwc_begin(struct input *in)
{
	struct lshwc *log = xcalloc(1, sizeof(*log));

	in->log->format = "lshwc";
	log->in = in;
	log->sheet = log_sheet(in->log, "cpum_cf", cpu_scope.name, "");
	log->before = in->log->intervals;
	log->row = &log->spare;
	log->timeline.log = in->log;
	if (in->log->sums == SUMS_RUNNING)
		log->timeline.chained = "each running sum builds on the ones before it";
	log->hex = in->log->hex || looks_hexadecimal(in->next);
	if (log->hex && !in->log->hex)
		log_note(in->log, 0, "The counts are read as hexadecimal, as lshwc -x writes them");
	return log;
}

/* A name that another model has for this counter means that --machine is wrong. */
static void check_name(struct lshwc *log, unsigned int number, const char *name)
{
	char *models __autofree = NULL;
	const char *machine = log->in->log->machine;

	if (!machine || !*name || !strcasecmp(name, z_counter_name(machine, number) ?: ""))
		return;
	for (size_t i = 0; z_models[i]; i++)
		if (!strcasecmp(name, z_counter_name(z_models[i], number) ?: ""))
			append(&models, " or ", "%s", z_models[i]);
	if (models)
		log_fault(log->in->log, "counter %u is called %s, as on a %s: this is no log of a %s",
			  number, name, models, machine);
}

void lshwc_version(struct lshwc *log, const char *text)
{
	/* Earlier models share their versions. */
	static const char *const models[] = { [6] = "z15", "z16", "z17" };
	const char *machine = log->in->log->machine;
	u64 version;

	if (machine && parse_u64(text, &version) && version < ARRAY_SIZE(models) && models[version] &&
	    strcmp(models[version], machine))
		log_fault(log->in->log, "the counters are of version %llu, as on a %s: this is no log of a %s",
			  version, models[version], machine);
}

int lshwc_column(struct lshwc *log, u64 number, const char *name)
{
	char *event __autofree = NULL;

	if (number >= Z_COUNTERS) {
		log_fault(log->in->log, "there is no counter %llu", number);
		return -1;
	}
	if (!log->column[number]) {
		check_name(log, number, name);
		event = xasprintf("event=%llu", number);
		log->column[number] = log_column(log->in->log, log->sheet, event) + 1;
		/* A name is known this way even if the model is not. */
		if (*name && cpum_cf_family.naming.owns(name) && log->column[number])
			log_alias(log->sheet, name, log->column[number] - 1);
	}
	if (log->column[number] > Z_COUNTERS)
		log_fault(log->in->log, "the logs have more than %d events of cpum_cf", Z_COUNTERS);
	return log->in->log->fault ? -1 : log->column[number] - 1;
}

static size_t width_of(const struct lshwc *log)
{
	return log->sheet ? min_t(size_t, log->sheet->events.count, Z_COUNTERS) : 0;
}

static void exchange(struct lshwc_counts **a, struct lshwc_counts **b)
{
	struct lshwc_counts *kept = *a;

	*a = *b;
	*b = kept;
}

#define for_each_row(cpu, log)	for (struct lshwc_cpu *cpu = (log)->first; cpu; cpu = cpu->next)

/* @rises: the row holds increases. */
static void put_cpu(struct lshwc *log, struct lshwc_cpu *cpu, bool rises)
{
	const struct lshwc_counts *now = cpu->now, *last = cpu->last;
	bool reset = !rises && !cpu->in_last, missing = false;
	struct reading *place = cpu->place;
	size_t width = width_of(log);

	if (!width || !log_slot(log->in->log, place, width - 1))
		return;
	for (size_t i = 0; i < width && !reset; i++) {
		u64 rise = now->value[i] - (rises ? 0 : last->value[i]);
		bool known = now->known[i] && (rises || last->known[i]);

		missing |= now->known[i] != (cpu->in_last ? last->known[i] : now->known[i]);
		reset = known && rise >= BIT_ULL(63);
		place->value[i] = known ? (double)(s64)rise : NAN;
	}
	for (size_t i = 0; i < width && reset; i++)
		place->value[i] = NAN;
	place->gap = reset ? GAP_RESET : missing ? GAP_OUTAGE : GAP_NONE;
	if (reset && cpu->in_last)
		log_note(log->in->log, log->read.line, "A count falls, which is a gap");
	else if (missing)
		log_note(log->in->log, log->read.line,
			 "A read has other counters than the one before, which is a gap");
}

/* Where the read gives its counts: in the rows of CPUs, or else in their sum */
static bool is_used(const struct lshwc *log, const struct lshwc_cpu *cpu)
{
	return (cpu == log->cpu[SUM]) == !log->rows;
}

static void put_read(struct lshwc *log, bool rises)
{
	for_each_row(cpu, log) {
		if (is_used(log, cpu) && cpu->in_read)
			put_cpu(log, cpu, rises);
		else if (is_used(log, cpu) && cpu->in_last && log_slot(log->in->log, cpu->place, 0))
			cpu->place->gap = GAP_OUTAGE;
	}
}

static bool counts_fell(const struct lshwc *log)
{
	for_each_row(cpu, log)
		for (size_t i = 0; cpu->in_read && cpu->in_last && i < width_of(log); i++)
			if (cpu->now->known[i] && cpu->last->known[i] &&
			    cpu->now->value[i] < cpu->last->value[i])
				return true;
	return false;
}

static bool cpus_changed(const struct lshwc *log)
{
	for_each_row(cpu, log)
		if (cpu != log->cpu[SUM] && cpu->in_read != cpu->in_last)
			return true;
	return false;
}

/* The first counter stands for all: it is the cycles, in any log that has them. */
static size_t first_column(const struct lshwc *log, const struct lshwc_counts *counts)
{
	size_t column = 0;

	while (column + 1 < width_of(log) && !counts->known[column])
		column++;
	return column;
}

static void check_sum(struct lshwc *log)
{
	const struct lshwc_cpu *sum = log->cpu[SUM];
	size_t column;
	u64 rest = 0;

	if (!sum || !sum->in_read) {
		log_note(log->in->log, log->read.line,
			 "A read has no Total or Delta row, so nothing shows that it has all CPUs");
		return;
	}
	column = first_column(log, sum->now);
	for_each_row(cpu, log)
		if (cpu->in_read && cpu->now->known[column])
			rest += cpu == sum ? cpu->now->value[column] : -cpu->now->value[column];
	if (log->rows && rest)
		log_note(log->in->log, log->read.line,
			 "The rows of CPUs do not add up to their sum; the figures are those of the rows");
}

static double work_done(const struct lshwc *log, const struct lshwc_cpu *last_row)
{
	size_t column = first_column(log, last_row->now);
	double work = 0;

	for_each_row(cpu, log)
		if (cpu->place->present && !cpu->place->gap)
			work += fmax(reading_value(cpu->place, column), 0);
	return work;
}

/* A run's first read is its baseline.  The time since the last run is a gap. */
static void start_run(struct lshwc *log)
{
	struct log *whole = log->in->log;
	double last = log->timeline.shown;

	timeline_start(&log->timeline, log->read.clock);
	log->trend.known = false;
	if (log->deltas)
		log_note(whole, log->read.line,
			 "The log begins with a Delta, which is left out: its time is not known");
	if (!log->reads)
		return;
	if (!log->new_run)
		log_note(whole, log->read.line, "A Total after a Delta is taken for another run of lshwc");
	for_each_row(cpu, log)
		if (is_used(log, cpu) && cpu->in_read && log_slot(whole, cpu->place, 0))
			cpu->place->gap = GAP_RESET;
	log_emit(whole, log->timeline.end, fmax(log->timeline.shown - last, 0), log->read.clock);
	log->reads = 0;
}

static double step_to_read(const struct lshwc *log)
{
	return clock_utc(log->read.clock) - log->timeline.shown;
}

/* Returns NULL, or why the read cannot follow the one before in its run. */
static const char *misfit(const struct lshwc *log, bool summed)
{
	if (step_to_read(log) <= 0 && (cpus_changed(log) || (!log->deltas && counts_fell(log))))
		return "the time goes back, to other counts: keep the rows in the order of lshwc";
	if (!summed && !log->deltas && counts_fell(log))
		return "a count falls, and without the Total or Delta row nothing tells whether lshwc had -d";
	if (log->timeline.chained && (cpus_changed(log) || counts_fell(log)))
		return "reads or CPUs are missing, or these are no running sums";
	return NULL;
}

static void add_interval(struct lshwc *log, const struct lshwc_cpu *last_row)
{
	const char *fault = misfit(log, last_row == log->cpu[SUM]);
	struct log *whole = log->in->log;

	if (fault) {
		log_fault_at(whole, log->read.line, "%s", fault);
		return;
	}
	if (cpus_changed(log)) {
		log_note(whole, log->read.line,
			 "A read has other CPUs than the one before: they came or went, or rows are missing");
		log->trend.known = false;
	}
	/* Counters stand still between runs, unless another program keeps them going. */
	log->read.untimed = log->new_run && log->after_header && !log->deltas;
	if (log->read.untimed)
		log_note(whole, log->read.line,
			 "lshwc was started again after a single read. No rate has the counts in between");
	if (log->may_be_old && !log->read.untimed && last_row->in_last)
		trend_add(&log->trend, last_row->last, last_row->now, width_of(log), step_to_read(log));
	put_read(log, log->deltas);
	log->read.work = work_done(log, last_row);
	log->read.spans = !log->deltas && !log->new_run;
	timeline_add(&log->timeline, log->read);
}

/* @restart: the read is known to be the first of a run. */
static void finish_read(struct lshwc *log, bool restart)
{
	const struct lshwc_cpu *last_row = NULL;

	for_each_row(cpu, log)
		if (cpu->in_read && (!last_row || cpu == log->cpu[SUM]))
			last_row = cpu;
	check_sum(log);
	if (restart || !log->reads || (log->new_run && !log->deltas && counts_fell(log)))
		start_run(log);
	else
		add_interval(log, last_row);

	for_each_row(cpu, log) {
		exchange(&cpu->last, &cpu->now);
		cpu->in_last = cpu->in_read;
		cpu->in_read = false;
	}
	log->reads++;
	log->last_rows = log->rows;
	log->rows = 0;
	log->after_header = log->new_run;
	log->new_run = false;
}

struct lshwc_cpu *lshwc_row(struct lshwc *log, struct clock clock, const char *name, u64 line)
{
	bool delta = !strcasecmp(name, "delta"), sum = delta || !strcasecmp(name, "total");
	const char *digits = name + (strncasecmp(name, "cpu", 3) ? 0 : 3);
	struct lshwc_cpu *cpu;
	u64 number = SUM;

	if (!sum && (!parse_u64(digits, &number) || number >= LSHWC_CPUS_MAX)) {
		log_fault(log->in->log, "'%.40s' is not Total, Delta or one of CPU0 to CPU%d", name,
			  LSHWC_CPUS_MAX - 1);
		return NULL;
	}
	cpu = log->cpu[number];
	if (!cpu) {
		char *id __autofree = sum ? xstrdup("all") : xasprintf("%llu", number);

		cpu = xcalloc(1, sizeof(*cpu));
		cpu->now = &cpu->counts[0];
		cpu->last = &cpu->counts[1];
		cpu->place = log_place(log->in->log, log->sheet, id);
		log->cpu[number] = cpu;
		cpu->next = log->first;
		log->first = cpu;
	}
	log->present = (struct moment){ clock, line };
	log->is_delta = delta;
	memset(log->row->known, 0, sizeof(log->row->known));
	return log->in->log->fault ? NULL : cpu;
}

void lshwc_count(struct lshwc *log, int column, const char *text)
{
	const char *fault;

	if (column < 0 || !*text)
		return;
	fault = spelled_count(text, log->hex, &log->row->value[column]);
	if (fault)
		log_fault(log->in->log, "'%.40s' %s", text, fault);
	log->row->known[column] = true;
}

static bool is_same(const struct lshwc *log, const struct lshwc_counts *a, const struct lshwc_counts *b)
{
	for (size_t i = 0; i < width_of(log); i++)
		if (a->known[i] != b->known[i] || (a->known[i] && a->value[i] != b->value[i]))
			return false;
	return true;
}

void lshwc_row_done(struct lshwc *log, struct lshwc_cpu *cpu)
{
	bool same_time = log->present.clock.shown == log->read.clock.shown &&
			 log->present.clock.offset == log->read.clock.offset;

	if (log->in->log->fault)
		return;
	if (log->timeline.chained && !sums_undo(log->row, cpu->sums, width_of(log), log->new_run))
		log_fault(log->in->log, "a count falls, which no running sum does");
	if (same_time && (cpu->in_read ? is_same(log, log->row, cpu->now) :
			  !log->rows && cpu->in_last && is_same(log, log->row, cpu->last))) {
		log_note(log->in->log, log->present.line, "A row that comes twice is used once");
		return;
	}
	/* Somebody has taken the sums out. */
	if (log->rows && (!same_time || cpu->in_read))
		finish_read(log, false);
	if (!log->rows)
		log->read = log->present;
	exchange(&log->row, &cpu->now);
	cpu->in_read = true;
	if (cpu != log->cpu[SUM]) {
		log->rows++;
	} else {
		/* With -d, only the first read of a run is a Total. */
		bool restart = log->deltas && !log->is_delta;

		log->deltas = log->is_delta;
		log->may_be_old &= !log->deltas;
		finish_read(log, restart);
	}
}

/* The only read of a log holds the totals since lshwc began, over a time that is not known. */
static void take_only_read(struct lshwc *log)
{
	log->rows = log->last_rows;
	for_each_row(cpu, log) {
		cpu->now = cpu->last;
		cpu->in_read = cpu->in_last;
	}
	put_read(log, true);
	log->in->log->untimed = true;
	log_emit(log->in->log, log->timeline.end, 0, log->read.clock);
	log_note(log->in->log, log->read.line, "The log has one reading; give lshwc -l and -i for more");
}

void lshwc_end(struct lshwc *log)
{
	struct log *whole = log->in->log;

	if (log->rows && (!log->reads || log->rows >= log->last_rows))
		finish_read(log, false);
	else if (log->rows)
		input_cut_off(log->in);
	timeline_finish(&log->timeline);
	if (log->reads && whole->intervals == log->before && !whole->fault)
		take_only_read(log);
	if (whole->sums == SUMS_UNKNOWN)
		trend_judge(&log->trend, whole);

	for (size_t i = 0; i <= SUM; i++)
		free(log->cpu[i]);
	free(log);
}
