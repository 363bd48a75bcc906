// SPDX-License-Identifier: GPL-2.0
/* Telling which program wrote a log, and with which separator. */
#include "source/log/reader.h"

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

static bool read_any(struct input *in)
{
	bool empty = true;

	while (in->number < TITLE_MAX) {
		const char *first = in->next + strspn(in->next, " \t\x1e");

		/* Before input_line(), since all of a JSON log may be one line */
		if (*first == '{') {
			in->number++;
			return read_json(in);
		}
		if (!input_line(in))
			break;
		empty &= strspn(in->line, " \t\r\n") >= in->len;
		if (*in->line == '#' && memmem(in->line, in->len, " counts ", 8))
			input_fault(in, "this is perf stat's table; run it with -x, or with -j");
		perf_read_start(in);
		if (*in->line != '#' && read_from_line(in))
			return true;
	}
	in->number = 0;
	if (empty)
		input_fault(in, "the file is empty");
	return false;
}

char *log_read(struct log *log, FILE *file)
{
	struct input *in = input_open(log, file);
	u64 before = log->intervals;
	bool known;
	char *fault;

	known = read_any(in);
	in->number = 0;
	if (!known)
		input_fault(in, "this is no log of lshwc, of perf stat -I with -x or -j, or of fwpmu watch");
	if (log->intervals == before)
		input_fault(in, "this log of %s holds no whole reading", log->format);
	input_close(in);
	log_discard(log);
	fault = log->fault;
	log->fault = NULL;
	return fault;
}
