/* SPDX-License-Identifier: GPL-2.0 */
/* The two buffers of H_GET_24X7_DATA. */
#ifndef HV24X7_WIRE_H
#define HV24X7_WIRE_H

#include "plan.h"

/* Fields of a result that did not hold what we expect.  The first two rule out a shape. */
#define HV24X7_ODD_INDEX	HV24X7_INDEXES
#define HV24X7_ODD_LPAR		HV24X7_LPARS
#define HV24X7_ODD_GROUP	8U
#define HV24X7_ODD_COMPLETE	16U
#define HV24X7_ODD_VERSION	32U

/**
 * struct hv24x7_reply - what a result buffer says besides the values
 * @config_id: the machine's configuration instance
 * @catalog_version: the catalog in force
 * @stray: key of the last element that was not asked for, or 0
 * @detail: firmware's reason for a failure, which is opaque
 * @blamed: the request at fault, or NULL
 */
struct hv24x7_reply {
	u64 config_id;
	u64 catalog_version;
	u64 stray;
	u32 detail;
	struct hv24x7_rect *blamed;
};

/**
 * struct hv24x7_wire - a pair of buffers, and how to fill and read them
 * @request: HV24X7_PAGE_SIZE bytes, aligned to that and zeroed at first
 * @result: likewise
 * @request_used: bytes of @request that may not be 0
 * @result_used: bytes of @result that must be cleared before the next call
 * @layout: the interface
 * @odd: the HV24X7_ODD_ bits that have been met
 * @reply: of the latest call
 */
struct hv24x7_wire {
	void *request;
	void *result;
	unsigned int request_used;
	unsigned int result_used;
	struct hv24x7_layout layout;
	unsigned int odd;
	struct hv24x7_reply reply;
};

void hv24x7_encode(const struct hv24x7_layout *layout, const struct hv24x7_call *call);
void hv24x7_load(struct hv24x7_wire *wire, struct hv24x7_counter **counters,
		 struct hv24x7_call *call);
const char *hv24x7_decode(struct hv24x7_wire *wire, const struct hv24x7_call *call);
void hv24x7_decode_failure(struct hv24x7_wire *wire, const struct hv24x7_call *call);
void hv24x7_note_thread_group(struct hv24x7_wire *wire, const struct hv24x7_rect *rect);

#endif /* HV24X7_WIRE_H */
