// SPDX-License-Identifier: GPL-2.0
/*
 * Requests go out back to back.  Results come back in any order, any number
 * for a request, and each with any number of elements, so nothing is matched
 * by position: a result names its request, and an element its place.
 */
#include "wire.h"

#define ALL_THREAD_GROUPS	0xff

struct request_header {
	u8 version;
	u8 requests;
	u8 reserved[14];
} __packed;

struct request {
	u8 domain;
	u8 reserved1;
	__be16 size;
	__be32 offset;
	__be16 lpar;
	__be16 lpars;
	__be16 index;
	__be16 indexes;
	/* Version 1 ends here. */
	u8 thread_group;
	u8 thread_groups;
	u8 reserved2[14];
} __packed;

struct results_header {
	u8 version;
	u8 results;
	u8 reserved1;
	u8 failing_request;
	__be32 detail;
	__be64 config_id;
	__be64 catalog_version;
	u8 reserved2[8];
} __packed;

struct result {
	u8 request;
	u8 complete;
	__be16 elements;
	__be16 size;
	u8 reserved[2];
} __packed;

struct element {
	__be16 lpar;
	__be16 index;
	__be32 lpar_config_id;
	/* Version 1 ends here. */
	u8 thread_group;
	u8 reserved[7];
} __packed;

static_assert(sizeof(struct results_header) + HV24X7_RESULT_ROOM == HV24X7_PAGE_SIZE,
	      "result buffer");
static_assert(sizeof(struct result) == HV24X7_RESULT_HEADER, "result header");

static size_t step_of(unsigned int version)
{
	return version > 1 ? sizeof(struct request) : offsetof(struct request, thread_group);
}

static void encode_rect(const struct hv24x7_layout *layout,
			const struct hv24x7_rect *rect, struct request *request)
{
	request->domain = rect->domain;
	request->size = cpu_to_be16(rect->size);
	request->offset = cpu_to_be32(rect->offset);
	request->lpar = cpu_to_be16(rect->lpar);
	request->lpars = cpu_to_be16(rect->lpars);
	request->index = cpu_to_be16(rect->index);
	request->indexes = cpu_to_be16(rect->indexes);

	if (hv24x7_summed(layout, rect->domain)) {
		request->thread_groups = ALL_THREAD_GROUPS;
	} else if (hv24x7_has_groups(layout, rect->domain)) {
		request->thread_group = rect->index % 2;
		request->thread_groups = 1;
	}
}

/**
 * hv24x7_encode() - make both buffers ready for a call
 * @layout: the interface
 * @call: from hv24x7_pack() with that layout
 * @request: receives the requests; holds zeroes, or those of the last call
 * @result: is cleared, so that an old result cannot pass for a new one
 */
void hv24x7_encode(const struct hv24x7_layout *layout,
		   const struct hv24x7_call *call, void *request, void *result)
{
	struct request_header *header = request;
	u8 *next = (u8 *)(header + 1);
	unsigned int i;

	memset(request, 0, sizeof(*header) + header->requests * step_of(header->version));
	memset(result, 0, HV24X7_PAGE_SIZE);

	header->version = layout->version;
	header->requests = call->nr_rects;
	for (i = 0; i < call->nr_rects; i++, next += step_of(layout->version))
		encode_rect(layout, &call->rects[i], (struct request *)next);
}

/* The first counter of the request whose place is not below @place. */
static unsigned int find_place(const struct hv24x7_call *call,
			       const struct hv24x7_rect *rect, u64 place)
{
	unsigned int low = rect->first, high = low + rect->count;

	while (low < high) {
		unsigned int middle = (low + high) / 2;

		if (hv24x7_key_place(call->counters[middle]->key) < place)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

/*
 * An element for a place that was not asked for matches no counter.  Firmware
 * may well send one in place of an index that does not exist.
 */
static const char *decode_element(const struct hv24x7_layout *layout,
				  struct hv24x7_call *call,
				  const struct hv24x7_rect *rect, const u8 *bytes)
{
	const struct element *element = (const struct element *)bytes;
	const u8 *data = bytes + hv24x7_element_header(layout);
	u16 lpar = hv24x7_lpar_literal(rect->lpar) ? be16_to_cpu(element->lpar) : rect->lpar;
	u8 group = hv24x7_summed(layout, rect->domain) ? element->thread_group : 0;
	u64 place = hv24x7_key_place(hv24x7_key(rect->domain, lpar,
						be16_to_cpu(element->index), 0));
	unsigned int i;

	if (group >= HV24X7_MAX_GROUPS)
		return "an element of an impossible thread group";

	for (i = find_place(call, rect, place); i < rect->first + rect->count; i++) {
		struct hv24x7_counter *counter = call->counters[i];
		u32 at = hv24x7_key_offset(counter->key) - rect->offset;

		if (hv24x7_key_place(counter->key) != place)
			break;
		if (counter->seen & BIT(group))
			return "the same element twice";
		counter->seen |= BIT(group);
		counter->value += get_unaligned_be64(data + at);
		counter->epoch = be32_to_cpu(element->lpar_config_id);
	}
	return NULL;
}

/* Decode the result at *@at, and step over it. */
static const char *decode_result(const struct hv24x7_layout *layout,
				 struct hv24x7_call *call, const u8 *buffer,
				 size_t *at, struct hv24x7_reply *reply)
{
	const struct result *result = (const struct result *)(buffer + *at);
	size_t elements, most, step;
	struct hv24x7_rect *rect;
	const char *why = NULL;

	if (HV24X7_PAGE_SIZE - *at < sizeof(*result))
		return "more results than the buffer holds";
	if (result->request >= call->nr_rects)
		return "a result for a request that was not made";
	*at += sizeof(*result);

	rect = &call->rects[result->request];
	elements = be16_to_cpu(result->elements);
	step = hv24x7_element_header(layout) + rect->size;
	most = (size_t)rect->indexes * rect->lpars *
	       (hv24x7_summed(layout, rect->domain) ? HV24X7_MAX_GROUPS : 1);

	if (elements && be16_to_cpu(result->size) != rect->size)
		why = "elements of the wrong size";
	else if (elements > most || elements * step > HV24X7_PAGE_SIZE - *at)
		why = "too many elements";

	for (; elements && !why; elements--, *at += step)
		why = decode_element(layout, call, rect, buffer + *at);

	rect->complete |= !!result->complete;
	if (why)
		reply->blamed = rect;
	return why;
}

/**
 * hv24x7_decode() - read the results of a call that succeeded
 * @layout: as for hv24x7_encode()
 * @call: as for hv24x7_encode()
 * @result: firmware's bytes
 * @reply: receives the rest
 *
 * Each counter gets the sum of its elements in @value, their thread groups in
 * @seen and its partition's configuration instance in @epoch.  Whether that
 * makes an answer is for the caller to say.
 *
 * Return: NULL, or what is wrong with the buffer; no value counts then.
 */
const char *hv24x7_decode(const struct hv24x7_layout *layout,
			  struct hv24x7_call *call, const void *result,
			  struct hv24x7_reply *reply)
{
	const struct results_header *header = result;
	size_t at = sizeof(*header);
	const char *why = NULL;
	unsigned int i;

	*reply = (struct hv24x7_reply) {
		.config_id = be64_to_cpu(header->config_id),
		.catalog_version = be64_to_cpu(header->catalog_version),
	};
	if (header->version != layout->version)
		return "results of another interface version";

	for (i = 0; i < call->count; i++) {
		call->counters[i]->value = 0;
		call->counters[i]->seen = 0;
	}
	for (i = 0; i < header->results && !why; i++)
		why = decode_result(layout, call, result, &at, reply);
	return why;
}

/* Results ahead of a failing request are not known to be valid, and not used. */
void hv24x7_decode_failure(const struct hv24x7_call *call, const void *result,
			   struct hv24x7_reply *reply)
{
	const struct results_header *header = result;

	*reply = (struct hv24x7_reply) { .detail = be32_to_cpu(header->detail) };

	/* Without a reason, request 0 may only be what we cleared the field to. */
	if ((reply->detail || header->failing_request) &&
	    header->failing_request < call->nr_rects)
		reply->blamed = &call->rects[header->failing_request];
}
