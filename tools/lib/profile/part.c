// SPDX-License-Identifier: GPL-2.0
/* One family's part of a machine to simulate. */
#include "lib/profile/part.h"

struct setting *part_find(const struct part *part, const char *file)
{
	for (size_t i = 0; i < part->count; i++)
		if (!strcmp(part->settings[i].file, file))
			return &part->settings[i];
	return NULL;
}

static void store(struct part *part, struct setting new)
{
	struct setting *setting = part_find(part, new.file) ?:
				  push(part->settings, part->count, (struct setting){});

	blob_free(&setting->data);
	*setting = new;
	part->present = true;
}

void part_set(struct part *part, const char *file, struct blob data)
{
	store(part, (struct setting){ file, data, false });
}

void part_printf(struct part *part, const char *file, const char *fmt, ...)
{
	char *line = formatted(fmt);

	store(part, (struct setting){ file, { line, strlen(line) }, true });
}
