// SPDX-License-Identifier: GPL-2.0
/* fwpmu-report, which is "fwpmu report": the figures of a log, as text, JSON, CSV or a web page. */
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

static struct {
	const char *dates, *sums, *html, *names, *from, *to;
	struct strings machines, metrics, only;
	bool hex, json, csv, compare, each;
	struct choice choice;
} options;

static char **parse_options(char **argv)
{
	const char *machines = NULL;
	char **paths = parse_arguments(argv, (struct flag []){
		{ "machine", .value = &machines }, { "dates", .value = &options.dates },
		{ "running-sums", .value = &options.sums }, { "names", .value = &options.names },
		{ "hex", .on = &options.hex }, { "metrics", .values = &options.metrics },
		{ "json", .on = &options.json }, { "csv", .on = &options.csv },
		{ "html", .value = &options.html }, { "compare", .on = &options.compare },
		{ "each", .on = &options.each }, { "from", .value = &options.from },
		{ "to", .value = &options.to }, { "only", .values = &options.only }, {}
	}, 1, SIZE_MAX);

	if (options.json + options.csv + (options.html && !strcmp(options.html, "-")) > 1)
		usage_error("only one of --json, --csv and --html can go to standard output");
	if (options.compare && options.each)
		usage_error("choose one of --compare and --each");
	if (options.compare && (!paths[1] || paths[2]))
		usage_error("--compare takes two logs: before and after");
	if (options.html)
		check_page(options.html, paths);
	if (machines)
		options.machines = strings_split(machines, ",");
	if (machines && !options.machines.count)
		strings_add(&options.machines, machines);
	for_each(list, options.only.item, options.only.count)
		choice_add_places(&options.choice, *list);
	return paths;
}

static void prepare(struct reports *reports, size_t files)
{
	const struct strings *machines = &options.machines;

	reports->form = options.compare ? COMPARED : options.each ? SIDE_BY_SIDE : SINGLE;
	reports->count = reports->form == SINGLE ? 1 : files;
	reports->item = xcalloc(reports->count, sizeof(*reports->item));
	if (machines->count > 1 && machines->count != reports->count)
		usage_error("--machine takes one name, or with --compare or --each one for each log");

	for (size_t i = 0; i < reports->count; i++) {
		struct report *report = &reports->item[i];

		report->log = (struct log){ .hex = options.hex, .take = report_take, .context = report };
		report->charts = options.html && !options.each;
		report->sieve.choice = &options.choice;
		log_settle(&report->log, machines->count ? machines->item[i % machines->count] : NULL,
			   options.dates, options.sums);
	}
	choice_set_times(&options.choice, options.from, options.to, reports->item->log.dates);
}

static int run_report(char **argv)
{
	char **paths = parse_options(argv);
	struct reports reports;
	size_t files = 0;

	while (paths[files])
		files++;
	prepare(&reports, files);
	if (options.names)
		names_load(options.names);

	for_each(report, reports.item, reports.count) {
		library_init(&report->library, &options.metrics);
		for (size_t i = 0; i < files / reports.count; i++) {
			char *name = *push(report->files.item, report->files.count, log_name(*paths));

			report->log.notes.file = files > reports.count ? name : NULL;
			read_log_file(&report->log, *paths++);
		}
		report_finish(report);
	}
	if (options.html)
		report_html(&reports, options.html);
	if (options.json)
		json_print(reports_json(&reports), JSON_INDENT(2));
	else if (options.csv)
		report_csv(&reports);
	else if (!options.html || strcmp(options.html, "-"))
		report_text(&reports);
	for_each(report, reports.item, reports.count)
		report_free(report);
	free(reports.item);
	return EXIT_SUCCESS;
}

static const struct command report_command = {
	.name = "report",
	.arguments = "FILE... [OPTION]...",
	.help = "Say what stands out in a log, where and when.  Then give each metric for the\n"
		"whole time, with its median, 95th percentile and peaks, and the gaps; on Z, the\n"
		"LSPR class too.  Reads lshwc's CSV and JSON, perf stat -I with -x or -j, and\n"
		"fwpmu watch; - is standard input.  Several files are one log.  Needs no driver\n"
		"and no privilege.\n"
		"\n"
		"      --machine NAME    z13 to z17: most of Z's formulas differ by model.  With\n"
		"                        --compare or --each, also one for each log: z15,z17\n"
		"      --html OUT        also write a web page with charts, which need gnuplot\n"
		"      --json            print JSON\n"
		"      --csv             print the figures for a spreadsheet\n"
		"      --compare         show two logs side by side, with the change\n"
		"      --each            give a row for each log\n"
		"      --from TIME       begin then: 14:00, '2026-03-02 14:00', or +1:30\n"
		"      --to TIME         and end then, on the log's own clock\n"
		"      --only PLACES     such as lpar=2,4-6,db1 or chip=0\n"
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
