// SPDX-License-Identifier: GPL-2.0
/* A report as one web page, which loads nothing and runs nothing. */
#include "fwpmu-report/forms.h"
#include "fwpmu-report/plot.h"

/* In characters: the widest table that fits on paper, and on a phone */
#define PAPER_WIDTH	100
#define PHONE_WIDTH	44

asm(".pushsection .rodata\n"
	".balign 8\n"
	".globl page_style\n"
	"page_style:\n"
	".incbin \"fwpmu-report/page.css\"\n"
	".byte 0\n"
	".popsection");

struct html {
	struct page page;
	FILE *out;
	struct cast cast;
	bool no_gnuplot;
};

static struct html *html_of(struct page *page)
{
	return container_of(page, struct html, page);
}

static const char *const head[] = {
	"<!DOCTYPE html>",
	"<html lang=\"en\">",
	"<meta charset=\"utf-8\">",
	"<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">",
	"<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">",
};

static void put_text(FILE *out, const char *text)
{
	for (; *text; text++) {
		if (strchr("&<>\"'", *text))
			fprintf(out, "&#%d;", *text);
		else
			fputc(*text, out);
	}
}

static void put_element(FILE *out, const char *tag, const char *class, const char *text)
{
	fprintf(out, class ? "<%s class=\"%s\">" : "<%s>", tag, class);
	put_text(out, text);
	fprintf(out, "</%s>", tag);
}

static void heading(struct page *page, int level, const char *text)
{
	put_element(html_of(page)->out, level == 1 ? "h1" : "h2", NULL, text);
}

static void paragraph(struct page *page, const char *text)
{
	put_element(html_of(page)->out, "p", NULL, text);
}

static void verdict(struct page *page, const char *text)
{
	put_element(html_of(page)->out, "p", "verdict", text);
}

static void finding(struct page *page, const char *text, bool grave)
{
	put_element(html_of(page)->out, "p", grave ? "grave" : "finding", text);
}

static void put_table(FILE *out, const struct table *table, const char *class)
{
	fprintf(out, "\n<table class=\"%s\"><thead>\n", class);
	for (size_t i = 0; i < table->cells.count; i++) {
		size_t column = i % table->columns;
		bool head = i < table->columns;

		fputs(i == table->columns ? "<tbody>" : "", out);
		fprintf(out, "%s<%s%s", column ? "" : "<tr>", head ? "th" : "td",
			table->column[column].right ? "" : " class=\"l\"");
		if (!head && !strcmp(class, "wide") && (column || !strchr(table->cells.item[0], ' '))) {
			fputs(" title=\"", out);
			put_text(out, table->cells.item[column]);
			fputc('"', out);
		}
		fputc('>', out);
		put_text(out, table->cells.item[i]);
		fprintf(out, "</%s>%s", head ? "th" : "td", column + 1 < table->columns ? "" : "</tr>\n");
	}
	fputs("</table>\n", out);
}

/* Columns that do not fit on paper go on in another table below.  The first can wrap. */
static void table(struct page *page, struct table *table)
{
	FILE *out = html_of(page)->out;
	bool prose = true;

	for_each(column, table->column, table->columns)
		prose &= !column->right;
	if (prose) {
		put_table(out, table, "prose");
		return;
	}
	table->column->width = min(table->column->width, PAPER_WIDTH / 3);
	for (size_t first = 1; first < table->columns;) {
		struct table part __autotable = table_part(table, &first, PAPER_WIDTH);

		put_table(out, &part, table_width(&part) > PHONE_WIDTH ? "wide" : "narrow");
	}
}

static void put_caption(FILE *out, const struct chart *chart, const char *lead)
{
	char *title __autofree = xasprintf("%s%s", lead, chart->title);
	bool named = chart->count == 1 && starts_with(chart->title, chart->lines->name);

	fputs("<figcaption>", out);
	put_element(out, "b", NULL, title);
	for_each(line, chart->lines, named ? 0 : chart->count) {
		fprintf(out, " <span><i style=\"color: %s\"></i>", plot_colour(line->colour));
		put_text(out, line->name);
		fputs("</span>", out);
	}
	if (chart->others)
		fprintf(out, " <span><i class=\"band\"></i>the other %zu, lowest to highest</span>", chart->others);
	if (chart->machine.gaps)
		fputs(" <span><i class=\"gap\"></i>no readings</span>", out);
	fputs("</figcaption>\n", out);
}

static void put_chart(struct html *html, const struct chart *chart, const char *lead)
{
	char *svg __autofree = html->no_gnuplot ? NULL : plot_svg(chart);

	if (svg) {
		fputs("<figure>", html->out);
		put_caption(html->out, chart, lead);
		fprintf(html->out, "%s</figure>\n", svg);
	} else if (!html->no_gnuplot) {
		html->no_gnuplot = true;
		paragraph(&html->page, "This page has no charts: gnuplot could not be run where it was made.");
		note("the page has no charts: they need gnuplot 5 or later");
	}
}

/* Two are drawn on one scale, and only if both have something to show. */
static void put_charts(struct html *html, const struct report *reports, const struct section *const sections[2],
		       const struct view *view, const char *text)
{
	size_t count = sections[1] ? 2 : 1;
	struct chart pair[2] = {};
	bool drawn = true;

	for (size_t i = 0; i < count; i++) {
		pair[i] = chart_of(&reports[i], sections[i], view, text, &html->cast);
		drawn &= (pair[i].count || pair[i].others) && sections[i]->intervals > 1;
	}
	for (size_t i = 0; i < count; i++) {
		pair[i].low = fmin(pair[0].low, pair[1].low);
		pair[i].high = fmax(pair[0].high, pair[1].high);
		if (drawn)
			put_chart(html, &pair[i], count == 1 ? "" : i ? "After: " : "Before: ");
		chart_free(&pair[i]);
	}
}

/* A view says what it charts.  Else each figure has one, unless it only stands beside a view. */
static void charts(struct page *page, const struct report *reports, const struct section *const sections[2],
		   const struct panel *panel)
{
	const struct view *view = panel->view;
	size_t named = view ? view->charts.count : 0;
	size_t count = view || sections[0]->panel_count == 1 ? named ?: panel->shown.count : 0;
	struct html *html = html_of(page);

	fputs("\n<div class=\"charts\">\n", html->out);
	for (size_t i = 0; i < count; i++)
		put_charts(html, reports, sections, named ? view : NULL,
			   named ? view->charts.item[i] : panel->shown.item[i]->metric->name);
	fputs("</div>\n", html->out);
}

void report_html(const struct reports *reports, const char *path)
{
	char *name __autofree = page_title(reports);
	char *day __autofree = clock_text(reports->item->first, "%F");
	char *title __autofree = xasprintf(reports->item->first.dated ? "%s, %s" : "%s", name, day);
	struct html html = {
		.page = {
			.heading = heading, .text = paragraph, .verdict = verdict, .finding = finding,
			.table = table, .charts = charts,
		},
		.out = strcmp(path, "-") ? fopen(path, "we") : stdout,
	};
	FILE *out = html.out;

	if (!out)
		die("cannot write %s: %s", path, strerror(errno));
	if (reports->form != SIDE_BY_SIDE)
		html.cast = cast_of(reports->item, reports->count);
	for (size_t i = 0; i < ARRAY_SIZE(head); i++)
		fprintf(out, "%s\n", head[i]);
	put_element(out, "title", NULL, title);
	/* Its first line is the licence of the source. */
	fprintf(out, "\n<style>%s</style>\n", strchr(page_style, '\n'));
	page_show(&html.page, reports);
	fputs("</html>\n", out);
	free(html.cast.member);
	if (out != stdout && (ferror(out) || fclose(out)))
		die("cannot write %s: %s", path, strerror(errno));
}
