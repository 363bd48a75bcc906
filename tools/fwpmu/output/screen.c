// SPDX-License-Identifier: GPL-2.0
/* Tables that share a terminal's lines, and are redrawn in place. */
#include <langinfo.h>
#include <locale.h>

#include "output/screen.h"
#include "output/terminal.h"

#define HOME		"\033[H"
#define CLEAR_LINE	"\033[K"
#define CLEAR_BELOW	"\033[J"

void screen_init(struct screen *screen)
{
	struct winsize size = terminal_size();

	setlocale(LC_CTYPE, "");
	*screen = (struct screen){
		.columns = size.ws_col ?: 80,
		.lines = strcmp(getenv("TERM") ?: "dumb", "dumb") ? size.ws_row : 0,
		.utf8 = !strcmp(nl_langinfo(CODESET), "UTF-8"),
	};
}

struct section *screen_section(struct screen *screen)
{
	screen->sections = xgrow(screen->sections, screen->count + 1, sizeof(*screen->sections));
	screen->sections[screen->count] = (struct section){};
	return &screen->sections[screen->count++];
}

void section_row(struct section *section, bool gap, const char *fmt, ...)
{
	char *line __autofree = NULL;
	va_list args;

	va_start(args, fmt);
	line = xvasprintf(fmt, args);
	va_end(args);
	section->gaps = xgrow(section->gaps, section->rows.count + 1, sizeof(gap));
	section->gaps[section->rows.count] = gap;
	strings_add(&section->rows, line);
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
		lines += 1 + screen->sections[i].head.count + min(screen->sections[i].rows.count, most);
	return lines;
}

static void add_section(struct strings *lines, const struct section *section, size_t most)
{
	size_t shown = section->rows.count > most ? most - 1 : section->rows.count, gaps = 0;

	strings_add(lines, "");
	for (size_t i = 0; i < section->head.count; i++)
		strings_add(lines, section->head.item[i]);
	for (size_t i = 0; i < section->rows.count; i++) {
		if (i < shown)
			strings_add(lines, section->rows.item[i]);
		else
			gaps += section->gaps[i];
	}
	if (gaps)
		strings_addf(lines, "  (%zu more, %zu with a gap: pipe the output to see all)",
			     section->rows.count - shown, gaps);
	else if (shown < section->rows.count)
		strings_addf(lines, "  (%zu more: pipe the output to see all)",
			     section->rows.count - shown);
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
		add_section(&lines, &screen->sections[i], most);
		strings_free(&screen->sections[i].head);
		strings_free(&screen->sections[i].rows);
		free(screen->sections[i].gaps);
	}
	free(screen->sections);

	if (screen->lines) {
		redraw(&lines, screen->lines);
		return;
	}
	for (size_t i = 0; i < lines.count; i++)
		puts(lines.item[i]);
	putchar('\n');
}
