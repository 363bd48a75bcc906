// SPDX-License-Identifier: GPL-2.0
/* A report as one web page, which loads nothing and runs nothing. */
#include "output/chart.h"
#include "output/report.h"

struct html {
	struct page page;
	bool no_gnuplot;
};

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
	put_element(page->out, level == 1 ? "h1" : "h2", NULL, text);
}

static void paragraph(struct page *page, const char *text)
{
	put_element(page->out, "p", NULL, text);
}

static void verdict(struct page *page, const char *text)
{
	put_element(page->out, "p", "verdict", text);
}

static void table(struct page *page, json_t *rows, size_t left, size_t right)
{
	json_t *row, *cell;
	size_t i, j;

	fprintf(page->out, "\n<div class=\"table%s\"><table>\n", left == SIZE_MAX ? " prose" : "");
	json_array_foreach(rows, i, row) {
		fputs("<tr>", page->out);
		json_array_foreach(row, j, cell)
			put_element(page->out, i ? "td" : "th", j < left || j >= right ? "l" : NULL,
				    json_string_value(cell));
		fputs("</tr>\n", page->out);
	}
	fputs("</table></div>\n", page->out);
}

static void put_caption(FILE *out, json_t *chart)
{
	json_t *lines = json_object_get(chart, "lines"), *line;
	const char *title = json_text(chart, "title"), *unit = json_text(chart, "unit");
	bool one = json_array_size(lines) == 1 &&
		   !strcmp(json_text(json_array_get(lines, 0), "name"), title);
	size_t i;

	/* Several metrics are named by the key. */
	fputs("<figcaption>", out);
	put_element(out, "b", NULL, strchr(title, ' ') ? "" : title);
	fputc(' ', out);
	put_text(out, unit);
	json_array_foreach(one ? NULL : lines, i, line) {
		fprintf(out, "<span><i style=\"background: %s\"></i>", chart_colour(i));
		put_text(out, json_text(line, "name"));
		fputs("</span>", out);
	}
	if (json_array_size(json_object_get(json_array_get(lines, 0), "gaps")))
		fputs("<span><i style=\"background: #d0d0d0; height: .8em; margin-bottom: 0\"></i>gap</span>", out);
	fputs("</figcaption>\n", out);
}

static void charts(struct page *page, json_t *report, json_t *list)
{
	struct html *html = (struct html *)page;
	json_t *chart;
	size_t i;

	fputs("\n<div class=\"charts\">\n", page->out);
	json_array_foreach(html->no_gnuplot ? NULL : list, i, chart) {
		char *svg __autofree = chart_svg(json_object_get(chart, "lines"),
						 *json_text(report, "start") != '+');

		if (!svg) {
			html->no_gnuplot = true;
			paragraph(page, "This page has no charts: gnuplot could not be run where it was made.");
			note("the page has no charts: they need gnuplot 5 or later");
			continue;
		}
		fputs("<figure>", page->out);
		put_caption(page->out, chart);
		fprintf(page->out, "%s</figure>\n", svg);
	}
	fputs("</div>\n", page->out);
}

void report_html(json_t *document, const char *path)
{
	struct html html = {
		.page = {
			.heading = heading, .text = paragraph, .verdict = verdict, .table = table,
			.charts = charts, .out = strcmp(path, "-") ? fopen(path, "we") : stdout,
		},
	};
	FILE *out = html.page.out;

	if (!out)
		die("cannot write %s: %s", path, strerror(errno));
	for (size_t i = 0; i < ARRAY_SIZE(head); i++)
		fprintf(out, "%s\n", head[i]);
	report_show(&html.page, document);
	fputs("</html>\n", out);
	if (out != stdout && (ferror(out) || fclose(out)))
		die("cannot write %s: %s", path, strerror(errno));
}
