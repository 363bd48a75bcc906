// SPDX-License-Identifier: GPL-2.0
// sources: tools/lib/base/[a-z]*.c tools/lib/system/[a-z]*.c tools/lib/model/[a-z]*.c
// sources: tools/lib/pmu/[a-z]*.c tools/lib/pmu/cpum_cf/[a-z]*.c src/cpum_cf/extended_names.c
// sources: tools/lib/log/[a-z]*.c tools/lib/log/cpum_cf/[a-z]*.c
// sources: tools/fwpmu-report/[c-gi-ln-z]*.c tools/lib/command/command.c
// cflags: -D_GNU_SOURCE -iquote tools -Wa,-Itools -Isrc
// libs: -lcsv -lsmartcols -ljansson -lm
// seeds: tests/host/data/logs/[a-z]*
/* Every reader of logs, and the report behind them.  The seeds have a log of each form. */
#include <wchar.h>
#include <wctype.h>

#include "fwpmu-report/forms.h"
#include "lib/log/read.h"

int LLVMFuzzerTestOneInput(const u8 *data, size_t size);

static void printable(struct page *page, const char *text)
{
	wchar_t *wide __autofree = xcalloc(strlen(text) + 1, sizeof(*wide));

	assert(mbstowcs(wide, text, strlen(text)) != (size_t)-1);
	for (const wchar_t *c = wide; *c; c++)
		assert(iswprint(*c) && !(*c >= 0x202a && *c <= 0x202e) && !(*c >= 0x2066 && *c <= 0x2069));
}

static void heading(struct page *page, int level, const char *text)
{
	printable(page, text);
}

static void finding(struct page *page, const char *text, bool grave)
{
	printable(page, text);
}

static void table(struct page *page, struct table *table)
{
	assert(table->cells.count % table->columns == 0);
	for (size_t i = 0; i < table->cells.count; i++)
		printable(page, table->cells.item[i]);
}

/* Few metrics, for speed: a rate, a ratio, a level and one with a chart for each place; and each kind of rule */
static void add_metrics(struct library *library)
{
	static json_t *common, *more, *rules;

	common = common ?: json_load_file("tools/lib/metrics/common.json", 0, NULL);
	rules = rules ?: json_pack("[{s:s s:s s:s} {s:s s:s s:s s:s s:s} {s:s s:s s:s s:s s:s s:s}]",
				   "FindingName", "a", "Gravity", "4", "Text", "{place} {duration}",
				   "FindingName", "b", "Gravity", "5", "Text", "{place} {value} {time}",
				   "Metrics", "cpi", "Above", "1",
				   "FindingName", "c", "Gravity", "6", "Text", "{usual} {with}",
				   "Metrics", "cycles", "Times", "1.1", "With", "cpi");
	more = more ?: json_pack("[{s:s s:s} {s:s s:s s:s s:s s:s}]", "MetricName", "pool_used",
				 "MetricExpr", "host_?", "ViewName", "v", "Scopes", "lpar;cpu",
				 "Metrics", "cycles;cpi", "Rank", "cycles", "Charts", "each cycles;cpi");
	assert(!library_add(library, common, "") && !library_add(library, more, "") &&
	       !library_add(library, rules, ""));
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	struct page page = {
		.heading = heading, .text = printable, .verdict = printable, .finding = finding, .table = table,
	};
	struct report report = {
		.log = { .machine = size & 1 ? "z16" : NULL, .take = report_take, .context = &report },
		.sieve = { &(struct choice){} }, .charts = true,
	};
	FILE *file = fmemopen((void *)data, size, "r");
	char *fault;

	add_metrics(&report.library);
	strings_add(&report.files, "log");
	fault = log_read(&report.log, file);
	if (fault) {
		printable(&page, fault);
	} else {
		struct reports reports = { SINGLE, &report, 1 };
		json_t *json;

		report_finish(&report);
		page_show(&page, &reports);
		json = reports_json(&reports);
		assert(json);
		json_decref(json);
	}
	free(fault);
	fclose(file);
	report_free(&report);
	return 0;
}
