// SPDX-License-Identifier: GPL-2.0
/* fwpmu-report, which is "fwpmu report": the figures of a log, as text, JSON or a web page. */
#include <sys/stat.h>

#include "fwpmu-report/output.h"
#include "lib/command/dispatch.h"
#include "lib/log/read.h"
#include "lib/model/builtin.h"
#include "lib/model/names.h"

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

static int run_report(char **argv)
{
	const char *machine = NULL, *dates = NULL, *sums = NULL, *html = NULL, *names = NULL;
	struct strings metrics __autostrings = {};
	struct log settings = { .take = report_take };
	bool json = false, compare = false;
	char **paths = parse_arguments(argv, (struct flag []){
		{ "machine", .value = &machine }, { "dates", .value = &dates },
		{ "running-sums", .value = &sums }, { "names", .value = &names },
		{ "hex", .on = &settings.hex }, { "metrics", .values = &metrics },
		{ "json", .on = &json }, { "html", .value = &html }, { "compare", .on = &compare }, {}
	}, 1, SIZE_MAX);
	size_t count = compare ? 2 : 1;
	bool several = !compare && paths[1];
	struct report reports[2];

	log_settle(&settings, machine, dates, sums);
	if (json && html && !strcmp(html, "-"))
		usage_error("--json and --html cannot both go to standard output");
	if (compare && (!paths[1] || paths[2]))
		usage_error("--compare takes two logs: before and after");
	if (html)
		check_page(html, paths);
	if (names)
		names_load(names);

	for_each(report, reports, count) {
		*report = (struct report){ .log = settings, .charts = html };
		report->log.context = report;
		library_init(&report->library, &metrics);
		do {
			char *name = *push(report->files.item, report->files.count, log_name(*paths));

			report->log.notes.file = several ? name : NULL;
			read_log_file(&report->log, *paths);
		} while (*++paths && !compare);
		report_finish(report);
	}
	if (html)
		report_html(reports, count, html);
	if (json)
		json_print(compare ? comparison_json(reports) : report_json(reports), JSON_INDENT(2));
	else if (!html || strcmp(html, "-"))
		report_text(reports, count);
	for_each(report, reports, count)
		report_free(report);
	return EXIT_SUCCESS;
}

static const struct command report_command = {
	.name = "report",
	.arguments = "FILE... [OPTION]...",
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
		"      --names FILE      names of partitions: the HMC's lssyscfg -F lpar_id,name\n"
		"      --dates dmy|mdy   how to read 01/02/2026\n"
		"      --hex             lshwc was run with -x, though no count shows it\n"
		"      --running-sums yes|no\n"
		"                        the log is from lshwc 2.17 to 2.23, or it is not\n"
		"\n"
		"Example: fwpmu report --machine z16 --html day.html day.csv\n",
	.run = run_report,
};

int main(int argc, char **argv)
{
	return dispatch("report", (const struct command *const []){ &report_command, NULL }, argv);
}
