// SPDX-License-Identifier: GPL-2.0
/* A figure over many readings. */
#include "lib/model/sum.h"

struct sum *sum_new(const struct figure *figure)
{
	return xcalloc(1, sizeof(struct sum) + figure->inputs * sizeof(double));
}

void sum_clear(const struct figure *figure, struct sum *sum)
{
	memset(sum, 0, struct_size(sum, input, figure->inputs));
}

void sum_add(const struct figure *figure, struct sum *to, const struct sum *from, double weight)
{
	for (size_t i = 0; i < figure->inputs; i++)
		to->input[i] += from->input[i] * weight;
	to->readings += from->readings;
	to->seconds += from->seconds;
}

double sum_figure(const struct figure *figure, const struct sum *sum)
{
	double *mean __autofree = NULL;

	if (!sum || !sum->readings)
		return NAN;
	if (!figure->sheet->levels)
		return figure_value(figure, sum->input, sum->seconds);
	mean = xcalloc(figure->inputs, sizeof(*mean));
	for (size_t i = 0; i < figure->inputs; i++)
		mean[i] = sum->input[i] / sum->seconds;
	return figure_value(figure, mean, 1);
}

/* False if an input has a gap */
static bool sum_of_one(const struct figure *figure, const struct reading *reading, struct sum *one)
{
	double weight = figure->sheet->levels ? reading->seconds : 1;

	for (size_t i = 0; i < figure->inputs; i++) {
		one->input[i] = reading_value(reading, figure->column[i]) * weight;
		if (isnan(one->input[i]))
			return false;
	}
	one->readings = 1;
	one->seconds = reading->seconds;
	return true;
}

bool sum_has_already(const struct figure *figure, const struct reading *reading)
{
	for (size_t i = 0; i < figure->inputs; i++)
		if (!reading_is_within(reading, figure->column[i]))
			return false;
	return reading->outer;
}

void sum_machine(const struct figure *figure, struct sum *all,
		 void (*each)(void *context, size_t place, const struct sum *one), void *context)
{
	struct sum *one __autofree = sum_new(figure);

	sum_clear(figure, all);
	for (size_t i = 0; i < figure->sheet->count; i++) {
		const struct reading *reading = figure->sheet->reading[i];
		bool good = reading->present && sum_of_one(figure, reading, one);

		if (good && !sum_has_already(figure, reading))
			sum_add(figure, all, one, 1);
		if (each)
			each(context, i, good ? one : NULL);
	}
	/* Places are read side by side. */
	if (all->readings)
		all->seconds /= all->readings;
}
