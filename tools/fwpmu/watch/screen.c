// SPDX-License-Identifier: GPL-2.0
/* Tables that share a terminal's lines, and are redrawn in place. */
#include <langinfo.h>
#include <locale.h>

#include "fwpmu/watch/screen.h"
#include "lib/base/terminal.h"

#define HOME		"\033[H"
#define CLEAR_LINE	"\033[K"
#define CLEAR_BELOW	"\033[J"

void screen_init(struct screen *screen)
{
	struct winsize size = terminal_size();
	locale_t user = newlocale(LC_CTYPE_MASK, "", NULL);

	*screen = (struct screen){
		.columns = size.ws_col ?: 80,
		.lines = strcmp(getenv("TERM") ?: "dumb", "dumb") ? size.ws_row : 0,
		.utf8 = user && !strcmp(nl_langinfo_l(CODESET, user), "UTF-8"),
	};
	if (user)
		freelocale(user);
}

struct pane *screen_pane(struct screen *screen)
{
	return push(screen->panes, screen->count, (struct pane){});
}

void pane_row(struct pane *pane, bool gap, const char *fmt, ...)
{
	size_t count = pane->rows.count;

	push(pane->gaps, count, gap);
	push(pane->rows.item, pane->rows.count, formatted(fmt));
}

char *screen_bar(const struct screen *screen, int width, double share)
{
	int full = share > 0 ? min(share, 1.0) * width + 0.5 : 0;
	char *text = xcalloc(width * strlen("\u2588") + 1, 1), *end = text;

	for (int i = 0; i < width; i++) {
		if (screen->utf8)
			end = stpcpy(end, i < full ? "\u2588" : "\u2591");
		else
			*end++ = i < full ? '#' : '.';
	}
	return text;
}

/* The lines that it takes if no table has more than @most below its headings */
static size_t height(const struct screen *screen, size_t most)
{
	size_t lines = 1;

	for (size_t i = 0; i < screen->count; i++)
		lines += 1 + screen->panes[i].head.count + min(screen->panes[i].rows.count, most);
	return lines;
}

static void add_pane(struct strings *lines, const struct pane *pane, size_t most)
{
	size_t shown = pane->rows.count > most ? most - 1 : pane->rows.count, gaps = 0;

	strings_add(lines, "");
	for (size_t i = 0; i < pane->head.count; i++)
		strings_add(lines, pane->head.item[i]);
	for (size_t i = 0; i < pane->rows.count; i++) {
		/* Ours takes the place of the last. */
		if (i + 1 == pane->own || i + (pane->own > shown) < shown)
			strings_add(lines, pane->rows.item[i]);
		else
			gaps += pane->gaps[i];
	}
	if (gaps)
		strings_addf(lines, "  (%zu more, %zu with a gap: pipe the output to see all)",
			     pane->rows.count - shown, gaps);
	else if (shown < pane->rows.count)
		strings_addf(lines, "  (%zu more: pipe the output to see all)",
			     pane->rows.count - shown);
}

static void redraw(const struct strings *lines, size_t rows)
{
	/* The last row is the cursor's. */
	size_t shown = lines->count < rows ? lines->count : max_t(size_t, rows, 2) - 2;

	fputs(HOME, stdout);
	for (size_t i = 0; i < shown; i++)
		printf("%s" CLEAR_LINE "\n", lines->item[i]);
	if (shown < lines->count)
		printf("(%zu more lines: choose with --pmu, or pipe the output)" CLEAR_LINE "\n",
		       lines->count - shown);
	fputs(CLEAR_BELOW, stdout);
}

void screen_show(struct screen *screen, const char *title)
{
	struct strings lines __autostrings = {};
	size_t most = screen->lines ?: SIZE_MAX;

	/* The long tables give way first. */
	while (screen->lines && most > 2 && height(screen, most) >= screen->lines)
		most--;
	strings_add(&lines, title);
	for (size_t i = 0; i < screen->count; i++) {
		add_pane(&lines, &screen->panes[i], most);
		strings_free(&screen->panes[i].head);
		strings_free(&screen->panes[i].rows);
		free(screen->panes[i].gaps);
	}
	free(screen->panes);

	if (screen->lines) {
		redraw(&lines, screen->lines);
		return;
	}
	for (size_t i = 0; i < lines.count; i++)
		puts(lines.item[i]);
	putchar('\n');
}
