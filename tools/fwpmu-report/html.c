// SPDX-License-Identifier: GPL-2.0
/* A report as one web page, which loads nothing and runs nothing. */
#include "fwpmu-report/chart.h"
#include "fwpmu-report/output.h"
#include "fwpmu-report/page.h"

struct html {
	struct page page;
	FILE *out;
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
	"<title>fwpmu report</title>",
	"<style>",
	"body { font: 15px/1.45 system-ui, sans-serif; color: #222; background: #fff;",
	"       max-width: 1140px; margin: 0 auto; padding: 8px 16px 32px }",
	"h1, p, figcaption { overflow-wrap: anywhere }",
	"h1 { font-size: 1.5em; margin: .8em 0 .2em }",
	"h2 { font-size: 1.15em; margin: 1.5em 0 .5em; border-bottom: 1px solid #ccc }",
	"p { margin: .4em 0 }",
	".verdict { font-weight: 600; background: #eaf3f9; border-left: 4px solid #0072b2; padding: .4em .7em }",
	".charts { display: grid; gap: 4px 24px; grid-template-columns: repeat(auto-fill, minmax(min(420px, 100%), 1fr)) }",
	"figure { margin: 0; break-inside: avoid }",
	"figcaption span { margin-left: .9em; display: inline-block; font-size: .9em }",
	"figcaption i { display: inline-block; width: 1em; height: .3em; margin: 0 .3em .2em 0 }",
	".table { overflow-x: auto; margin: .6em 0 }",
	"table { border-collapse: collapse; font-variant-numeric: tabular-nums }",
	"th, td { padding: .15em .7em; text-align: right; white-space: nowrap; vertical-align: top }",
	"tr:nth-child(even) { background: #f5f5f5 }",
	".l { text-align: left }",
	".prose td { white-space: normal; font-size: .9em }",
	"@media (max-width: 600px) {",
	"  table { font-size: 11px } th, td { padding: .2em .3em; white-space: normal }",
	"  .prose th { display: none } .prose td { display: block; font-size: 12px; overflow-wrap: anywhere }",
	"  .prose td:first-child { font-weight: 600 }",
	"}",
	"</style>",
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

static void table(struct page *page, struct table *table)
{
	FILE *out = html_of(page)->out;
	bool prose = true;

	for (size_t i = 0; i < table->columns; i++)
		prose &= !table->column[i].right;
	fprintf(out, "\n<div class=\"table%s\"><table>\n", prose ? " prose" : "");
	for (size_t i = 0; i < table->cells.count; i++) {
		size_t column = i % table->columns;

		fputs(column ? "" : "<tr>", out);
		put_element(out, i < table->columns ? "th" : "td",
			    table->column[column].right ? NULL : "l", table->cells.item[i]);
		fputs(column + 1 < table->columns ? "" : "</tr>\n", out);
	}
	fputs("</table></div>\n", out);
}

static void put_caption(FILE *out, const struct chart *chart, const char *title)
{
	bool one = chart->names.count == 1 && !strcmp(chart->names.item[0], title);

	/* Several metrics are named by the key. */
	fputs("<figcaption>", out);
	put_element(out, "b", NULL, strchr(title, ' ') ? "" : title);
	fputc(' ', out);
	put_text(out, chart->unit);
	for (size_t i = 0; !one && i < chart->names.count; i++) {
		fprintf(out, "<span><i style=\"background: %s\"></i>", chart_colour(i));
		put_text(out, chart->names.item[i]);
		fputs("</span>", out);
	}
	if (chart->lines->gaps)
		fputs("<span><i style=\"background: #d0d0d0; height: .8em; margin-bottom: 0\"></i>gap</span>", out);
	fputs("</figcaption>\n", out);
}

static void put_chart(struct html *html, const struct chart *chart, const char *title, bool dated)
{
	char *svg __autofree = chart_svg(chart, dated);

	if (!svg) {
		html->no_gnuplot = true;
		paragraph(&html->page, "This page has no charts: gnuplot could not be run where it was made.");
		note("the page has no charts: they need gnuplot 5 or later");
		return;
	}
	fputs("<figure>", html->out);
	put_caption(html->out, chart, title);
	fprintf(html->out, "%s</figure>\n", svg);
}

/* A view says what it charts.  Else each figure has one, unless it only stands beside a view. */
static void charts(struct page *page, const struct report *report, const struct section *section,
		   const struct panel *panel)
{
	const struct view *view = panel->view;
	size_t named = view ? view->charts.count : 0;
	size_t count = view || section->panel_count == 1 ? named ?: panel->shown.count : 0;
	struct html *html = html_of(page);

	fputs("\n<div class=\"charts\">\n", html->out);
	for (size_t i = 0; i < count && !html->no_gnuplot; i++) {
		const char *title = named ? view->charts.item[i] : panel->shown.item[i]->metric->name;
		struct chart chart = chart_of(report, section, panel, title);

		if (chart.names.count)
			put_chart(html, &chart, title, report->first.dated);
		chart_free(&chart);
	}
	fputs("</div>\n", html->out);
}

void report_html(const struct report *reports, size_t count, const char *path)
{
	struct html html = {
		.page = {
			.heading = heading, .text = paragraph, .verdict = verdict, .table = table,
			.charts = charts,
		},
		.out = strcmp(path, "-") ? fopen(path, "we") : stdout,
	};
	FILE *out = html.out;

	if (!out)
		die("cannot write %s: %s", path, strerror(errno));
	for (size_t i = 0; i < ARRAY_SIZE(head); i++)
		fprintf(out, "%s\n", head[i]);
	page_show(&html.page, reports, count);
	fputs("</html>\n", out);
	if (out != stdout && (ferror(out) || fclose(out)))
		die("cannot write %s: %s", path, strerror(errno));
}
