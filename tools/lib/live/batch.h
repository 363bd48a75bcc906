/* SPDX-License-Identifier: GPL-2.0 */
/* Reading the groups, and what their counts mean. */
#ifndef LIVE_BATCH_H
#define LIVE_BATCH_H

#include "lib/live/pack.h"

/* Start what was opened since the last call, and take its baseline. */
void batches_start(struct batches *batches);
/* Bring the track of every counter up to date. */
void batches_read(struct batches *batches);
/* Between two intervals: go on with the groups of batches_prepare(), and close the old ones. */
void batches_switch(struct batches *batches, struct batches *fresh);

#endif /* LIVE_BATCH_H */
