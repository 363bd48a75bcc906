/* SPDX-License-Identifier: GPL-2.0 */
/* Tables that share a terminal's lines, and are redrawn in place. */
#ifndef FWPMU_WATCH_SCREEN_H
#define FWPMU_WATCH_SCREEN_H

#include "lib/base/list.h"

/* One table */
struct pane {
	struct strings head;	/* its title and headings */
	struct strings rows;	/* a line each, of which the last are left out if room is short */
	bool *gaps;		/* for each row, whether it has a gap */
	size_t own;		/* one more than the row that is never left out, or 0 */
};

/* One interval's output */
struct screen {
	struct pane *panes;	/* its tables */
	size_t count;
	int columns;		/* its width */
	size_t lines;		/* its height if it is redrawn, else 0 */
	bool utf8;		/* it can show blocks */
};

void screen_init(struct screen *screen);
/* The result lasts until the next pane is added. */
struct pane *screen_pane(struct screen *screen);
__printf(3, 4) void pane_row(struct pane *pane, bool gap, const char *fmt, ...);
/* @share of it is filled.  Returns a string to free. */
char *screen_bar(const struct screen *screen, int width, double share);
/* Print it below @title, and free it. */
void screen_show(struct screen *screen, const char *title);

#endif /* FWPMU_WATCH_SCREEN_H */
