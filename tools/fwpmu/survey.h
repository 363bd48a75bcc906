/* SPDX-License-Identifier: GPL-2.0 */
/* Finding what "fwpmu watch" can measure on this machine. */
#ifndef SURVEY_H
#define SURVEY_H

#include "meter.h"

/**
 * struct survey - what the user asked for
 * @pmus: names of PMUs or families; none means all
 * @by_lpar: cycles per instruction by partition, not by core
 * @lpars: the partitions; none means those that can be found
 */
struct survey {
	struct strings pmus;
	bool by_lpar;
	struct numbers lpars;
};

/* Add meters, in the order in which they are shown. */
void survey_machine(const struct survey *survey, struct meters *meters);

#endif /* SURVEY_H */
