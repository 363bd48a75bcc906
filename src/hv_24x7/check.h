/* SPDX-License-Identifier: GPL-2.0 */
/* Questions to firmware that may take many calls, and so belong in process context. */
#ifndef HV24X7_CHECK_H
#define HV24X7_CHECK_H

#include "channel.h"

/**
 * struct hv24x7_check - one check of rectangles
 * @corners: what to check them with
 * @proven: receives the shapes that have passed
 * @fault: receives what firmware does with them if it has failed, else NULL
 */
struct hv24x7_check {
	struct hv24x7_corners corners;
	unsigned int proven;
	const char *fault;

	/* private: */
	struct hv24x7_counter counters[HV24X7_MAX_CORNERS];
	struct hv24x7_counter *list[HV24X7_MAX_CORNERS];
	u64 before[HV24X7_MAX_CORNERS];
	u64 middle[HV24X7_MAX_CORNERS];
	u64 after[HV24X7_MAX_CORNERS];
};

/* check.c */
void hv24x7_check_rectangles(struct hv24x7_channel *channel, struct hv24x7_check *check);

/* probe.c */
int hv24x7_try(struct hv24x7_channel *channel, u64 key);
void hv24x7_probe(struct hv24x7_channel *channel, struct hv24x7_counter **counters,
		  unsigned int count);

#endif /* HV24X7_CHECK_H */
