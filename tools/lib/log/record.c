// SPDX-License-Identifier: GPL-2.0
/*
 * A file by JSON records.  jansson parses them, and is handed the file in pieces
 * so that it can be mended on the way.  lshwc -x writes bare hexadecimal, and
 * perf the locale's decimal comma, which are JSON only in quotes.  And a list that
 * holds the whole log is cut off its object, since it need not fit into memory.
 */
#include <ctype.h>

#include "lib/log/record.h"

#define SPACE		" \t\r\n"
#define PIECE_MAX	1000

/**
 * struct feed - one record on its way to jansson
 * @in: the file
 * @bytes: of the record so far
 * @at_value: the last piece ended with a member's name
 * @at_list: which is that of the long list
 * @at_end: the last piece ended with a '}'
 * @closing: the list has begun, so the record ends
 */
struct feed {
	struct input *in;
	size_t bytes;
	bool at_value, at_list, at_end, closing;
};

static size_t available(struct input *in)
{
	if (in->limit - in->next < PIECE_MAX)
		input_refill(in);
	return min_t(size_t, in->limit - in->next, PIECE_MAX);
}

static void take(struct input *in, size_t len)
{
	char *end = in->next + len;

	for (char *c = in->next; (c = memchr(c, in->line_end, end - c)); c++)
		in->log->line++;
	in->next = end;
}

/* A number or a word such as null; a comma belongs to it if a digit follows. */
static size_t bare_length(const unsigned char *text, size_t room)
{
	size_t len = 0;

	while (len < room && (isalnum(text[len]) || (text[len] && strchr(".+-", text[len])) ||
			      (len && text[len] == ',' && isdigit(text[len + 1]))))
		len++;
	return len;
}

static bool is_name(const char *piece, size_t len, const char *name)
{
	return len >= strlen(name) && !memcmp(piece + len - strlen(name), name, strlen(name));
}

/* A quote after a letter ends a string, and only a member's name has a colon after that. */
static void note_name(struct feed *feed, const char *piece, size_t len)
{
	bool colon = len && piece[--len] == ':';

	while (len && isspace((unsigned char)piece[len - 1]))
		len--;
	feed->at_value = colon && len > 1 && piece[len - 1] == '"' &&
			 isalnum((unsigned char)piece[len - 2]);
	feed->at_list = feed->at_value &&
			(is_name(piece, len, "\"measurements\"") || is_name(piece, len, "\"readings\""));
}

/* A piece never goes past a '}', so jansson takes nothing of the next record. */
static size_t next_piece(void *buffer, size_t size, void *context)
{
	struct feed *feed = context;
	struct input *in = feed->in;
	size_t room, bare, len;
	char *piece = buffer, *end, *comma, *escape;

	while (feed->at_value && available(in) && isspace((unsigned char)*in->next))
		take(in, 1);
	room = min(available(in), size - sizeof("\"\""));
	if (feed->closing)
		return stpcpy(piece, "}") - piece;
	if (feed->at_list && *in->next == '[') {
		take(in, 1);
		feed->closing = true;
		return stpcpy(piece, "0") - piece;
	}
	bare = feed->at_value ? bare_length((unsigned char *)in->next, room) : 0;
	len = bare ?: min(strcspn(in->next, ":}") + 1, room);
	/* One that is cut short ends at a comma if it can, so that no name is split. */
	comma = len == room && !bare ? memrchr(in->next, ',', len) : NULL;
	len = comma ? (size_t)(comma + 1 - in->next) : len;
	/* perf does not escape the \x2d that systemd puts in a cgroup's name. */
	escape = memmem(in->next, len + !!len, "\\x", 2);
	escape = escape && (escape == in->buffer || escape[-1] != '\\') ? escape : NULL;
	len = escape ? (size_t)(escape + 1 - in->next) : len;
	end = stpcpy(mempcpy(stpcpy(piece, bare ? "\"" : ""), in->next, len),
		     bare ? "\"" : escape ? "\\" : "");
	note_name(feed, piece, end - piece);
	feed->at_end = len && end[-1] == '}';
	take(in, len);
	feed->bytes += len;
	if (feed->bytes > LOG_LINE_MAX)
		log_fault(in->log, "a JSON object is longer than %d bytes", LOG_LINE_MAX);
	return in->log->fault ? 0 : end - piece;
}

json_t *input_record(struct input *in)
{
	struct feed feed = { in };
	json_error_t error;
	json_t *record;
	u64 line = in->log->line, last;

	/* Between records: brackets of a list, or other lines such as perf's "# started on" */
	while (available(in) && *in->next != '{' && !in->log->fault) {
		if (*in->next && strchr(SPACE ",[]}\x1e", *in->next)) {
			take(in, 1);
		} else if (input_line(in)) {
			/* Here the count is of the present line, and not of those that were taken. */
			in->log->line--;
			if (*in->line && *in->line != '#')
				input_stray(in);
			in->remark(in);
			in->log->line++;
		}
	}
	/* The end of the last line begins no other. */
	if (*in->next != '{' || in->log->fault) {
		in->log->line = line;
		return NULL;
	}
	line = in->log->line;
	record = json_load_callback(next_piece, &feed, JSON_DISABLE_EOF_CHECK, &error);
	if (record)
		return record;
	/* After a crash, a file may end in NULs. */
	last = in->log->line;
	while (available(in) && strchr(SPACE, *in->next))
		take(in, 1);
	in->unfinished = !feed.at_end && !available(in);
	in->log->line = in->unfinished ? line : last;
	if (in->unfinished)
		input_cut_off(in);
	else
		log_fault(in->log, "this is not JSON: %s", error.text);
	return NULL;
}
