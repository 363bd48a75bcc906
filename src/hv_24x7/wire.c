// SPDX-License-Identifier: GPL-2.0
/*
 * Requests go out back to back.  Results come back in any order, any number
 * for a request, and each with any number of elements, so nothing is matched
 * by position: a result names its request, and an element its place.
 *
 * But nothing that has run on real firmware confirms the fields that name a
 * place.  Where a request leaves no choice, they are therefore not needed.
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

static_assert(offsetof(struct request, reserved2) <= sizeof(((struct hv24x7_rect *)0)->wire),
	      "encoded request");

/* Work out the bytes of the requests that hv24x7_pack() has planned. */
void hv24x7_encode(const struct hv24x7_layout *layout, const struct hv24x7_call *call)
{
	unsigned int i;

	for (i = 0; i < call->nr_rects; i++) {
		struct hv24x7_rect *rect = call->rects[i];
		struct request request = {
			.domain = rect->domain,
			.size = cpu_to_be16(rect->size),
			.offset = cpu_to_be32(rect->offset),
			.lpar = cpu_to_be16(rect->lpar),
			.lpars = cpu_to_be16(rect->lpars),
			.index = cpu_to_be16(rect->index),
			.indexes = cpu_to_be16(rect->indexes),
		};

		if (hv24x7_summed(layout, rect->domain)) {
			request.thread_groups = ALL_THREAD_GROUPS;
		} else if (hv24x7_has_groups(layout, rect->domain)) {
			request.thread_group = rect->index % 2;
			request.thread_groups = 1;
		}
		memcpy(rect->wire, &request, sizeof(rect->wire));
	}
}

/* A few words, as a rule, for which memset() takes longer to start. */
static void clear_words(u64 *word, const void *end)
{
	while ((void *)word < end)
		WRITE_ONCE(*word++, 0);
}

/**
 * hv24x7_load() - make both buffers ready for a call
 * @wire: the buffers
 * @counters: the first counters of a call that is planned and encoded
 * @call: receives that call, but for its @bytes
 *
 * What the last call left is cleared, so that it cannot pass for a result.
 * How much that is, we know without asking firmware's bytes.
 */
void hv24x7_load(struct hv24x7_wire *wire, struct hv24x7_counter **counters,
		 struct hv24x7_call *call)
{
	struct request_header *header = wire->request;
	unsigned int count = 0, nr_rects = 0, shapes = 0;
	u64 *word = (u64 *)(header + 1);
	struct hv24x7_rect *rect;

	do {
		rect = &counters[count]->rect;
		rect->complete = false;
		rect->stray = false;
		call->rects[nr_rects++] = rect;
		shapes |= rect->shapes;
		while (count < rect->first + rect->count)
			counters[count++]->elements = 0;

		*word++ = rect->wire[0];
		*word++ = rect->wire[1];
		if (wire->layout.version > 1) {
			*word++ = rect->wire[2];
			*word++ = 0;
		}
	} while (!rect->last);

	*header = (struct request_header) { .version = wire->layout.version, .requests = nr_rects };
	clear_words(word, (u8 *)wire->request + wire->request_used);
	wire->request_used = (u8 *)word - (u8 *)header;
	clear_words(wire->result, (u8 *)wire->result + wire->result_used);
	wire->result_used = HV24X7_PAGE_SIZE;

	call->counters = counters;
	call->count = count;
	call->nr_rects = nr_rects;
	call->shapes = shapes;
}

/*
 * Which of the @count numbers from @first on does *@label mean?  False if
 * another.  A request for just one gets that, unless firmware seems to have
 * passed over it; hv24x7_try() can tell that from a field that means nothing.
 */
static bool resolve(struct hv24x7_wire *wire, unsigned int field, u16 first, u16 count,
		    u16 *label)
{
	unsigned int ahead = *label - first;

	if (likely(ahead < count))
		return true;
	if (count > 1 || (ahead <= NEAR && !(wire->odd & field)))
		return false;
	wire->odd |= field;
	*label = first;
	return true;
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

static void decode_element(struct hv24x7_wire *wire, const struct hv24x7_call *call,
			   struct hv24x7_rect *rect, const struct element *element,
			   const u8 *data)
{
	u16 lpar = hv24x7_lpar_literal(rect->lpar) ? be16_to_cpu(element->lpar) : rect->lpar;
	u16 index = be16_to_cpu(element->index);
	bool asked = resolve(wire, HV24X7_ODD_LPAR, rect->lpar, rect->lpars, &lpar);
	unsigned int i;
	u64 base;

	asked &= resolve(wire, HV24X7_ODD_INDEX, rect->index, rect->indexes, &index);
	base = hv24x7_key(rect->domain, lpar, index, rect->offset);
	if (unlikely(!asked)) {
		rect->stray = true;
		wire->reply.stray = base;
		return;
	}

	i = hv24x7_one_place(rect) ? rect->first : find_place(call, rect, hv24x7_key_place(base));
	for (; i < rect->first + rect->count; i++) {
		struct hv24x7_counter *counter = call->counters[i];
		u64 at = counter->key - base, value;

		if (at >= rect->size / HV24X7_COUNTER_SIZE)
			break;
		value = get_unaligned_be64(data + at * HV24X7_COUNTER_SIZE);
		counter->sum = counter->elements ? counter->sum + value : value;
		counter->elements += counter->elements < U8_MAX;
		counter->lpar_config_id = be32_to_cpu(element->lpar_config_id);
	}
}

/* Decode the result at *@at, and step over it. */
static const char *decode_result(struct hv24x7_wire *wire, const struct hv24x7_call *call,
				 size_t element_header, size_t *at)
{
	const u8 *buffer = wire->result;
	const struct result *result = (const struct result *)(buffer + *at);
	struct hv24x7_rect *rect;
	size_t elements, step;

	if (HV24X7_PAGE_SIZE - *at < sizeof(*result))
		return "more results than the buffer holds";
	if (result->request >= call->nr_rects)
		return "a result for a request that was not made";
	*at += sizeof(*result);

	rect = call->rects[result->request];
	rect->complete |= !!result->complete;
	elements = be16_to_cpu(result->elements);
	step = element_header + rect->size;

	if (elements && be16_to_cpu(result->size) != rect->size) {
		wire->reply.blamed = rect;
		return "elements of the wrong size";
	}
	if (elements * step > HV24X7_PAGE_SIZE - *at ||
	    elements > (size_t)rect->indexes * rect->lpars *
		       (hv24x7_summed(&wire->layout, rect->domain) ? HV24X7_MAX_GROUPS : 1)) {
		wire->reply.blamed = rect;
		return "too many elements";
	}

	for (; elements; elements--, *at += step)
		decode_element(wire, call, rect, (const struct element *)(buffer + *at),
			       buffer + *at + element_header);
	return NULL;
}

/**
 * hv24x7_decode() - read the results of a call that succeeded
 * @wire: the buffers
 * @call: from hv24x7_load()
 *
 * Each counter gets the number and the sum of its elements.  Whether that
 * makes an answer is for the caller to say.
 *
 * Return: NULL, or what is wrong with the buffer; no value counts then.
 */
const char *hv24x7_decode(struct hv24x7_wire *wire, const struct hv24x7_call *call)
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
		wire->odd |= HV24X7_ODD_VERSION;

	for (i = 0; i < header->results; i++) {
		const char *why = decode_result(wire, call, element_header, &at);

		if (unlikely(why))
			return why;
	}
	wire->result_used = at;
	return NULL;
}

/* Results ahead of a failing request are not known to be valid, and not used. */
void hv24x7_decode_failure(struct hv24x7_wire *wire, const struct hv24x7_call *call)
{
	const struct results_header *header = wire->result;

	wire->reply = (struct hv24x7_reply) { .detail = be32_to_cpu(header->detail) };

	/* Without a reason, request 0 may only be what we cleared the field to. */
	if ((wire->reply.detail || header->failing_request) &&
	    header->failing_request < call->nr_rects)
		wire->reply.blamed = call->rects[header->failing_request];
}

/* No count depends on that field.  @rect is all of a call that has an answer. */
void hv24x7_note_thread_group(struct hv24x7_wire *wire, const struct hv24x7_rect *rect)
{
	const struct results_header *header = wire->result;
	const struct result *result = (const struct result *)(header + 1);
	const struct element *element = (const struct element *)(result + 1);

	if (header->version == 1 || !result->elements ||
	    !hv24x7_has_groups(&wire->layout, rect->domain))
		return;
	if (wire->layout.smt8 ? element->thread_group >= wire->layout.groups :
				element->thread_group != rect->index % 2)
		wire->odd |= HV24X7_ODD_GROUP;
}
