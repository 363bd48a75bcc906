/* SPDX-License-Identifier: GPL-2.0 */
/* The planner: from a set of counters to the requests of few hypercalls. */
#ifndef HV24X7_PLAN_H
#define HV24X7_PLAN_H

#include "catalog.h"

#define HV24X7_LPAR_OWN		0xffff

/* Sizes on the wire */
#define HV24X7_COUNTER_SIZE	8
#define HV24X7_RESULT_HEADER	8
#define HV24X7_RESULT_ROOM	(HV24X7_PAGE_SIZE - 32)

/* Results run out of room before requests do, and this many are the most. */
#define HV24X7_MAX_RECTS	169
#define HV24X7_MAX_GROUPS	8
#define HV24X7_MAX_CORNERS	32

/* The directions in which a request can cover more than one counter */
#define HV24X7_OFFSETS		1U
#define HV24X7_INDEXES		2U
#define HV24X7_LPARS		4U
#define HV24X7_ALL_SHAPES	7U

/**
 * struct hv24x7_layout - what decides the form of requests and results
 * @version: of the interface, 1 or 2
 * @smt8: a core has eight threads, so its value is a sum over thread groups
 * @groups: how many of those there are
 */
struct hv24x7_layout {
	u8 version;
	bool smt8;
	u8 groups;
};

/**
 * struct hv24x7_rect - one request; it lives in the first counter that it answers
 * @wire: its bytes, from hv24x7_encode()
 * @offset: first byte
 * @size: number of bytes
 * @index: first chip, core or virtual CPU
 * @indexes: number of those
 * @lpar: first partition
 * @lpars: number of those
 * @first: position in the call of the first counter that it answers
 * @count: number of those; their keys ascend
 * @domain: see &enum hv24x7_domain
 * @shapes: directions that it extends in
 * @last: it ends its call
 * @complete: firmware says that it has returned all it has for this request
 * @stray: firmware has returned a place that was not asked for
 */
struct hv24x7_rect {
	u64 wire[3];
	u32 offset;
	u16 size;
	u16 index, indexes;
	u16 lpar, lpars;
	u16 first, count;
	u8 domain;
	u8 shapes;
	bool last;
	bool complete, stray;
};

/**
 * struct hv24x7_place - one chip, core or virtual CPU in one domain
 * @strikes: reads in a row in which firmware would not answer for it.  Whoever
 *	gets an answer clears it, without a lock
 * @struck_in: the last of those
 */
struct hv24x7_place {
	u8 strikes;
	unsigned int struck_in;
};

/**
 * struct hv24x7_counter - one counter; zeroes but for @key and @place at first
 * @key: from hv24x7_key()
 * @place: shared with the other counters there; only hv24x7_read() needs it
 * @value: the latest answer
 * @epoch: changes when @value may have restarted; 0 before the first answer
 * @err: 0 if the last read had an answer
 * @refused: firmware answers for its place, but not at this offset
 */
struct hv24x7_counter {
	u64 key;
	struct hv24x7_place *place;
	u64 value;
	u64 epoch;
	int err;
	bool refused;

	/* private: what a result holds for it */
	u8 elements;
	u32 lpar_config_id;
	u64 sum;

	/* What went with @value */
	unsigned int changes;
	u32 last_lpar_config_id;
	u32 second;	/* or when it was last found absent */
	u32 jumps;

	u8 tier;	/* its turn in the read under way */
	u64 row;	/* what it is being sorted by */

	/* The plan that it was last part of, and its position there */
	u64 plan_id;
	u16 rank;
	struct hv24x7_plan {
		u16 count, calls;
		u8 untried;	/* shapes that would shorten it, once proven */
	} plan;		/* in the counter of rank 0 */

	/* The last read-ahead that began here: @taken of @offered counters */
	struct {
		u16 offered, taken;
		bool more;
	} run;

	struct hv24x7_rect rect;
};

/**
 * struct hv24x7_call - one hypercall
 * @counters: those that it answers
 * @count: their number
 * @bytes: size of its results, at most HV24X7_RESULT_ROOM
 * @shapes: directions that its requests extend in
 * @nr_rects: number of requests
 * @rects: the requests
 */
struct hv24x7_call {
	struct hv24x7_counter **counters;
	unsigned int count;
	unsigned int bytes;
	unsigned int shapes;
	unsigned int nr_rects;
	struct hv24x7_rect *rects[HV24X7_MAX_RECTS];
};

/**
 * struct hv24x7_corners - a few counters of some rectangles, to check them with
 * @shapes: directions that those extend in
 * @count: number of @keys
 * @keys: in an order in which hv24x7_pack() makes small rectangles of them
 */
struct hv24x7_corners {
	unsigned int shapes;
	unsigned int count;
	u64 keys[HV24X7_MAX_CORNERS];
};

/*
 * A key holds, from the top, domain, partition, index and offset / 8.  The
 * first three are the counter's place.
 */
#define HV24X7_KEY_INDEX	29
#define HV24X7_KEY_LPAR		45
#define HV24X7_KEY_DOMAIN	61

static inline bool hv24x7_physical(unsigned int domain)
{
	return domain <= HV24X7_PHYS_CORE;
}

static inline u64 hv24x7_key(u8 domain, u16 lpar, u16 index, u32 offset)
{
	return (u64)domain << HV24X7_KEY_DOMAIN |
	       (u64)(hv24x7_physical(domain) ? 0 : lpar) << HV24X7_KEY_LPAR |
	       (u64)index << HV24X7_KEY_INDEX | offset / HV24X7_COUNTER_SIZE;
}

static inline u8 hv24x7_key_domain(u64 key)
{
	return key >> HV24X7_KEY_DOMAIN;
}

static inline u16 hv24x7_key_lpar(u64 key)
{
	return (key >> HV24X7_KEY_LPAR) & U16_MAX;
}

static inline u16 hv24x7_key_index(u64 key)
{
	return (key >> HV24X7_KEY_INDEX) & U16_MAX;
}

static inline u32 hv24x7_key_offset(u64 key)
{
	return (key & (BIT_ULL(HV24X7_KEY_INDEX) - 1)) * HV24X7_COUNTER_SIZE;
}

static inline u64 hv24x7_key_place(u64 key)
{
	return key >> HV24X7_KEY_INDEX;
}

static inline bool hv24x7_key_privileged(u64 key)
{
	return hv24x7_key_lpar(key) != HV24X7_LPAR_OWN;
}

/* Does the partition of a request or an element mean just that number? */
static inline bool hv24x7_lpar_literal(unsigned int lpar)
{
	/* Physical domains have 0 here, and what partition 0 is, nobody knows. */
	return lpar && lpar != HV24X7_LPAR_OWN;
}

static inline bool hv24x7_has_groups(const struct hv24x7_layout *layout, u8 domain)
{
	return layout->version > 1 && domain != HV24X7_PHYS_CHIP;
}

static inline bool hv24x7_summed(const struct hv24x7_layout *layout, u8 domain)
{
	return hv24x7_has_groups(layout, domain) && layout->smt8;
}

/* Elements that answer for one place */
static inline unsigned int hv24x7_elements(const struct hv24x7_layout *layout,
					   u8 domain)
{
	return hv24x7_summed(layout, domain) ? layout->groups : 1;
}

static inline unsigned int hv24x7_element_header(unsigned int version)
{
	return version == 1 ? 8 : 16;
}

static inline bool hv24x7_one_place(const struct hv24x7_rect *rect)
{
	return !(rect->shapes & (HV24X7_INDEXES | HV24X7_LPARS));
}

void hv24x7_arrange(const struct hv24x7_layout *layout, unsigned int shapes,
		    struct hv24x7_counter **counters, struct hv24x7_counter **spare,
		    unsigned int count);
void hv24x7_pack(const struct hv24x7_layout *layout, unsigned int shapes,
		 struct hv24x7_counter **counters, unsigned int count,
		 struct hv24x7_call *call);
void hv24x7_fit(const struct hv24x7_layout *layout, unsigned int shapes,
		struct hv24x7_counter *const *counters, struct hv24x7_counter **spare,
		unsigned int count, unsigned int fit[2]);
bool hv24x7_add_corner(struct hv24x7_corners *corners, const struct hv24x7_call *call,
		       const struct hv24x7_rect *rect);

#endif /* HV24X7_PLAN_H */
