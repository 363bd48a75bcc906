/* SPDX-License-Identifier: GPL-2.0 */
/* Plans for whole sets of counters, which are kept for the next read. */
#ifndef HV24X7_PLANNER_H
#define HV24X7_PLANNER_H

#include "channel.h"

/* The largest group that perf can read.  Larger sets go in parts. */
#define HV24X7_MAX_SET		2048
/*
 * What one read-ahead may take.  Nobody has asked for it, so with its plan it
 * has to stay well below a millisecond.  Two calls merge much better than one.
 */
#define HV24X7_RUN_CALLS	2
#define HV24X7_MAX_RUN		576

/**
 * struct hv24x7_planner - the plans of one channel
 * @channel: the channel
 * @allowed: shapes that may be used once they are proven; the owner sets it
 * @corners: what the owner should check, if their count is not 0.  They stay
 *	until hv24x7_take_verdict()
 * @next_check: the &hv24x7_channel.second before which there are no more
 * @plans: how many have been made
 * @order: the set of the latest plan, in the order of its calls
 * @spare: for sorting
 */
struct hv24x7_planner {
	struct hv24x7_channel *channel;
	unsigned int allowed;
	struct hv24x7_corners corners;
	u32 next_check;
	u64 plans;
	struct hv24x7_counter *order[HV24X7_MAX_SET];
	struct hv24x7_counter *spare[HV24X7_MAX_SET];

	/* private: */
	u32 terms;		/* the layout and shapes that plans are made for */
	u64 stale;		/* plans up to this one were made for others */
	unsigned int skip;	/* rectangles that earlier checks took corners of */
};

static inline unsigned int hv24x7_usable_shapes(const struct hv24x7_planner *planner)
{
	return planner->channel->proven & planner->allowed & ~planner->channel->wire.odd;
}

static inline bool hv24x7_check_is_due(const struct hv24x7_planner *planner)
{
	return !planner->corners.count && (s32)(planner->channel->second - planner->next_check) >= 0;
}

void hv24x7_take_verdict(struct hv24x7_planner *planner, const struct hv24x7_channel *checked,
			 unsigned int proven, bool fault);
const struct hv24x7_plan *hv24x7_plan_set(struct hv24x7_planner *planner,
					  struct hv24x7_counter *const *counters,
					  unsigned int count);
unsigned int hv24x7_plan_run(struct hv24x7_planner *planner,
			     struct hv24x7_counter *const *counters, unsigned int count,
			     bool more);

#endif /* HV24X7_PLANNER_H */
