/* SPDX-License-Identifier: GPL-2.0 */
/* All intervals of "fwpmu watch" as one. */
#ifndef _TOTALS_H
#define _TOTALS_H

#include "fwpmu/watch/watchlist.h"

/* Add the interval that was just read. */
void totals_add(const struct watchlist *list);
/* As the usual tables, and each event's count.  It puts the sums in place of the last readings. */
void totals_show(const struct watchlist *list, const char *title);

#endif /* _TOTALS_H */
