/* SPDX-License-Identifier: GPL-2.0 */
/* What "fwpmu watch" shows: views, metrics and events, fitted to the live PMUs. */
#ifndef FWPMU_WATCH_WATCHLIST_H
#define FWPMU_WATCH_WATCHLIST_H

#include "lib/live/live.h"
#include "lib/model/panel.h"

/* A view, or the figures of -e and -M.  @all are its sheet's, and @table those of a view's Table. */
struct live_panel {
	struct panel panel;
	const struct figures *all;
	struct figures table;
};

/**
 * struct watchlist - what is watched.  Panels share the counters that they have in common.
 * @library: all metrics
 * @live: all that can be counted
 * @by: the places that go first, where a metric holds for processors and partitions
 * @chosen: the user asked for these, so logs hold their events too
 * @wanted: the metrics that were tried, whether they fit or not
 * @watched: those of its offers that are in use, in the order of their first use
 * @count: how many are
 * @panels: in the order in which they are shown
 * @panel_count: how many
 */
struct watchlist {
	struct library library;
	struct live live;
	enum division by;
	bool chosen;
	struct strings wanted;

	struct places **watched;
	size_t count;
	struct live_panel *panels;
	size_t panel_count;
};

/* Once @library and @live are set.  A list lasts as long as the program. */
void watchlist_init(struct watchlist *list, enum division by);
/* Those of the usual views that this machine has */
void watchlist_add_usual(struct watchlist *list);
/* These die with what is missing.  A metric may be a group, or one of firmware's formulas. */
void watchlist_add_view(struct watchlist *list, const char *name);
void watchlist_add_metric(struct watchlist *list, const char *name);
void watchlist_add_event(struct watchlist *list, const char *event);
/* Say which metrics of the user's files were wanted and are left out, or that none was. */
void watchlist_explain(struct watchlist *list);
/* Returns the number of places. */
size_t watchlist_start(struct watchlist *list);

#endif /* FWPMU_WATCH_WATCHLIST_H */
