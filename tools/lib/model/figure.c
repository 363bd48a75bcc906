// SPDX-License-Identifier: GPL-2.0
/* A figure: a metric over readings of one sheet. */
#include "lib/model/figure.h"

struct figure *figures_find(const struct figures *figures, const char *name)
{
	for (size_t i = 0; i < figures->count; i++)
		if (!strcmp(figures->item[i]->metric->name, name))
			return figures->item[i];
	return NULL;
}

void figure_free(struct figure *figure)
{
	formula_free(&figure->formula);
	free(figure->column);
}

double figure_value(const struct figure *figure, const double *input, double seconds)
{
	return operate(OP_MULTIPLY, formula_value(&figure->formula, input, seconds),
		       figure->metric->scale, 0);
}

const char *figure_class(const struct figure *figure, double value)
{
	const struct strings *classes = &figure->metric->classes;

	return value >= 0 && value < classes->count ? classes->item[(size_t)value] : NULL;
}

enum gap figure_gap(const struct figure *figure, const struct reading *reading)
{
	for (size_t i = 0; reading->gap && i < figure->inputs; i++)
		if (isnan(reading_value(reading, figure->column[i])))
			return reading->gap;
	return GAP_NONE;
}

double figure_of(const struct figure *figure, const struct reading *reading)
{
	double *input __autofree = xcalloc(figure->inputs, sizeof(*input));

	for (size_t i = 0; i < figure->inputs; i++)
		input[i] = reading_value(reading, figure->column[i]);
	return figure_gap(figure, reading) ? NAN : figure_value(figure, input, reading->seconds);
}

/* A view's own column is in a unit that suits it, so only bytes get a prefix. */
static char *tabular_text(const struct metric *metric, double value)
{
	const char *prefix = " KMGTPE";

	if (strcmp(metric->unit, "bytes"))
		return xasprintf("%.*f%s", metric->decimals, value, metric->unit);
	for (; value >= 1024 && prefix[1]; prefix++)
		value /= 1024;
	return *prefix == ' ' ? xasprintf("%.0f B", value) :
				xasprintf("%.*f %ciB", metric->decimals, value, *prefix);
}

char *figure_text(const struct figure *figure, double value)
{
	const char *class = figure_class(figure, value), *prefix = "kMGTPE";

	if (class || !isfinite(value))
		return xstrdup(class ?: "-");
	if (figure->metric->tabular)
		return tabular_text(figure->metric, value);
	if (fabs(value) < 1e5)
		return xasprintf("%.*f", figure->metric->decimals, value);
	if (fabs(value) >= 999.95e18)
		return xasprintf("%.3g", value);
	/* Four digits, also after rounding */
	for (value /= 1000; fabs(value) >= 999.95 && prefix[1]; prefix++)
		value /= 1000;
	return xasprintf("%#.4g%c", value, *prefix);
}

json_t *figure_json(const struct figure *figure, double value)
{
	const char *class = figure_class(figure, value);

	return class ? json_string(class) : isfinite(value) ? json_real(value) : json_null();
}
