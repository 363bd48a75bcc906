// SPDX-License-Identifier: GPL-2.0
/* The files in lib/metrics/ are part of the programs, which so need nothing installed. */
#include "lib/model/builtin.h"

extern const char builtin_metrics[];

/* One string after another.  Later ones come first in the library; views and rules need the others. */
asm(".pushsection .rodata\n"
	".balign 8\n"
	".globl builtin_metrics\n"
	"builtin_metrics:\n"
	".irp file, power, z, common, views, findings\n"
	".incbin \"lib/metrics/\\file\\().json\"\n"
	".byte 0\n"
	".endr\n"
	".byte 0\n"
	".popsection");

void library_init(struct library *library, const struct strings *files)
{
	*library = (struct library){};
	for (const char *text = builtin_metrics; *text; text += strlen(text) + 1) {
		json_t *entries = json_loads(text, JSON_REJECT_DUPLICATES, NULL);
		char *fault = library_add(library, entries, "fwpmu");

		if (fault)
			die("a built-in metric is wrong: %s", fault);
		json_decref(entries);
	}
	for (size_t i = 0; i < files->count; i++)
		library_load(library, files->item[i]);
}
