/* SPDX-License-Identifier: GPL-2.0 */
/* The three forms in which "fwpmu watch" prints an interval. */
#ifndef WATCH_OUTPUT_H
#define WATCH_OUTPUT_H

#include <time.h>

#include "meter.h"
#include "output.h"

void watch_table(const struct meters *meters, const struct timespec *now);
void watch_csv(const struct meters *meters, const struct timespec *now);
void watch_json(const struct meters *meters, const struct timespec *now);

#endif /* WATCH_OUTPUT_H */
