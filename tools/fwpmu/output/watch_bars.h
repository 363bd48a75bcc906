/* SPDX-License-Identifier: GPL-2.0 */
/* The views memory, pools and cycles as tables with bars. */
#ifndef OUTPUT_WATCH_BARS_H
#define OUTPUT_WATCH_BARS_H

#include "metric/watchlist.h"
#include "output/screen.h"

/* False if the panel is none of those views. */
bool watch_bars(struct screen *screen, const struct panel *panel);

#endif /* OUTPUT_WATCH_BARS_H */
