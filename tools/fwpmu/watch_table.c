// SPDX-License-Identifier: GPL-2.0
/* "fwpmu watch" as a table with bars, which a terminal redraws in place. */
#include <langinfo.h>
#include <locale.h>

#include "simfs.h"
#include "watch_output.h"

#define HOME		"\033[H"
#define CLEAR_LINE	"\033[K"
#define CLEAR_BELOW	"\033[J"

#define LABEL_WIDTH	20
#define CELL_WIDTH	11
/* A line up to its bar: the label, three cells, and the spaces before the bar */
#define FIGURES_WIDTH	(LABEL_WIDTH + 3 * CELL_WIDTH + 2)

struct screen {
	struct strings lines;
	int bar_width;
	bool utf8;
};

static const struct {
	const char *title;
	const char *headings[3];
} kinds[] = {
	[MEMORY] = { "Memory",	{ "read MB/s", "write MB/s", "total MB/s" } },
	[POOL]	 = { "Pools",	{ "used", "limit", "of limit" } },
	[CPI]	 = { "Cycles",	{ "Gcycles/s", "Ginstr/s", "CPI" } },
};

static char *bar(const struct screen *screen, double share)
{
	int full = min(share, 1.0) * screen->bar_width + 0.5;
	char *text = xstrdup("");

	for (int i = 0; i < screen->bar_width; i++) {
		if (screen->utf8)
			append(&text, "", "%s", i < full ? "\u2588" : "\u2591");
		else
			append(&text, "", "%c", i < full ? '#' : '.');
	}
	return text;
}

static char *bytes(double value)
{
	static const char *const units[] = { "KiB", "MiB", "GiB", "TiB", "PiB", "EiB" };
	size_t unit = 0;

	if (value < 1024)
		return xasprintf("%.0f B", value);
	for (value /= 1024; value >= 1024 && unit < ARRAY_SIZE(units) - 1; unit++)
		value /= 1024;
	return xasprintf("%.1f %s", value, units[unit]);
}

/* The figure that the bar shows, or 0 if there is none */
static double headline(const struct meter *meter)
{
	const double *sum = meter->sum;

	if (meter->gap)
		return 0;
	if (meter->kind == MEMORY)
		return (sum[MEMORY_READ] + sum[MEMORY_WRITE]) / meter->seconds;
	return sum[1] ? sum[0] / sum[1] : 0;
}

static void fill_cells(const struct meter *meter, char **cells)
{
	const double *sum = meter->sum;

	switch (meter->kind) {
	case MEMORY:
		cells[0] = xasprintf("%.1f", sum[MEMORY_READ] / meter->seconds);
		cells[1] = xasprintf("%.1f", sum[MEMORY_WRITE] / meter->seconds);
		cells[2] = xasprintf("%.1f", headline(meter));
		break;
	case POOL:
		cells[0] = bytes(sum[POOL_USED]);
		cells[1] = bytes(sum[POOL_LIMIT]);
		cells[2] = sum[POOL_LIMIT] ? xasprintf("%.1f%%", 100 * headline(meter)) : xstrdup("-");
		break;
	default:
		cells[0] = xasprintf("%.3f", sum[CPI_CYCLES] / meter->seconds / 1e9);
		cells[1] = xasprintf("%.3f", sum[CPI_INSTRUCTIONS] / meter->seconds / 1e9);
		cells[2] = sum[CPI_INSTRUCTIONS] ? xasprintf("%.2f", headline(meter)) : xstrdup("-");
		break;
	}
}

static void add_row(struct screen *screen, const char *label, const char *const *cells,
		    const char *rest)
{
	strings_addf(&screen->lines, "%-*s %*s %*s %*s  %s", LABEL_WIDTH, label, CELL_WIDTH - 1,
		     cells[0], CELL_WIDTH - 1, cells[1], CELL_WIDTH - 1, cells[2], rest);
}

static void add_meter(struct screen *screen, const struct meter *meter, double full)
{
	char *label __autofree = meter->kind == POOL ? xasprintf("  %s", meter->id) :
				 xasprintf("  %s %s", meter->scope, meter->id);
	char *rest __autofree = NULL;
	char *cells[3] = {};

	if (meter->gap) {
		rest = xasprintf("gap: %s", gap_name(meter->gap));
		add_row(screen, label, (const char *[]){ "-", "-", "-" }, rest);
		return;
	}

	rest = bar(screen, full ? headline(meter) / full : 0);
	fill_cells(meter, cells);
	add_row(screen, label, (const char **)cells, rest);
	for (size_t i = 0; i < ARRAY_SIZE(cells); i++)
		free(cells[i]);
}

static void add_reclaimed(struct screen *screen, const struct meter *meter)
{
	char *amount __autofree = meter->gap ? xstrdup("-") : bytes(meter->sum[POOL_RECLAIMED]);

	strings_addf(&screen->lines, "%-*s %*s", LABEL_WIDTH, "    reclaimed", CELL_WIDTH - 1, amount);
}

/* The least of 1, 2, 5, 10, 20 and so on that holds @value: a scale that seldom changes */
static double round_up(double value)
{
	double decade = 1;

	while (value > 5 * decade)
		decade *= 10;
	return decade * (value <= decade ? 1 : value <= 2 * decade ? 2 : 5);
}

/* Add the meters from @first on that share its heading, and return the next. */
static const struct meter *add_section(struct screen *screen, const struct meter *first,
				       const struct meter *last)
{
	char *title __autofree = xasprintf("%s: %s", kinds[first->kind].title, first->pmu);
	char *scale __autofree = NULL;
	const struct meter *end;
	double full = 1;

	for (end = first; end < last && end->kind == first->kind && end->pmu == first->pmu; end++)
		if (first->kind != POOL)
			full = max(full, round_up(headline(end)));

	if (first->kind == POOL)
		scale = xasprintf("0%*s", screen->bar_width - 1, "100%");
	else
		scale = xasprintf("0%*.0f", screen->bar_width - 1, full);
	strings_add(&screen->lines, "");
	add_row(screen, title, kinds[first->kind].headings, scale);
	for (const struct meter *meter = first; meter < end; meter++) {
		add_meter(screen, meter, full);
		if (meter->has[POOL_RECLAIMED])
			add_reclaimed(screen, meter);
	}
	return end;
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

static bool locale_is_utf8(void)
{
	setlocale(LC_CTYPE, "");
	return !strcmp(nl_langinfo(CODESET), "UTF-8");
}

void watch_table(const struct meters *meters, const struct timespec *now)
{
	const struct meter *meter = meters->meter, *last = meter + meters->count;
	struct winsize size = terminal_size();
	struct screen screen = {
		.bar_width = min(max((size.ws_col ?: 80) - FIGURES_WIDTH - 1, 10), 50),
		.utf8 = locale_is_utf8(),
	};
	char time[32];

	strftime(time, sizeof(time), "%F %T", localtime(&now->tv_sec));
	strings_addf(&screen.lines, "%s%s", time,
		     module_loaded(SIM_MODULE) ? "  (the simulator is running)" : "");
	while (meter < last)
		meter = add_section(&screen, meter, last);

	if (size.ws_row && strcmp(getenv("TERM") ?: "dumb", "dumb")) {
		redraw(&screen.lines, size.ws_row);
	} else {
		for (size_t i = 0; i < screen.lines.count; i++)
			puts(screen.lines.item[i]);
		putchar('\n');
	}
	strings_free(&screen.lines);
}
