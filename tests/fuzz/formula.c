// SPDX-License-Identifier: GPL-2.0
// sources: tools/fwpmu/family/[a-z]*.c tools/fwpmu/family/cpum_cf/[a-z]*.c
// sources: tools/fwpmu/family/hv_24x7/[a-z]*.c tools/fwpmu/family/imc/[a-z]*.c
// sources: tools/fwpmu/system/[a-z]*.c src/hv_24x7/catalog.c
// sources: src/cpum_cf/extended_names.c src/sim/hv_24x7/catalog.c
// sources: tools/fwpmu/metric/figure.c tools/fwpmu/metric/library.c
// cflags: -D_GNU_SOURCE -iquote tools/fwpmu -Isrc
// libs: -ljansson -lfdt -lm
// seeds: tests/fuzz/seeds/formula/[a-z]* tools/fwpmu/metric/data/common.json
/* Formulas, one a line and able to name each other as A, B and so on; or a file of metrics. */
#include <math.h>

#include "metric/figure.h"

int LLVMFuzzerTestOneInput(const u8 *data, size_t size);

static bool has(void *context, const char *event)
{
	return !strchr(event, 'z');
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

static void work_out(const struct library *library, const char *scope)
{
	double *value __autofree = NULL;
	struct figures figures = { .sheet.scope = scope, .family = "hv_24x7", .has = has };

	for (size_t i = 0; i < library->metric_count; i++)
		free(figures_add(&figures, library, library->metrics[i]->name));
	for (size_t i = 0; i < library->view_count; i++)
		free(figures_add_view(&figures, library, &library->views[i]));

	value = xcalloc(figures.sheet.events.count, sizeof(*value));
	for (size_t i = 0; i < figures.sheet.events.count; i++)
		value[i] = i % 5 == 4 ? NAN : i * 1e18;
	for (size_t i = 0; i < figures.count; i++) {
		double result = figure_value(&figures.figure[i], value, 2);

		assert(!isinf(result));
		figure_class(&figures.figure[i], result);
	}
	figures_free(&figures);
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
