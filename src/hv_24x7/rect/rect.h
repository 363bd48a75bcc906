/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Rectangles: requests that cover several offsets, indexes or partitions, and so
 * save result bytes and calls.  One that has just one place is a row.
 *
 * No real firmware is known to answer them, and the driver is whole without this
 * folder.  It is the reader's &struct hv24x7_shortcut:
 *
 *	shortcut.c	the hooks: plans that are kept, and trouble with them
 *	merge.c		from counters to rectangles, and from elements back
 *	check.c		has this firmware shown that it answers them rightly?
 *	control.c	the parameter, sysfs, and the check's turn in the worker
 */
#ifndef HV24X7_RECT_H
#define HV24X7_RECT_H

#include "../reader.h"

/* The directions in which a request can cover more than one counter */
#define HV24X7_OFFSETS		1U
#define HV24X7_INDEXES		2U
#define HV24X7_LPARS		4U
#define HV24X7_PLACES		(HV24X7_INDEXES | HV24X7_LPARS)
/* For hv24x7_merge(): so short that firmware with less room still has some for each */
#define HV24X7_SHORT_ROWS	8U

#define HV24X7_MAX_CORNERS	32

/* What is kept for each counter; zeroes at first */
struct hv24x7_memo {
	u64 row;			/* what it is being sorted by */
	u64 plan_id;			/* the plan that it was last part of */
	struct hv24x7_request request;	/* of that plan, if one begins here */
	bool ends_call;			/* that request does */
	u16 rank;			/* its position in the plan */

	struct hv24x7_plan {		/* in the counter of rank 0 */
		u16 count, calls;
		u32 terms;		/* that it was made for */
		u8 untried;		/* shapes that would shorten it, once proven */
	} plan;

	struct {			/* the last read-ahead that began here */
		u16 offered, taken;
		bool more;
	} run;
};

/* A few counters of some rectangles, in an order that merges them into small ones */
struct hv24x7_corners {
	unsigned int shapes;
	unsigned int count;
	u64 keys[HV24X7_MAX_CORNERS];
};

/* The shortcut of one reader, and guarded as that is */
struct hv24x7_rects {
	struct hv24x7_reader *reader;
	unsigned int proven;		/* shapes that have passed the check */
	unsigned int proven_on;		/* the &hv24x7_channel.firmware that they hold for */
	struct hv24x7_corners corners;	/* to be checked; they stay until hv24x7_take_verdict() */
	u32 next_check;			/* the second before which there are no more */
	unsigned int skip;		/* rectangles that earlier checks took corners of */
	int rows_refused;		/* in the read under way; -1 once a call was answered */
	u64 plans;			/* made so far */
	struct hv24x7_counter *order[HV24X7_MAX_SET];	/* the latest set, as it is planned */
};

struct hv24x7_check {
	struct hv24x7_corners corners;
	unsigned int proven;	/* receives the shapes that have passed */
	const char *fault;	/* and what firmware does with them if it has failed, else NULL */

	struct hv24x7_counter counters[HV24X7_MAX_CORNERS];
	struct hv24x7_counter *list[HV24X7_MAX_CORNERS];
	u64 before[HV24X7_MAX_CORNERS];
	u64 middle[HV24X7_MAX_CORNERS];
	u64 after[HV24X7_MAX_CORNERS];
};

static inline unsigned int hv24x7_shapes_of(const struct hv24x7_request *request)
{
	return (request->size > HV24X7_COUNTER_SIZE ? HV24X7_OFFSETS : 0) |
	       (request->indexes > 1 ? HV24X7_INDEXES : 0) | (request->lpars > 1 ? HV24X7_LPARS : 0);
}

/* Several places in a request can be told apart only by their labels. */
static inline unsigned int hv24x7_possible_shapes(const struct hv24x7_wire *wire)
{
	return HV24X7_OFFSETS | (wire->unreliable & HV24X7_FIELD_INDEX ? 0 : HV24X7_INDEXES) |
	       (wire->unreliable & HV24X7_FIELD_LPAR ? 0 : HV24X7_LPARS);
}

static inline unsigned int hv24x7_proven_shapes(const struct hv24x7_rects *rects)
{
	return rects->proven_on == rects->reader->channel->firmware ? rects->proven : 0;
}

static inline unsigned int hv24x7_usable_shapes(const struct hv24x7_rects *rects)
{
	return hv24x7_proven_shapes(rects) & hv24x7_possible_shapes(&rects->reader->channel->wire);
}

/* shortcut.c */
void hv24x7_use_rectangles(struct hv24x7_rects *rects, struct hv24x7_reader *reader);
void hv24x7_take_verdict(struct hv24x7_rects *rects, const struct hv24x7_channel *checked,
			 const struct hv24x7_check *check);

/* merge.c */
void hv24x7_arrange(const struct hv24x7_layout *layout, unsigned int shapes,
		    struct hv24x7_counter **counters, struct hv24x7_counter **spare,
		    unsigned int count);
unsigned int hv24x7_merge(struct hv24x7_wire *wire, unsigned int shapes,
			  struct hv24x7_counter *const *counters, unsigned int count);
void hv24x7_fit_rows(const struct hv24x7_layout *layout, unsigned int shapes,
		     struct hv24x7_counter *const *counters, struct hv24x7_counter **spare,
		     unsigned int count, unsigned int fit[2]);
void hv24x7_scatter(const struct hv24x7_call *call, const struct hv24x7_request *rect,
		    const struct hv24x7_element *element);

/* check.c */
bool hv24x7_add_corner(struct hv24x7_corners *corners, const struct hv24x7_call *call,
		       const struct hv24x7_request *rect);
void hv24x7_check_rectangles(struct hv24x7_channel *channel, struct hv24x7_check *check);

#endif /* HV24X7_RECT_H */
