// SPDX-License-Identifier: GPL-2.0
/* fwpmu-report, which is "fwpmu report": the figures of a log, as text, JSON or a web page. */
#include <sys/stat.h>

#include "fwpmu-report/output.h"
#include "lib/base/command.h"
#include "lib/log/read.h"
#include "lib/model/builtin.h"

struct report_options {
	struct log log;
	struct strings metric_files;
	const char *html;
	bool json, compare;
};

static void read_report(struct report *report, const struct report_options *options, char **paths,
			size_t count)
{
	library_init(&report->library);
	for (size_t i = 0; i < options->metric_files.count; i++)
		library_load(&report->library, options->metric_files.item[i]);
	report->charts = options->html;
	report->log = options->log;
	report->log.take = report_take;
	report->log.context = report;
	for (size_t i = 0; i < count; i++) {
		read_log_file(&report->log, paths[i]);
		push(report->files.item, report->files.count, log_name(paths[i]));
	}
	report_finish(report);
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
	struct report reports[2] = {};
	size_t count = 0, sides;
	char **paths;

	parse_options(argc, argv, &options);
	for (paths = operands(1, argc); paths[count];)
		count++;
	if (options.compare && count != 2)
		usage_error("--compare takes two logs: before and after");
	if (options.html)
		check_page(options.html, paths);

	sides = options.compare ? 2 : 1;
	for (size_t i = 0; i < sides; i++)
		read_report(&reports[i], &options, paths + i, count / sides);
	if (options.html)
		report_html(reports, sides, options.html);
	if (options.json)
		json_print(options.compare ? comparison_json(reports) : report_json(reports), JSON_INDENT(2));
	else if (!options.html || strcmp(options.html, "-"))
		report_text(reports, sides);
	while (sides)
		report_free(&reports[--sides]);
	strings_free(&options.metric_files);
	return EXIT_SUCCESS;
}

static const struct command report_command = {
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

int main(int argc, char **argv)
{
	return command_main("", NULL, (const struct command *const []){ &report_command, NULL }, argv);
}
