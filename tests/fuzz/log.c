// SPDX-License-Identifier: GPL-2.0
// sources: tools/fwpmu/family/[a-z]*.c tools/fwpmu/family/cpum_cf/[a-z]*.c
// sources: tools/fwpmu/family/hv_24x7/[a-z]*.c tools/fwpmu/family/imc/[a-z]*.c
// sources: tools/fwpmu/system/[a-z]*.c src/hv_24x7/catalog.c
// sources: src/cpum_cf/extended_names.c src/sim/hv_24x7/catalog.c
// sources: tools/fwpmu/metric/figure.c tools/fwpmu/metric/library.c
// sources: tools/fwpmu/source/log/[a-z]*.c tools/fwpmu/source/gap.c tools/fwpmu/output/report.c
// sources: tools/fwpmu/metric/report.c tools/fwpmu/metric/series.c tools/fwpmu/metric/spread.c
// sources: tools/fwpmu/metric/summary.c tools/fwpmu/metric/tally.c
// cflags: -D_GNU_SOURCE -iquote tools/fwpmu -Isrc
// libs: -lcsv -ljansson -lfdt -lm
// seeds: tests/host/data/logs/[a-z]*
/* Every reader of logs, and the report behind them.  The seeds have a log of each form. */
#include <ctype.h>

#include "metric/report.h"
#include "output/report.h"

int LLVMFuzzerTestOneInput(const u8 *data, size_t size);

static void printable(struct page *page, const char *text)
{
	for (; *text; text++)
		assert(isprint((unsigned char)*text));
}

static void heading(struct page *page, int level, const char *text)
{
	printable(page, text);
}

static void table(struct page *page, json_t *rows, size_t left, size_t right)
{
	json_t *row, *cell;
	size_t i, j;

	json_array_foreach(rows, i, row) {
		assert(json_array_size(row) == json_array_size(json_array_get(rows, 0)));
		json_array_foreach(row, j, cell)
			printable(page, json_string_value(cell));
	}
}

/* Few metrics, for speed: a rate, a ratio, a level and one with a chart for each place */
static void add_metrics(struct library *library)
{
	static json_t *common, *more;

	common = common ?: json_load_file("tools/fwpmu/metric/data/common.json", 0, NULL);
	more = more ?: json_pack("[{s:s s:s} {s:s s:s s:s s:s s:s}]", "MetricName", "pool_used",
				 "MetricExpr", "host_?", "ViewName", "v", "Scopes", "lpar;cpu",
				 "Metrics", "cycles;cpi", "Rank", "cycles", "Charts", "cycles;cpi");
	assert(!library_add(library, common, "") && !library_add(library, more, ""));
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	struct page page = { .heading = heading, .text = printable, .verdict = printable, .table = table };
	struct strings files = { (char *[]){ "log" }, 1 };
	struct library library = {};
	struct summary summary = { .library = &library, .charts = true };
	struct log log = { .machine = size & 1 ? "z16" : NULL, .take = summary_take, .context = &summary };
	FILE *file = fmemopen((void *)data, size, "r");
	char *fault;

	add_metrics(&library);
	fault = log_read(&log, file);
	if (fault) {
		printable(&page, fault);
	} else {
		json_t *report;

		summary_finish(&summary, &log);
		report = report_json(&summary, &log, &files);
		assert(report);
		report_show(&page, report);
		json_decref(report);
	}
	free(fault);
	fclose(file);
	summary_free(&summary);
	log_free(&log);
	library_free(&library);
	return 0;
}
