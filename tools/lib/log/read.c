// SPDX-License-Identifier: GPL-2.0
/* Reading a log: telling which program wrote it, and with which separator. */
#include <ctype.h>
#include <sys/stat.h>

#include "lib/base/progress.h"
#include "lib/command/command.h"
#include "lib/log/formats.h"
#include "lib/log/read.h"
#include "lib/log/record.h"
#include "lib/pmu/list.h"

/* Lines of text that may stand above a log */
#define TITLE_MAX	100

static bool read_json(struct input *in)
{
	json_t *first = input_record(in);
	bool known = first && (lshwc_read_json(in, first) || perf_read_json(in, first) ||
			       watch_read_json(in, first));

	json_decref(first);
	return known;
}

static bool read_from_line(struct input *in)
{
	for (const char *separator = ",;\t| :"; *separator; separator++) {
		input_split(in, *separator);
		if (lshwc_read_csv(in) || watch_read_csv(in) || perf_read_csv(in))
			return true;
	}
	return lshwc_read_pairs(in);
}

/* A title may have a date and a time, but a row has counts as well. */
static bool looks_like_row(const struct input *in)
{
	size_t digits = 0;

	for (size_t i = 0; i < in->len; i++)
		digits += !!isdigit((unsigned char)in->line[i]);
	return digits > strlen("YYYYMMDDhhmmss") + 2;
}

static bool read_any(struct input *in)
{
	bool empty = true;

	while (in->log->line < TITLE_MAX) {
		const char *first = in->next + strspn(in->next, " \t\x1e");

		/* Before input_line(), since all of a JSON log may be one line */
		if (*first == '{') {
			in->log->line++;
			return read_json(in);
		}
		if (!input_line(in))
			break;
		empty &= strspn(in->line, " \t\r\n") >= in->len;
		if (*in->line == '#' && memmem(in->line, in->len, " counts ", 8))
			log_fault(in->log, "this is perf stat's table; run it with -x, or with -j");
		perf_read_start(in);
		if (*in->line == '#')
			continue;
		if (read_from_line(in))
			return true;
		if (looks_like_row(in))
			input_stray(in);
	}
	in->log->line = 0;
	if (empty)
		log_fault(in->log, "the file is empty");
	return false;
}

char *log_read(struct log *log, FILE *file)
{
	struct input *in = input_open(log, file);
	u64 before = log->intervals;
	bool known;
	char *fault;

	in->remark = perf_read_start;
	known = read_any(in);
	in->log->line = 0;
	if (!known)
		log_fault(in->log, "this is no log of lshwc, of perf stat -I with -x or -j, or of fwpmu watch");
	if (log->intervals == before)
		log_fault(in->log, "this log of %s holds no whole reading", log->format);
	input_close(in);
	log_discard(log);
	fault = log->fault;
	log->fault = NULL;
	return fault;
}

void log_settle(struct log *log, const char *machine, const char *dates, const char *sums)
{
	log->machine = machine ? machine_argument(machine, &log->processor) : NULL;
	log->machine_given = machine;
	if (sums && strcmp(sums, "yes") && strcmp(sums, "no"))
		usage_error("--running-sums takes yes or no, not '%s'", sums);
	log->sums = !sums ? SUMS_UNKNOWN : *sums == 'y' ? SUMS_RUNNING : SUMS_PLAIN;
	if (dates && strcmp(dates, "dmy") && strcmp(dates, "mdy"))
		usage_error("--dates takes dmy or mdy, not '%s'", dates);
	log->dates = !dates ? DATES_UNKNOWN : *dates == 'd' ? DAY_FIRST : MONTH_FIRST;
}

char *log_name(const char *path)
{
	return strcmp(path, "-") ? clean_copy(path, strlen(path)) : xstrdup("standard input");
}

static void show_progress(FILE *file, u64 bytes)
{
	struct stat status;

	if (!fstat(fileno(file), &status) && status.st_size > 0)
		progress("reading the log: %llu%%", bytes * 100 / status.st_size);
	else
		progress("reading the log: %llu MB", bytes / 1000000);
}

FILE *open_log(const char *path)
{
	FILE *file = strcmp(path, "-") ? fopen(path, "re") : stdin;

	if (!file)
		die("cannot read %s: %s", path, strerror(errno));
	return file;
}

void read_log_file(struct log *log, const char *path)
{
	char *name __autofree = log_name(path);
	FILE *file = open_log(path);
	char *fault;

	log->progress = show_progress;
	fault = log_read(log, file);
	progress_end();
	if (fault)
		die("%s: %s", name, fault);
	if (file != stdin)
		fclose(file);
}
