/* SPDX-License-Identifier: GPL-2.0 */
/* A figure over many readings: always the formula of sums, never a mean of its results. */
#ifndef MODEL_SUM_H
#define MODEL_SUM_H

#include "lib/model/figure.h"

/* A figure's inputs, added up where none of them had a gap */
struct sum {
	u64 readings;	/* how many were added */
	double seconds;	/* their time */
	double input[];	/* each; a level is times its seconds */
};

/* To free() */
struct sum *sum_new(const struct figure *figure);
void sum_clear(const struct figure *figure, struct sum *sum);
void sum_add(const struct figure *figure, struct sum *to, const struct sum *from, double weight);
/* NAN for NULL, and for no readings */
double sum_figure(const struct figure *figure, const struct sum *sum);

/* This place's counts are part of another's, so the machine's sum leaves them out. */
bool sum_has_already(const struct figure *figure, const struct reading *reading);

/*
 * The whole machine in the present interval.  If there is an @each, it is
 * told of every place, with its own sum or NULL.
 */
void sum_machine(const struct figure *figure, struct sum *all,
		 void (*each)(void *context, size_t place, const struct sum *one), void *context);

#endif /* MODEL_SUM_H */
