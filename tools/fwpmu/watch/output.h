/* SPDX-License-Identifier: GPL-2.0 */
/* The forms in which "fwpmu watch" gives an interval. */
#ifndef FWPMU_WATCH_OUTPUT_H
#define FWPMU_WATCH_OUTPUT_H

#include <time.h>

#include "fwpmu/watch/watchlist.h"

/* With @redraw, a terminal gets them in place of the last. */
void watch_tables(const struct watchlist *list, const char *title, bool redraw);
void watch_csv(const struct watchlist *list, const struct timespec *now);
void watch_json(const struct watchlist *list, const struct timespec *now);
/* Replace a file for node_exporter's textfile collector.  Returns 0 or a negative errno. */
int watch_prometheus(const struct watchlist *list, const struct timespec *now, const char *path);

#endif /* FWPMU_WATCH_OUTPUT_H */
