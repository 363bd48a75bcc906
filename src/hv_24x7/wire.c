// SPDX-License-Identifier: GPL-2.0
/*
 * Requests go out back to back.  Results come back in any order, any number
 * for a request, and each with any number of elements, so nothing is matched
 * by position: a result names its request.
 *
 * An element also names its place, but nothing that has run on real firmware
 * confirms those labels.  So they only serve to catch an element that stands in
 * for an absent place.
 */
#include "wire.h"

#define ALL_THREAD_GROUPS	0xff
/* An element for a place this little further on may stand in for an absent one. */
#define NEAR			256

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

/* How many of @counters, from the front, does one call have room for? */
unsigned int hv24x7_fit(const struct hv24x7_layout *layout, struct hv24x7_counter *const *counters,
			unsigned int count)
{
	unsigned int bytes = 0, n;

	for (n = 0; n < count; n++) {
		bytes += hv24x7_result_bytes(layout, counters[n]->key);
		if (bytes > HV24X7_RESULT_ROOM)
			break;
	}
	return n;
}

/* Make @wire->call a request for each of those that fit.  @count is at least 1. */
void hv24x7_pack(struct hv24x7_wire *wire, struct hv24x7_counter *const *counters,
		 unsigned int count)
{
	struct hv24x7_call *call = &wire->call;
	unsigned int i;

	if (count > 1)
		count = hv24x7_fit(&wire->layout, counters, count);
	for (i = 0; i < count; i++)
		call->requests[i] = (struct hv24x7_request) {
			.key = counters[i]->key,
			.size = HV24X7_COUNTER_SIZE, .indexes = 1, .lpars = 1,
			.first = i, .count = 1,
		};
	call->counters = counters;
	call->count = count;
	call->nr_requests = count;
}

/* Version 1 takes the first half of @out, and the next request goes over the rest. */
static void encode_request(const struct hv24x7_layout *layout, const struct hv24x7_request *request,
			   struct request *out)
{
	u64 key = request->key;

	*out = (struct request) {
		.domain = hv24x7_key_domain(key),
		.size = cpu_to_be16(request->size),
		.offset = cpu_to_be32(hv24x7_key_offset(key)),
		.lpar = cpu_to_be16(hv24x7_key_lpar(key)),
		.lpars = cpu_to_be16(request->lpars),
		.index = cpu_to_be16(hv24x7_key_index(key)),
		.indexes = cpu_to_be16(request->indexes),
	};
	if (hv24x7_summed(layout, key)) {
		out->thread_groups = ALL_THREAD_GROUPS;
	} else if (hv24x7_has_groups(layout, key)) {
		out->thread_group = hv24x7_key_index(key) % 2;
		out->thread_groups = 1;
	}
}

/* A few words, as a rule, for which memset() takes longer to start. */
static void clear_words(u64 *word, const void *end)
{
	while ((void *)word < end)
		WRITE_ONCE(*word++, 0);
}

/*
 * Make both buffers ready for @wire->call.  What the last call left is cleared,
 * so that it cannot pass for a result.
 */
void hv24x7_encode(struct hv24x7_wire *wire)
{
	size_t step = wire->layout.version == 1 ? offsetof(struct request, thread_group) :
						  sizeof(struct request);
	struct request_header *header = wire->request;
	const struct hv24x7_call *call = &wire->call;
	struct hv24x7_counter *const *counter;
	void *end = header + 1;
	unsigned int i;

	*header = (struct request_header) { wire->layout.version, call->nr_requests };
	for (i = 0; i < call->nr_requests; i++, end += step)
		encode_request(&wire->layout, &call->requests[i], end);
	hv24x7_for_each(counter, call->counters, call->count)
		(*counter)->elements = 0;

	clear_words(end, (u8 *)wire->request + wire->request_used);
	wire->request_used = (u8 *)end - (u8 *)header;
	clear_words(wire->result, (u8 *)wire->result + wire->result_used);
	wire->result_used = HV24X7_PAGE_SIZE;
}

/*
 * Which of the @count numbers from @first on does *@label mean?  False if
 * another.  A request for just one gets that, unless firmware seems to have
 * passed over it; hv24x7_try() can tell that from a field that means nothing.
 */
static bool resolve(struct hv24x7_wire *wire, unsigned int field, u16 first, u16 count, u16 *label)
{
	unsigned int ahead = *label - first;

	if (likely(ahead < count))
		return true;
	if (count > 1 || (ahead <= NEAR && !(wire->unreliable & field)))
		return false;
	wire->unreliable |= field;
	*label = first;
	return true;
}

static void decode_element(struct hv24x7_wire *wire, struct hv24x7_request *request,
			   const struct element *raw, const u8 *data)
{
	struct hv24x7_element element = { .data = data, .config_id = be32_to_cpu(raw->lpar_config_id) };
	u16 first = hv24x7_key_lpar(request->key), index = be16_to_cpu(raw->index);
	u16 lpar = hv24x7_lpar_literal(first) ? be16_to_cpu(raw->lpar) : first;
	bool asked = resolve(wire, HV24X7_FIELD_LPAR, first, request->lpars, &lpar);

	first = hv24x7_key_index(request->key);
	asked &= resolve(wire, HV24X7_FIELD_INDEX, first, request->indexes, &index);
	element.key = hv24x7_key(hv24x7_key_domain(request->key), lpar, index,
				 hv24x7_key_offset(request->key));

	if (unlikely(!asked)) {
		request->stray = true;
		wire->reply.stray = element.key;
	} else if (request->count == 1) {
		hv24x7_add_element(wire->call.counters[request->first], &element, 0);
	} else {
		wire->call.scatter(&wire->call, request, &element);
	}
}

/* Decode the result at *@at, and step over it. */
static const char *decode_result(struct hv24x7_wire *wire, size_t element_header, size_t *at)
{
	const u8 *buffer = wire->result;
	const struct result *result = (const struct result *)(buffer + *at);
	struct hv24x7_request *request;
	size_t elements, step;

	if (HV24X7_PAGE_SIZE - *at < sizeof(*result))
		return "more results than the buffer holds";
	if (result->request >= wire->call.nr_requests)
		return "a result for a request that was not made";
	*at += sizeof(*result);

	request = &wire->call.requests[result->request];
	request->complete |= !!result->complete;
	elements = be16_to_cpu(result->elements);
	step = element_header + request->size;

	if (elements && be16_to_cpu(result->size) != request->size) {
		wire->reply.blamed = request;
		return "elements of the wrong size";
	}
	if (elements * step > HV24X7_PAGE_SIZE - *at ||
	    elements > (size_t)request->indexes * request->lpars *
		       (hv24x7_summed(&wire->layout, request->key) ? HV24X7_MAX_GROUPS : 1)) {
		wire->reply.blamed = request;
		return "too many elements";
	}

	for (; elements; elements--, *at += step)
		decode_element(wire, request, (const struct element *)(buffer + *at),
			       buffer + *at + element_header);
	return NULL;
}

/**
 * hv24x7_decode() - read the results of a call that succeeded
 * @wire: the buffers
 *
 * Each counter gets the number and the sum of its elements.  Whether that
 * makes an answer is for the caller to say.
 *
 * Return: NULL, or what is wrong with the buffer; no value counts then.
 */
const char *hv24x7_decode(struct hv24x7_wire *wire)
{
	const struct results_header *header = wire->result;
	size_t element_header = hv24x7_element_header(header->version);
	size_t at = sizeof(*header);
	unsigned int i;

	wire->reply = (struct hv24x7_reply) {
		.config_id = be64_to_cpu(header->config_id),
		.catalog_version = be64_to_cpu(header->catalog_version),
	};
	if (unlikely(header->version != wire->layout.version))
		wire->unreliable |= HV24X7_FIELD_VERSION;

	for (i = 0; i < header->results; i++) {
		const char *why = decode_result(wire, element_header, &at);

		if (unlikely(why))
			return why;
	}
	wire->result_used = at;
	return NULL;
}

/* Results ahead of a failing request are not known to be valid, and not used. */
void hv24x7_decode_failure(struct hv24x7_wire *wire)
{
	const struct results_header *header = wire->result;

	wire->reply = (struct hv24x7_reply) { .detail = be32_to_cpu(header->detail) };

	/* Without a reason, request 0 may only be what we cleared the field to. */
	if ((wire->reply.detail || header->failing_request) &&
	    header->failing_request < wire->call.nr_requests)
		wire->reply.blamed = &wire->call.requests[header->failing_request];
}

/* No count depends on that field.  The call was for one counter, and has an answer. */
void hv24x7_note_thread_group(struct hv24x7_wire *wire)
{
	const struct results_header *header = wire->result;
	const struct result *result = (const struct result *)(header + 1);
	const struct element *element = (const struct element *)(result + 1);
	u64 key = wire->call.requests[0].key;

	if (header->version == 1 || !result->elements || !hv24x7_has_groups(&wire->layout, key))
		return;
	if (wire->layout.smt8 ? element->thread_group >= wire->layout.groups :
				element->thread_group != hv24x7_key_index(key) % 2)
		wire->unreliable |= HV24X7_FIELD_GROUP;
}
