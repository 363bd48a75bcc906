/* SPDX-License-Identifier: GPL-2.0 */
/* H_GET_24X7_DATA: what fits into one call, and its two buffers. */
#ifndef HV24X7_WIRE_H
#define HV24X7_WIRE_H

#include "counter.h"

#define HV24X7_RESULT_HEADER	8
#define HV24X7_RESULT_ROOM	(HV24X7_PAGE_SIZE - 32)

/* Results run out of room before requests do, and this many are the most. */
#define HV24X7_MAX_REQUESTS	169
#define HV24X7_MAX_GROUPS	8

/* Fields of a result that may not hold what we expect */
#define HV24X7_FIELD_INDEX	1U
#define HV24X7_FIELD_LPAR	2U
#define HV24X7_FIELD_GROUP	4U
#define HV24X7_FIELD_COMPLETE	8U
#define HV24X7_FIELD_VERSION	16U

/* What decides the form of requests and results */
struct hv24x7_layout {
	u8 version;	/* of the interface, 1 or 2 */
	bool smt8;	/* a core has eight threads, so its value is a sum over thread groups */
	u8 groups;	/* how many of those there are */
};

struct hv24x7_request {
	u64 key;
	u16 size, indexes, lpars;	/* the hypercall's extents: 8, 1 and 1 for a counter */
	u16 first, count;		/* the counters of its call that it answers */
	bool complete;			/* firmware says that it has returned all it has */
	bool stray;			/* it has returned a place that was not asked for */
};

/* A part of a result, whose length has been checked */
struct hv24x7_element {
	u64 key;
	u32 config_id;	/* of its partition */
	const u8 *data;
};

struct hv24x7_call {
	struct hv24x7_counter *const *counters;
	unsigned int count;
	unsigned int nr_requests;
	/* Whoever packs a request with a count above 1 shares out its elements. */
	void (*scatter)(const struct hv24x7_call *call, const struct hv24x7_request *request,
			const struct hv24x7_element *element);
	struct hv24x7_request requests[HV24X7_MAX_REQUESTS];
};

/* What a result buffer says besides the values */
struct hv24x7_reply {
	u64 config_id;		/* the machine's configuration instance */
	u64 catalog_version;
	u64 stray;		/* key of the last element that was not asked for, or 0 */
	u32 detail;		/* firmware's reason for a failure, which is opaque */
	const struct hv24x7_request *blamed;	/* the request at fault, or NULL */
};

struct hv24x7_wire {
	void *request, *result;		/* HV24X7_PAGE_SIZE each, so aligned, zeroed at first */
	unsigned int request_used;	/* bytes that may not be 0 */
	unsigned int result_used;	/* bytes that must be cleared before the next call */
	struct hv24x7_layout layout;
	unsigned int unreliable;	/* HV24X7_FIELD_ bits that have been met */
	struct hv24x7_reply reply;	/* of the latest call */
	struct hv24x7_call call;	/* that call, or the next */
};

static inline bool hv24x7_has_groups(const struct hv24x7_layout *layout, u64 key)
{
	return layout->version > 1 && hv24x7_key_domain(key) != HV24X7_PHYS_CHIP;
}

static inline bool hv24x7_summed(const struct hv24x7_layout *layout, u64 key)
{
	return layout->smt8 && hv24x7_has_groups(layout, key);
}

/* Elements that answer for one place */
static inline unsigned int hv24x7_elements(const struct hv24x7_layout *layout, u64 key)
{
	return hv24x7_summed(layout, key) ? layout->groups : 1;
}

static inline unsigned int hv24x7_element_header(unsigned int version)
{
	return version == 1 ? 8 : 16;
}

/* The room that they take with @size bytes of data each */
static inline unsigned int hv24x7_place_bytes(const struct hv24x7_layout *layout, u64 key,
					      unsigned int size)
{
	return hv24x7_elements(layout, key) * (hv24x7_element_header(layout->version) + size);
}

static inline unsigned int hv24x7_result_bytes(const struct hv24x7_layout *layout, u64 key)
{
	return HV24X7_RESULT_HEADER + hv24x7_place_bytes(layout, key, HV24X7_COUNTER_SIZE);
}

static inline void hv24x7_add_element(struct hv24x7_counter *counter,
				      const struct hv24x7_element *element, unsigned int word)
{
	u64 value = get_unaligned_be64(element->data + word * HV24X7_COUNTER_SIZE);

	counter->sum = counter->elements ? counter->sum + value : value;
	counter->elements += counter->elements < U8_MAX;
	counter->lpar_config_id = element->config_id;
}

unsigned int hv24x7_fit(const struct hv24x7_layout *layout, struct hv24x7_counter *const *counters,
			unsigned int count);
void hv24x7_pack(struct hv24x7_wire *wire, struct hv24x7_counter *const *counters,
		 unsigned int count);
void hv24x7_encode(struct hv24x7_wire *wire);
const char *hv24x7_decode(struct hv24x7_wire *wire);
void hv24x7_decode_failure(struct hv24x7_wire *wire);
void hv24x7_note_thread_group(struct hv24x7_wire *wire);

#endif /* HV24X7_WIRE_H */
