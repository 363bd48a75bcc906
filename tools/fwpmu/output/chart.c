// SPDX-License-Identifier: GPL-2.0
/* Charts, drawn by gnuplot. */
#include <math.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "output/chart.h"

#define WIDTH	540
#define HEIGHT	210
#define DAY	86400

const char *chart_colour(size_t line)
{
	/* Okabe and Ito's, which the colour-blind can tell apart */
	static const char *const colours[] = {
		"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#999933",
	};

	return colours[line % ARRAY_SIZE(colours)];
}

static double item(json_t *pair, size_t index)
{
	return json_number_value(json_array_get(pair, index));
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

static void write_axes(FILE *script, json_t *lines, bool dated)
{
	double from = INFINITY, to = -INFINITY, low = 0, high = 0, step;
	json_t *line, *point;
	size_t i, j;

	json_array_foreach(lines, i, line) {
		json_array_foreach(json_object_get(line, "points"), j, point) {
			from = json_is_null(point) ? from : fmin(from, item(point, 0));
			to = json_is_null(point) ? to : fmax(to, item(point, 0));
			low = fmin(low, item(point, 1));
			high = fmax(high, item(point, 1));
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

static void write_script(FILE *script, json_t *lines, bool dated)
{
	json_t *line, *pair;
	size_t i, j;

	fprintf(script, "set terminal svg size %d,%d font 'sans-serif,13' noenhanced\n", WIDTH, HEIGHT);
	fputs("unset key\nset border 3 lc rgb '#777777'\nset grid ytics lt 1 lc rgb '#e4e4e4'\n"
	      "set tics scale 0.5 textcolor rgb '#444444'\nset lmargin 7\nset rmargin 3\n", script);
	write_axes(script, lines, dated);
	/* One line's gap is a break in it; the first one's are shaded too. */
	json_array_foreach(json_object_get(json_array_get(lines, 0), "gaps"), j, pair)
		fprintf(script, "set object rect from %.3f, graph 0 to %.3f, graph 1 behind fc rgb '#d0d0d0' fs solid noborder\n",
			item(pair, 0), item(pair, 1));

	json_array_foreach(lines, i, line)
		fprintf(script, "%s '-' using 1:2 with lines lw 1.3 lc rgb '%s'", i ? "," : "plot",
			chart_colour(i));
	fputc('\n', script);
	json_array_foreach(lines, i, line) {
		json_array_foreach(json_object_get(line, "points"), j, pair) {
			if (!json_is_null(pair))
				fprintf(script, "%.3f %e", item(pair, 0), item(pair, 1));
			fputc('\n', script);
		}
		fputs("e\n", script);
	}
}

/* With default settings, whatever ~/.gnuplot says */
static bool run_gnuplot(FILE *script, FILE *picture)
{
	static char *const argv[] = { "gnuplot", "--default-settings", NULL };
	posix_spawn_file_actions_t actions;
	int status = -1;
	pid_t pid;

	rewind(script);
	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_adddup2(&actions, fileno(script), STDIN_FILENO);
	posix_spawn_file_actions_adddup2(&actions, fileno(picture), STDOUT_FILENO);
	if (!posix_spawnp(&pid, argv[0], &actions, NULL, argv, environ))
		waitpid(pid, &status, 0);
	posix_spawn_file_actions_destroy(&actions);
	rewind(picture);
	return !status;
}

char *chart_svg(json_t *lines, bool dated)
{
	char *text __autofree = NULL;
	FILE *script = tmpfile(), *picture = tmpfile();
	const char *body = NULL;
	size_t size = 0;

	if (!script || !picture)
		die("cannot make a temporary file: %s", strerror(errno));
	write_script(script, lines, dated);
	if (run_gnuplot(script, picture) && getdelim(&text, &size, '\0', picture) > 0)
		body = strstr(text, "<g ");
	fclose(script);
	fclose(picture);
	/* Ours scales with the page, and has no title to pop up. */
	return body ? xasprintf("<svg viewBox=\"0 0 %d %d\" role=\"img\">\n%s", WIDTH, HEIGHT, body) : NULL;
}
