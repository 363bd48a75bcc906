// SPDX-License-Identifier: GPL-2.0
/* One family's part of a machine to simulate. */
#include "family/part.h"
#include "system/simfs.h"

struct setting *part_find(const struct part *part, const char *file)
{
	for (size_t i = 0; i < part->count; i++)
		if (!strcmp(part->settings[i].file, file))
			return &part->settings[i];
	return NULL;
}

static void store(struct part *part, struct setting new)
{
	struct setting *setting = part_find(part, new.file);

	if (setting) {
		blob_free(&setting->data);
	} else {
		part->settings = xgrow(part->settings, part->count + 1, sizeof(*setting));
		setting = &part->settings[part->count++];
	}
	*setting = new;
	part->present = true;
}

void part_set(struct part *part, const char *file, struct blob data)
{
	store(part, (struct setting){ file, data, false });
}

void part_printf(struct part *part, const char *file, const char *fmt, ...)
{
	va_list args;
	char *line;

	va_start(args, fmt);
	line = xvasprintf(fmt, args);
	va_end(args);
	store(part, (struct setting){ file, { line, strlen(line) }, true });
}

void part_play(const struct part *part, const char *model)
{
	for (size_t i = 0; i < part->count; i++) {
		const struct setting *setting = &part->settings[i];
		struct strings lines __autostrings = {};

		if (setting->text)
			lines = strings_split(setting->data.data, "\n");
		else
			sim_write(model, setting->file, setting->data.data, setting->data.size);
		for (size_t n = 0; n < lines.count; n++)
			sim_printf(model, setting->file, "%s", lines.item[n]);
	}
}

void part_free(struct part *part)
{
	while (part->count)
		blob_free(&part->settings[--part->count].data);
	free(part->settings);
}
