// SPDX-License-Identifier: GPL-2.0
/*
 * From the rows of lshwc to intervals.  A read is the rows of its CPUs, if any,
 * and then their sum; only that last row tells totals from increases.  CPU rows
 * are preferred: they show which CPU left, and old versions added them up wrongly.
 */
#include <ctype.h>
#include <time.h>

#include "lib/log/cpum_cf/lshwc.h"

#define SUM	LSHWC_CPUS_MAX
#define HOUR	3600.0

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
	log->sheet = log_sheet(in->log, "cpum_cf", cpu_scope.name);
	log->hex = in->log->hex || looks_hexadecimal(in->next);
	if (log->hex && !in->log->hex)
		log_note(in->log, "The counts are read as hexadecimal, as lshwc -x writes them.");
	return log;
}

/* A name that another model has for this counter means that --machine is wrong. */
static void check_name(struct lshwc *log, unsigned int number, const char *name)
{
	const char *machine = log->in->log->machine;

	if (!machine || !strcasecmp(name, z_counter_name(machine, number) ?: ""))
		return;
	/* The counters from 184 on are in no formula, and some were renamed. */
	for (size_t i = 0; z_models[i] && number < 184; i++)
		if (*name && !strcasecmp(name, z_counter_name(z_models[i], number) ?: ""))
			log_fault(log->in->log,
				  "counter %u is called %s, as on a %s: this is no log of a %s",
				  number, name, z_models[i], machine);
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
	}
	if (log->column[number] > Z_COUNTERS)
		log_fault(log->in->log, "the logs have more than %d events of cpum_cf", Z_COUNTERS);
	return log->in->log->fault ? -1 : log->column[number] - 1;
}

/* Clocks change at night, in the months around an equinox or in November. */
static bool may_change(double shown)
{
	time_t time = shown;
	struct tm tm;

	return gmtime_r(&time, &tm) && (tm.tm_mon % 6 == 2 || tm.tm_mon % 6 == 3 || tm.tm_mon == 10) &&
	       (tm.tm_hour <= 5 || tm.tm_hour == 23);
}

/* What daylight saving time has just added to a clock that moved by @step */
static double jump_in(const struct lshwc *log, double step)
{
	double slack = fmax(2, log->step / 10);

	if (log->clock.zoned)
		return 0;
	if (!log->step)
		return step < -HOUR / 2 && step > -HOUR ? -HOUR : 0;
	/* A step forward may also be a read that is missing, or the one after that. */
	if (fabs(fabs(step - log->step) - HOUR) > slack || (step > 0 && !may_change(log->clock.shown)))
		return 0;
	return copysign(HOUR, step - log->step);
}

/* The end of the read being finished, with daylight saving time undone */
static double steady_end(struct lshwc *log)
{
	double end = log->clock.shown - log->clock.offset - log->shift, step = end - log->end;
	double jump = jump_in(log, step);

	if (!log->reads || log->new_run)
		return end;
	if (step - jump < -60)
		log_fault(log->in->log, "the time goes back by %.0f s: keep the rows in the order of lshwc",
			  -step);
	if (jump)
		log_note(log->in->log, "The clock goes %s an hour, which is taken for daylight saving time.",
			 jump > 0 ? "forward" : "back");
	log->shift += jump;
	/* A clock that is set back a little */
	return fmax(end - jump, log->end);
}

/* @rises: the row holds increases.  @restart: it is the first of a run of lshwc. */
static void put_cpu(struct lshwc *log, struct lshwc_cpu *cpu, bool rises, bool restart)
{
	size_t width = min_t(size_t, log->sheet->events.count, Z_COUNTERS);
	const struct lshwc_counts *now = cpu->now, *last = cpu->last;
	struct reading *place = cpu->place;
	bool reset = restart || (!rises && !cpu->in_last), missing = false;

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
}

static void finish_cpu(struct lshwc *log, struct lshwc_cpu *cpu, bool used, bool restart)
{
	struct lshwc_counts *spare = cpu->last;

	if (used && cpu->in_read && log->reads)
		put_cpu(log, cpu, log->deltas, restart);
	else if (used && cpu->in_last && !restart && log_slot(log->in->log, cpu->place, 0))
		cpu->place->gap = GAP_OUTAGE;
	cpu->in_last = cpu->in_read;
	cpu->in_read = false;
	cpu->last = cpu->now;
	cpu->now = spare;
}

static void finish_read(struct lshwc *log, bool restart)
{
	double end = steady_end(log);

	for (size_t i = 0; i < log->cpu_count; i++)
		if (log->cpu[i])
			finish_cpu(log, log->cpu[i], log->rows, restart);
	if (log->cpu[SUM])
		finish_cpu(log, log->cpu[SUM], !log->rows, restart);

	log->step = log->reads && !log->new_run ? end - log->end : 0;
	log_emit(log->in->log, end, fmax(end - log->end, 0), log->clock);
	log->end = end;
	log->reads++;
	log->last_rows = log->rows;
	log->rows = 0;
	log->new_run = false;
}

struct lshwc_cpu *lshwc_row(struct lshwc *log, struct clock clock, const char *name)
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
	/* Somebody has taken the sums out. */
	if (log->rows && (clock.shown != log->clock.shown ||
			  (log->cpu[number] && log->cpu[number]->in_read)))
		finish_read(log, false);
	log->clock = clock;

	cpu = log->cpu[number];
	if (!cpu) {
		char *id __autofree = sum ? xstrdup("all") : xasprintf("%llu", number);

		cpu = xcalloc(1, sizeof(*cpu));
		cpu->now = &cpu->counts[0];
		cpu->last = &cpu->counts[1];
		cpu->place = log_place(log->in->log, log->sheet, id);
		log->cpu[number] = cpu;
		log->cpu_count = sum ? log->cpu_count : max_t(size_t, log->cpu_count, number + 1);
	}
	log->is_delta = delta;
	memset(cpu->now->known, 0, sizeof(cpu->now->known));
	return log->in->log->fault ? NULL : cpu;
}

void lshwc_count(struct lshwc *log, struct lshwc_cpu *cpu, int column, const char *text)
{
	const char *fault;

	if (column < 0 || !*text)
		return;
	fault = spelled_count(text, log->hex, &cpu->now->value[column]);
	if (fault)
		log_fault(log->in->log, "'%.40s' %s", text, fault);
	cpu->now->known[column] = true;
}

void lshwc_row_done(struct lshwc *log, struct lshwc_cpu *cpu)
{
	/* With -d, only the first read of a run is a Total. */
	bool restart = log->deltas && !log->is_delta;

	cpu->in_read = true;
	if (cpu != log->cpu[SUM]) {
		log->rows++;
		return;
	}
	log->deltas = log->is_delta;
	finish_read(log, restart);
}

/* The only read of a log holds the totals since lshwc began, over a time that is not known. */
static void take_only_read(struct lshwc *log)
{
	for (size_t i = 0; i <= SUM; i++) {
		struct lshwc_cpu *cpu = log->cpu[i];

		if (!cpu || !cpu->in_last || (i == SUM && log->last_rows))
			continue;
		cpu->now = cpu->last;
		put_cpu(log, cpu, true, false);
	}
	log_emit(log->in->log, log->end, 0, log->clock);
	log_note(log->in->log, "The log has one reading; give lshwc -l and -i for more.");
}

void lshwc_end(struct lshwc *log)
{
	if (log->rows && (!log->reads || log->rows >= log->last_rows))
		finish_read(log, false);
	else if (log->rows)
		input_cut_off(log->in);
	if (log->reads == 1)
		take_only_read(log);

	for (size_t i = 0; i <= SUM; i++)
		free(log->cpu[i]);
	free(log);
}
