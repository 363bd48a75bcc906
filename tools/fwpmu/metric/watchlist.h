/* SPDX-License-Identifier: GPL-2.0 */
/* What "fwpmu watch" shows: views, metrics and events, fitted to the live PMUs. */
#ifndef METRIC_WATCHLIST_H
#define METRIC_WATCHLIST_H

#include "metric/figure.h"
#include "source/live.h"

/* The places of one offer, and all figures that anybody wants of them */
struct watched {
	struct places *places;
	struct figures figures;
};

/* One table: a view's metrics, or with no @view those of -e and -M */
struct panel {
	const struct view *view;
	const struct watched *watched;
	struct strings metrics;
};

/**
 * struct watchlist - what is watched.  Panels share the counters that they have in common.
 * @library: all metrics
 * @live: all that can be counted
 * @by_lpar: partitions go before cores and CPUs, where a metric holds for both
 * @chosen: the user asked for these, so logs hold their events too
 * @offers: one for each of @live's
 * @watched: those that are in use, in the order of their first use
 * @count: how many are
 * @panels: in the order in which they are shown
 * @panel_count: how many
 */
struct watchlist {
	struct library library;
	struct live live;
	bool by_lpar;
	bool chosen;

	struct watched *offers;
	struct watched **watched;
	size_t count;
	struct panel *panels;
	size_t panel_count;
};

/* Once @library, @live and @by_lpar are set */
void watchlist_init(struct watchlist *list);
/* Those of the views memory, pools and cycles that this machine has */
void watchlist_add_usual(struct watchlist *list);
/* These die with what is missing.  A metric may be a group, or a formula of the 24x7 catalog. */
void watchlist_add_view(struct watchlist *list, const char *name);
void watchlist_add_metric(struct watchlist *list, const char *name);
void watchlist_add_event(struct watchlist *list, const char *event);
/* Returns the number of places. */
size_t watchlist_start(struct watchlist *list);
void watchlist_free(struct watchlist *list);

/* False if the figure needs an event that this place lacks, as one pool does. */
bool place_has_figure(const struct place *place, const struct figure *figure);
/* The gap of the figure's own inputs */
enum gap place_gap_of(const struct place *place, const struct figure *figure);
/* In the last interval; NAN if there is none */
double place_figure(const struct place *place, const struct figure *figure);

#endif /* METRIC_WATCHLIST_H */
