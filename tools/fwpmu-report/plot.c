// SPDX-License-Identifier: GPL-2.0
/* A chart as a picture, drawn by gnuplot. */
#include <time.h>
#include <unistd.h>

#include "fwpmu-report/plot.h"
#include "lib/base/program.h"

#define WIDTH	480
#define HEIGHT	170
/* So many steps of time have room for their labels. */
#define STEPS	5.5
#define MONTH	(30.44 * DAY)

const char *plot_colour(int colour)
{
	/* Okabe and Ito's, which the colour-blind can tell apart, but for their black and yellow */
	static const char *const colours[COLOURS] = {
		"#1f85c9", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#8a63d2", "#999933",
	};

	return colours[colour];
}

/* The least round step that leaves room */
static double mark_step(double span)
{
	static const double steps[] = {
		1, 2, 5, 10, 30, 60, 120, 300, 600, 900, 1800, HOUR, 2 * HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR,
		DAY, 2 * DAY, 3 * DAY, 7 * DAY, 14 * DAY, MONTH, 2 * MONTH, 3 * MONTH, 6 * MONTH,
	};

	for_each(step, steps, ARRAY_SIZE(steps))
		if (span <= STEPS * *step)
			return *step;
	return ceil(span / STEPS / (12 * MONTH)) * 12 * MONTH;
}

static double month_start(long months)
{
	return timegm(&(struct tm){ .tm_year = 70 + months / 12, .tm_mon = months % 12, .tm_mday = 1 });
}

static void write_marks(FILE *script, const struct chart *chart)
{
	struct stretch time = chart->time;
	double step = mark_step(time.to - time.from), first = floor(time.from / step) - 1;
	const char *format = step >= MONTH ? "%b %Y" : step >= DAY ? "%b %-d" : step > 6 * HOUR ? "%a %H:%M" :
			     step >= 60 ? "%H:%M" : "%T";

	char *marks __autofree = NULL;

	for (int i = 0; i < STEPS + 3; i++) {
		double at = chart->dated && step >= MONTH ? month_start((first + i) * lround(step / MONTH)) :
							    (first + i) * step;
		char *label __autofree = clock_text((struct clock){ at, chart->dated }, format);

		if (at >= time.from && at <= time.to)
			append(&marks, ", ", "'%s' %.3f", label, at - time.from);
	}
	fprintf(script, marks ? "set xtics nomirror (%s)\n" : "unset xtics\n", marks);
}

/* Up to five round steps, with labels such as 1.5G */
static void write_scale(FILE *script, const struct chart *chart)
{
	double range = (chart->high - chart->low ?: 1) * 1.05, step = pow(10, floor(log10(range / 5)));
	int thousands = range < 1e4 ? 0 : fmin(log10(range) / 3, 6);

	char *marks __autofree = NULL;

	step *= range <= 5.5 * step ? 1 : range <= 11 * step ? 2 : range <= 27.5 * step ? 5 : 10;
	for (int i = ceil(chart->low / step); i * step <= chart->low + range; i++)
		append(&marks, ", ", "'%g%.*s' %e", i * step / pow(1000, thousands), i && thousands,
		       &" kMGTPE"[thousands], i * step);
	fprintf(script, "set ytics nomirror (%s)\n", marks);
}

/* Times count from the start, since gnuplot finds a short range of large numbers empty. */
static void write_frame(FILE *script, const struct chart *chart)
{
	double span = fmax(chart->time.to - chart->time.from, 0.01);

	fprintf(script, "set terminal svg size %d,%d font 'sans-serif,14' noenhanced\n", WIDTH, HEIGHT);
	fputs("unset key\nset border 3 lc rgb '#888888'\nset grid ytics lt 1 lc rgb '#c0888888'\n"
	      "set tics scale 0.5\nset lmargin 6.5\nset rmargin 4\nset tmargin 0.6\nset bmargin 1.5\n", script);
	fprintf(script, "set xrange [0:%.3f]\nset yrange [%e:%e]\n", span, chart->low * 1.05,
		chart->high * 1.05 + (chart->low == chart->high));
	write_marks(script, chart);
	write_scale(script, chart);
	if (chart->limit)
		fprintf(script, "set arrow from graph 0, first %e to graph 1, first %e nohead dt 2 lc rgb '#888888'\n",
			chart->limit, chart->limit);
	for_each(gap, chart->machine.gap, chart->machine.gaps)
		fprintf(script, "set object rect from %.3f, graph 0 to %.3f, graph 1 behind fc rgb '#d9a441' fs transparent solid 0.35 noborder\n",
			fmax(gap->from - chart->time.from, 0), fmin(gap->to - chart->time.from, span));
}

static void write_band(FILE *script, const struct chart *chart)
{
	const struct point *point = chart->band.point;

	for (size_t i = 0; i < chart->band.points; i++) {
		if (!isnan(point[i].value)) {
			fprintf(script, "%.3f %e %e", (point[i].time + point[i + 1].time) / 2 - chart->time.from,
				fmin(point[i].value, point[i + 1].value), fmax(point[i].value, point[i + 1].value));
			i++;
		}
		fputc('\n', script);
	}
	fputs("e\n", script);
}

/* With @dots, only the values between two breaks, which no line would show */
static void write_line(FILE *script, const struct chart *chart, const struct trace *trace, bool dots)
{
	const struct point *point = trace->point;

	for (size_t i = 0; i < trace->points; i++) {
		bool alone = (!i || isnan(point[i - 1].value)) &&
			     (i + 2 >= trace->points || isnan(point[i + 2].value));

		if (isnan(point[i].value))
			fputc('\n', script);
		else if (dots ? alone : !i || point[i].value != point[i - 1].value || i + 1 == trace->points ||
				       point[i].value != point[i + 1].value)
			fprintf(script, "%.3f %e\n", point[i].time - chart->time.from, point[i].value);
	}
	/* gnuplot warns of a plot without a point, but not of one that is out of range. */
	fputs(dots ? "-1e9 0\ne\n" : "e\n", script);
}

static void write_script(FILE *script, const struct chart *chart)
{
	const char *lead = "plot";

	write_frame(script, chart);
	if (chart->others) {
		fputs("plot '-' using 1:2:3 with filledcurves fs transparent solid 0.45 noborder lc rgb '#888888'", script);
		lead = ",";
	}
	for_each(line, chart->lines, chart->count) {
		fprintf(script, "%s '-' using 1:2 with lines lw 1.3 lc rgb '%s', '-' using 1:2 with points pt 7 ps 0.4 lc rgb '%s'",
			lead, plot_colour(line->colour), plot_colour(line->colour));
		lead = ",";
	}
	fputc('\n', script);
	if (chart->others)
		write_band(script, chart);
	for_each(line, chart->lines, chart->count) {
		write_line(script, chart, &line->trace, false);
		write_line(script, chart, &line->trace, true);
	}
}

char *plot_svg(const struct chart *chart)
{
	struct blob picture __autoblob = {};
	const char *body = NULL;
	FILE *script = tmpfile();

	if (!script)
		die("cannot make a temporary file: %s", strerror(errno));
	write_script(script, chart);
	rewind(script);
	/* Whatever ~/.gnuplot says */
	if (!program_run("gnuplot --default-settings", script, BIT(STDOUT_FILENO), &picture))
		body = strstr(picture.data, "<g ");
	fclose(script);
	/* Ours scales with the page, and has no title to pop up. */
	return body ? xasprintf("<svg viewBox=\"0 0 %d %d\" role=\"img\">\n%s", WIDTH, HEIGHT, body) : NULL;
}
