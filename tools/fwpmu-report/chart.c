// SPDX-License-Identifier: GPL-2.0
/* Charts, drawn by gnuplot. */
#include <math.h>
#include <unistd.h>

#include "fwpmu-report/chart.h"
#include "lib/base/program.h"
#include "lib/model/names.h"

#define WIDTH	540
#define HEIGHT	210
#define DAY	86400
#define PLACES	6

/* Takes @name. */
static void add_line(struct chart *chart, const struct series *series, char *name)
{
	size_t count = chart->names.count;

	push(chart->lines, count, series_trace(series));
	push(chart->names.item, chart->names.count, name);
}

static void add_figure(struct chart *chart, const struct panel *panel, const struct figure *figure)
{
	const struct tally *tally = tally_of(figure);
	struct ranking ranking = {};

	chart->unit = chart->unit ?: figure->metric->unit;
	if (tally->chart_places)
		ranking = panel_rank(panel, figure);
	else
		add_line(chart, tally->series, xstrdup(figure->metric->name));
	for (size_t i = 0; i < ranking.count && i < PLACES; i++) {
		const struct scope *scope = panel->sheet->scope;

		char *label __autofree = place_label(scope, panel->sheet->reading[ranking.place[i]]->id, 0);

		add_line(chart, tally->place[ranking.place[i]].series,
			 xasprintf("%s %s", scope->name, label));
	}
	free(ranking.place);
}

struct chart chart_of(const struct report *report, const struct section *section,
		      const struct panel *panel, const char *text)
{
	struct strings words __autostrings = strings_split(text, " ");
	struct chart chart = {};

	for (size_t i = 0; i < words.count; i++) {
		struct strings names __autostrings = library_select(&report->library, words.item[i]);

		for (size_t j = 0; j < names.count; j++) {
			const struct figure *figure = figures_find(&section->figures, names.item[j]);

			if (figure && !isnan(tally_of(figure)->peak))
				add_figure(&chart, panel, figure);
		}
	}
	return chart;
}

void chart_free(struct chart *chart)
{
	for (size_t i = 0; i < chart->names.count; i++)
		trace_free(&chart->lines[i]);
	free(chart->lines);
	strings_free(&chart->names);
}

const char *chart_colour(size_t line)
{
	/* Okabe and Ito's, which the colour-blind can tell apart */
	static const char *const colours[] = {
		"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#999933",
	};

	return colours[line % ARRAY_SIZE(colours)];
}

/* The least round step that gives six marks at most */
static double mark_step(double span)
{
	static const int steps[] = { 1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 7200, 14400, 43200 };

	for (size_t i = 0; i < ARRAY_SIZE(steps); i++)
		if (span <= 6 * steps[i])
			return steps[i];
	return ceil(span / DAY / 7.5) * DAY;
}

static void write_axes(FILE *script, const struct chart *chart, bool dated)
{
	double from = INFINITY, to = -INFINITY, low = 0, high = 0, step;

	/* fmin() and fmax() pass over a break. */
	for_each(line, chart->lines, chart->names.count) {
		for (size_t i = 0; i < line->points; i++) {
			from = fmin(from, line->point[i].time);
			to = fmax(to, line->point[i].time);
			low = fmin(low, line->point[i].value);
			high = fmax(high, line->point[i].value);
		}
	}
	step = mark_step(to - from);
	fprintf(script, "set xrange [%.3f:%.3f]\nset yrange [%e:%e]\n", from, fmax(to, from + 1),
		low * 1.05, high * 1.05 + (low == high));
	fprintf(script, "set xtics %.0f nomirror time format '%s'\nunset mxtics\n", step,
		!dated ? "%tH:%tM:%tS" : step >= DAY ? "%b %d" : step > 14400 ? "%a %H:%M" :
		step >= 60 ? "%H:%M" : "%H:%M:%S");
	fprintf(script, "set ytics nomirror format '%s'\n", high >= 1e4 ? "%.1s%c" : "%g");
}

static void write_script(FILE *script, const struct chart *chart, bool dated)
{
	const struct trace *lines = chart->lines;

	fprintf(script, "set terminal svg size %d,%d font 'sans-serif,13' noenhanced\n", WIDTH, HEIGHT);
	fputs("unset key\nset border 3 lc rgb '#777777'\nset grid ytics lt 1 lc rgb '#e4e4e4'\n"
	      "set tics scale 0.5 textcolor rgb '#444444'\nset lmargin 7\nset rmargin 3\n", script);
	write_axes(script, chart, dated);
	/* One line's gap is a break in it; the first one's are shaded too. */
	for (size_t i = 0; i < lines->gaps; i++)
		fprintf(script, "set object rect from %.3f, graph 0 to %.3f, graph 1 behind fc rgb '#d0d0d0' fs solid noborder\n",
			lines->gap[i].from, lines->gap[i].to);
	for (size_t i = 0; i < chart->names.count; i++)
		fprintf(script, "%s '-' using 1:2 with lines lw 1.3 lc rgb '%s'", i ? "," : "plot",
			chart_colour(i));
	fputc('\n', script);
	for (size_t i = 0; i < chart->names.count; i++) {
		for_each(at, lines[i].point, lines[i].points) {
			if (!isnan(at->value))
				fprintf(script, "%.3f %e", at->time, at->value);
			fputc('\n', script);
		}
		fputs("e\n", script);
	}
}

char *chart_svg(const struct chart *chart, bool dated)
{
	struct blob picture __autoblob = {};
	const char *body = NULL;
	FILE *script = tmpfile();

	if (!script)
		die("cannot make a temporary file: %s", strerror(errno));
	write_script(script, chart, dated);
	rewind(script);
	/* Whatever ~/.gnuplot says */
	if (!program_run("gnuplot --default-settings", script, BIT(STDOUT_FILENO), &picture))
		body = strstr(picture.data, "<g ");
	fclose(script);
	/* Ours scales with the page, and has no title to pop up. */
	return body ? xasprintf("<svg viewBox=\"0 0 %d %d\" role=\"img\">\n%s", WIDTH, HEIGHT, body) : NULL;
}
