// SPDX-License-Identifier: GPL-2.0
// sources: tools/lib/base/[a-z]*.c tools/lib/system/[a-z]*.c tools/lib/model/[a-z]*.c
// sources: tools/lib/pmu/[a-z]*.c tools/lib/pmu/cpum_cf/[a-z]*.c src/cpum_cf/extended_names.c
// sources: tools/lib/command/command.c
// cflags: -D_GNU_SOURCE -iquote tools -Wa,-Itools -Isrc
// libs: -lsmartcols -ljansson -lm
// seeds: tests/fuzz/seeds/formula/[a-z]* tools/lib/metrics/common.json tools/lib/metrics/views.json
/* Formulas, one a line and able to name each other as A, B and so on; or a file of metrics. */
#include <math.h>

#include "lib/model/fit.h"
#include "lib/model/hv_24x7.h"
#include "lib/model/parser.h"
#include "lib/pmu/list.h"

int LLVMFuzzerTestOneInput(const u8 *data, size_t size);

static const char *offers(const struct sheet *sheet, const char *event)
{
	return strchr(event, 'z') ? NULL : event;
}

static void add_formulas(struct library *library, const char *text)
{
	struct strings lines __autostrings = strings_split(text, "\n");

	for (size_t i = 0; i < min_t(size_t, lines.count, 20); i++) {
		char *line __autofree = clean_copy(lines.item[i], strlen(lines.item[i]));
		json_t *json = json_pack("[{s:s s:s}]", "MetricName", (char []){ 'A' + i, 0 },
					 "MetricExpr", line);
		struct formula formula;
		char *fault = formula_parse(&formula, lines.item[i]);

		assert(!fault || starts_with(fault, "at character ") || strstr(fault, "longer than"));
		formula_free(&formula);
		free(fault);
		free(library_add(library, json, ""));
		free(library_add_catalog_formula(library, (char []){ 'a' + i, 0 }, line, "", ""));
		json_decref(json);
	}
}

static void check(struct figure *figure)
{
	double *value __autofree = xcalloc(figure->inputs, sizeof(*value));
	double result;

	for (size_t i = 0; i < figure->inputs; i++)
		value[i] = i % 5 == 4 ? NAN : i * 1e18;
	result = figure_value(figure, value, 2);
	assert(!isinf(result));
	free(figure_text(figure, result));
	figure_free(figure);
}

static void work_out(const struct library *library, const char *scope)
{
	struct sheet sheet = { .kind = "hv_24x7", .scope = scope_named(scope), .offers = offers };
	struct figure figure;

	for (size_t i = 0; i < library->metric_count; i++) {
		char *why __autofree = figure_fit(&figure, &sheet, library, library->metrics[i]->name);

		if (!why)
			check(&figure);
	}
	for_each(view, library->views, library->view_count) {
		for (size_t i = 0; i < view->table.metric_count; i++) {
			figure_fit_column(&figure, &sheet, library, view, view->table.metrics[i]->name);
			check(&figure);
		}
	}
	strings_free(&sheet.events);
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	char *text __autofree = strndup((const char *)data, size);
	json_t *json = json_loads(text, 0, NULL);
	struct library library = {};

	if (json)
		free(library_add(&library, json, ""));
	else
		add_formulas(&library, text);
	work_out(&library, "chip");
	work_out(&library, "lpar");
	library_free(&library);
	json_decref(json);
	return 0;
}
