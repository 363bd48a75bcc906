// SPDX-License-Identifier: GPL-2.0
/* fwpmu report: the figures of a log, as text, JSON or a web page. */
#include <sys/stat.h>

#include "command/command.h"
#include "command/logs.h"
#include "metric/report.h"
#include "output/report.h"

struct report_options {
	struct log log;
	struct strings metric_files;
	const char *html;
	bool json, compare;
};

/* Charts are for the page alone. */
static void drop_charts(json_t *report)
{
	json_t *section, *view;
	size_t i, j;

	json_array_foreach(json_object_get(report, "sections"), i, section)
		json_array_foreach(json_object_get(section, "views"), j, view)
			json_object_del(view, "charts");
}

static json_t *read_report(const struct report_options *options, char **paths, size_t count)
{
	struct strings names __autostrings = {};
	struct library library;
	struct summary summary = { .library = &library, .charts = options->html };
	struct log log = options->log;
	json_t *report;

	library_init(&library);
	for (size_t i = 0; i < options->metric_files.count; i++)
		library_load(&library, options->metric_files.item[i]);
	log.take = summary_take;
	log.context = &summary;
	for (size_t i = 0; i < count; i++) {
		char *name __autofree = log_name(paths[i]);

		read_log_file(&log, paths[i]);
		strings_add(&names, name);
	}

	summary_finish(&summary, &log);
	report = report_json(&summary, &log, &names);
	summary_free(&summary);
	log_free(&log);
	library_free(&library);
	return report;
}

/* A slip such as "--html *.csv" must not cost a log. */
static void check_page(const char *page, char **paths)
{
	struct stat out, in;

	for (; *paths && !stat(page, &out); paths++)
		if (!stat(*paths, &in) && in.st_dev == out.st_dev && in.st_ino == out.st_ino)
			usage_error("--html would overwrite the log %s", *paths);
	if (ends_with(page, ".csv") || ends_with(page, ".json") || ends_with(page, ".log"))
		usage_error("--html takes the page to write, and %s looks like a log", page);
}

static void parse_options(int argc, char **argv, struct report_options *report)
{
	static const struct option options[] = {
		{ "machine", required_argument, NULL, 'Z' },
		{ "dates", required_argument, NULL, 'D' },
		{ "hex", no_argument, NULL, 'X' },
		{ "metrics", required_argument, NULL, 'F' },
		{ "json", no_argument, NULL, 'J' },
		{ "html", required_argument, NULL, 'H' },
		{ "compare", no_argument, NULL, 'C' },
		{}
	};
	int option;

	while ((option = next_option(argc, argv, options)) != -1) {
		log_option(&report->log, option);
		if (option == 'F')
			strings_add(&report->metric_files, optarg);
		else if (option == 'H')
			report->html = optarg;
		report->json |= option == 'J';
		report->compare |= option == 'C';
	}
	if (report->json && report->html && !strcmp(report->html, "-"))
		usage_error("--json and --html cannot both go to standard output");
}

static int run_report(int argc, char **argv)
{
	struct report_options options = {};
	size_t count = 0;
	json_t *document;
	char **paths;

	parse_options(argc, argv, &options);
	for (paths = operands(1, argc); paths[count];)
		count++;
	if (options.compare && count != 2)
		usage_error("--compare takes two logs: before and after");
	if (options.html)
		check_page(options.html, paths);

	document = read_report(&options, paths, options.compare ? 1 : count);
	if (options.compare)
		document = report_compare(document, read_report(&options, paths + 1, 1));

	if (options.html)
		report_html(document, options.html);
	if (options.json) {
		drop_charts(document);
		drop_charts(json_object_get(document, "before"));
		drop_charts(json_object_get(document, "after"));
		json_print(json_incref(document), JSON_INDENT(2));
	} else if (!options.html || strcmp(options.html, "-")) {
		report_text(document);
	}
	json_decref(document);
	strings_free(&options.metric_files);
	return EXIT_SUCCESS;
}

const struct command report_command = {
	.name = "report",
	.arguments = "FILE... [OPTION]...",
	.summary = "turn logs of lshwc, perf stat or watch into a report",
	.help = "Give each metric of a log for the whole time, with its median, 95th percentile\n"
		"and peak, and the gaps; on Z, the LSPR class too.  Reads lshwc's CSV and JSON,\n"
		"perf stat -I with -x or -j, and fwpmu watch; - is standard input.  Several files\n"
		"are one log.  Needs no driver and no privilege.\n"
		"\n"
		"      --machine NAME    z13 to z17: most of Z's formulas differ by model\n"
		"      --html OUT        also write a web page with charts, which need gnuplot\n"
		"      --json            print JSON\n"
		"      --compare         show two logs side by side, with the change\n"
		"      --metrics FILE    add a file in the JSON format of perf's metrics\n"
		"      --dates dmy|mdy   how to read 01/02/2026\n"
		"      --hex             lshwc was run with -x, though no count shows it\n"
		"\n"
		"Example: fwpmu report --machine z16 --html day.html day.csv\n",
	.run = run_report,
};
