// SPDX-License-Identifier: GPL-2.0
/* What a reader of a log's figures should know, with how often and where it applies. */
#include "lib/log/notes.h"

#define PLACES_MAX	10

/* @where lists the first of its @places, of which the last is @line of @file. */
struct counted_note {
	const char *fmt, *file;
	char *text, *where;
	u64 times, places, line;
};

void notes_add(struct notes *notes, u64 line, const char *fmt, ...)
{
	struct counted_note *note = NULL;

	for_each(known, notes->item, notes->count)
		note = known->fmt == fmt ? known : note;
	if (!note)
		note = push(notes->item, notes->count,
			    (struct counted_note){ fmt, .text = formatted(fmt) });
	note->times++;
	if (!line || (line == note->line && notes->file == note->file))
		return;
	if (note->places < PLACES_MAX)
		append(&note->where, ", ", "line %llu", line);
	if (note->places < PLACES_MAX && notes->file)
		append(&note->where, " of ", "%s", notes->file);
	if (note->places++ == PLACES_MAX)
		append(&note->where, ", ", "...");
	note->line = line;
	note->file = notes->file;
}

void notes_list(const struct notes *notes, struct strings *list)
{
	for_each(note, notes->item, notes->count)
		push(list->item, list->count, cleaned(
		     !note->where ? xasprintf("%s.", note->text) :
		     note->times == 1 ? xasprintf("%s (%s).", note->text, note->where) :
		     xasprintf("%s (%llu times: %s).", note->text, note->times, note->where)));
}

void notes_free(struct notes *notes)
{
	for_each(note, notes->item, notes->count) {
		free(note->text);
		free(note->where);
	}
	free(notes->item);
}
