// SPDX-License-Identifier: GPL-2.0
/*
 * The result buffer is what limits a call, so merging saves its bytes.
 * Every request costs a result header, and every place in it an element
 * header and the data.  Hence, in order of gain:
 *
 *  1. Counters of one place form a row where the gap between them is no
 *     larger than an element header.
 *  2. Equal rows of neighbouring indexes share a request.
 *  3. So do equal requests of neighbouring partitions.
 *
 * A request never takes in a place that nobody asked for: that costs more
 * than it saves, and the place may not exist.
 *
 * hv24x7_arrange() puts what can merge side by side.  hv24x7_merge() then
 * fills a call from the front, and cuts the row that does not fit, so each
 * call but the last is full to within one result.  Packing is right for any
 * order; a bad order only costs bytes.
 */
#include "rect.h"

struct row {
	u64 key;
	unsigned int size;
	unsigned int count;
};

/* Below SMT8 the thread group depends on the index, and a request has one. */
static bool indexes_merge(const struct hv24x7_layout *layout, u64 key)
{
	return !hv24x7_has_groups(layout, key) || layout->smt8;
}

/* Is @key so little after @last, at the same place, that a row should take it in? */
static bool extends_row(const struct hv24x7_layout *layout, u64 last, u64 key)
{
	return key - last <= 1 + hv24x7_element_header(layout->version) / HV24X7_COUNTER_SIZE &&
	       hv24x7_key_place(key) == hv24x7_key_place(last);
}

/* The row of at most @limit bytes that begins with the first counter. */
static struct row take_row(const struct hv24x7_layout *layout,
			   struct hv24x7_counter *const *counters,
			   unsigned int count, unsigned int limit)
{
	u64 first = counters[0]->key, last = first;
	unsigned int n;

	for (n = 1; n < count; n++) {
		u64 key = counters[n]->key;

		if (!extends_row(layout, last, key) || key - first >= limit / HV24X7_COUNTER_SIZE)
			break;
		last = key;
	}
	return (struct row) { first, (last - first + 1) * HV24X7_COUNTER_SIZE, n };
}

/* Sorting by this, then by key, brings the rows of a rectangle together. */
static u64 row_class(const struct hv24x7_layout *layout, const struct row *row)
{
	u64 class = (u64)hv24x7_key_domain(row->key) << HV24X7_KEY_DOMAIN;
	u64 extent = (u64)hv24x7_key_offset(row->key) << 29 | (u64)row->size << 16;

	if (indexes_merge(layout, row->key))
		return class | extent;
	if (hv24x7_lpar_literal(hv24x7_key_lpar(row->key)))
		return class | extent | hv24x7_key_index(row->key);
	return class;
}

/*
 * A stable sort by &hv24x7_memo.row, with a pass for each byte that differs.  Interrupts are
 * off, and sort() would keep them so for milliseconds with a large group.
 */
static void sort_rows(struct hv24x7_counter **counters, struct hv24x7_counter **spare,
		      unsigned int count)
{
	u64 differing = 0, last = counters[0]->memo->row;
	bool sorted = true;
	unsigned int i;

	for (i = 1; i < count; i++) {
		differing |= counters[i]->memo->row ^ last;
		sorted &= counters[i]->memo->row >= last;
		last = counters[i]->memo->row;
	}

	while (differing && !sorted) {
		unsigned int shift = __ffs64(differing), mask = (u8)(differing >> shift);
		u16 starts[U8_MAX + 2];

		memset(starts, 0, (mask + 2) * sizeof(*starts));
		for (i = 0; i < count; i++)
			starts[(counters[i]->memo->row >> shift & mask) + 1]++;
		for (i = 0; i < mask; i++)
			starts[i + 1] += starts[i];
		for (i = 0; i < count; i++)
			spare[starts[counters[i]->memo->row >> shift & mask]++] = counters[i];
		memcpy(counters, spare, count * sizeof(*counters));
		differing &= ~((u64)mask << shift);
	}
}

/**
 * hv24x7_arrange() - order counters for hv24x7_merge()
 * @layout: the interface
 * @shapes: directions in which requests may extend
 * @counters: the set, in any order; no pointer twice
 * @spare: room for as many
 * @count: its size, from 1 to U16_MAX
 *
 * Where no request may have several places, that is the order of their keys.
 */
void hv24x7_arrange(const struct hv24x7_layout *layout, unsigned int shapes,
		    struct hv24x7_counter **counters, struct hv24x7_counter **spare,
		    unsigned int count)
{
	unsigned int i, end;

	for (i = 0; i < count; i++)
		counters[i]->memo->row = counters[i]->key;
	sort_rows(counters, spare, count);
	if (!(shapes & HV24X7_PLACES))
		return;

	for (i = 0; i < count;) {
		struct row row = take_row(layout, counters + i, count - i,
					  HV24X7_RESULT_ROOM);
		u64 class = row_class(layout, &row);

		for (end = i + row.count; i < end; i++)
			counters[i]->memo->row = class;
	}
	sort_rows(counters, spare, count);
}

/* A call that is being filled */
struct packer {
	const struct hv24x7_layout *layout;
	struct hv24x7_call *call;
	unsigned int shapes;
	unsigned int longest;	/* row, in bytes */
	unsigned int bytes;	/* of its results */
};

/* Add the row to the last request as its next index, if it is that and fits. */
static bool add_index(struct packer *packer, const struct row *row)
{
	struct hv24x7_request *rect = &packer->call->requests[packer->call->nr_requests - 1];
	unsigned int bytes = hv24x7_place_bytes(packer->layout, rect->key, rect->size);

	if (!indexes_merge(packer->layout, rect->key) || rect->lpars > 1 || row->size != rect->size ||
	    row->key != rect->key + ((u64)rect->indexes << HV24X7_KEY_INDEX) ||
	    !hv24x7_key_index(row->key) || packer->bytes + bytes > HV24X7_RESULT_ROOM)
		return false;

	rect->indexes++;
	rect->count += row->count;
	packer->bytes += bytes;
	return true;
}

/* Fold the last request into the one before, if it is its next partition. */
static void merge_lpars(struct packer *packer)
{
	struct hv24x7_request *last = &packer->call->requests[packer->call->nr_requests - 1];
	struct hv24x7_request *rect = last - 1;

	if (last->key != rect->key + ((u64)rect->lpars << HV24X7_KEY_LPAR) ||
	    last->size != rect->size || last->indexes != rect->indexes ||
	    !hv24x7_lpar_literal(hv24x7_key_lpar(rect->key)) ||
	    !hv24x7_lpar_literal(hv24x7_key_lpar(last->key)))
		return;

	rect->lpars += last->lpars;
	rect->count += last->count;
	packer->call->nr_requests--;
	packer->bytes -= HV24X7_RESULT_HEADER;
}

/* The most data that one more request can ask for; 0 if the call is full. */
static unsigned int size_left(const struct packer *packer, u64 key)
{
	unsigned int room = HV24X7_RESULT_ROOM - packer->bytes;

	if (room < hv24x7_result_bytes(packer->layout, key))
		return 0;
	return (room - HV24X7_RESULT_HEADER) / hv24x7_elements(packer->layout, key) -
	       hv24x7_element_header(packer->layout->version);
}

/* Take one row, or as much of it as fits.  False if the call is full. */
static bool pack_row(struct packer *packer, unsigned int left)
{
	struct hv24x7_call *call = packer->call;
	struct hv24x7_counter *const *next = call->counters + call->count;
	struct row row = take_row(packer->layout, next, left, packer->longest);

	if (!(packer->shapes & HV24X7_INDEXES) || !call->nr_requests || !add_index(packer, &row)) {
		unsigned int limit = size_left(packer, row.key);

		if (!limit)
			return false;
		if (row.size > limit)
			row = take_row(packer->layout, next, left, limit);
		call->requests[call->nr_requests++] = (struct hv24x7_request) {
			.key = row.key, .size = row.size, .indexes = 1, .lpars = 1,
			.first = call->count, .count = row.count,
		};
		packer->bytes += HV24X7_RESULT_HEADER +
				 hv24x7_place_bytes(packer->layout, row.key, row.size);
	}
	call->count += row.count;

	if (packer->shapes & HV24X7_LPARS && call->nr_requests > 1)
		merge_lpars(packer);
	return true;
}

/* As hv24x7_pack(), with requests that may have @shapes.  Returns the size of the results. */
unsigned int hv24x7_merge(struct hv24x7_wire *wire, unsigned int shapes,
			  struct hv24x7_counter *const *counters, unsigned int count)
{
	struct packer packer = { .layout = &wire->layout, .call = &wire->call, .shapes = shapes };
	struct hv24x7_call *call = &wire->call;

	packer.longest = shapes & HV24X7_SHORT_ROWS ? HV24X7_RESULT_ROOM / 8 : HV24X7_RESULT_ROOM;
	if (!(shapes & HV24X7_OFFSETS))
		packer.longest = HV24X7_COUNTER_SIZE;

	call->counters = counters;
	call->count = 0;
	call->nr_requests = 0;
	call->scatter = hv24x7_scatter;
	while (call->count < count && pack_row(&packer, count - call->count))
		;
	return packer.bytes;
}

/* How many of @counters, whose keys ascend, have one below @key? */
static unsigned int count_below(struct hv24x7_counter *const *counters, unsigned int count, u64 key)
{
	unsigned int low = 0;

	while (low < count) {
		unsigned int middle = (low + count) / 2;

		if (counters[middle]->key < key)
			low = middle + 1;
		else
			count = middle;
	}
	return low;
}

/* The most bytes that @key adds to results that end with @last, which is 0 if none do */
static int extra_bytes(const struct hv24x7_layout *layout, unsigned int shapes, u64 last, u64 key)
{
	if (shapes & HV24X7_OFFSETS && extends_row(layout, last, key))
		return hv24x7_elements(layout, key) * (key - last) * HV24X7_COUNTER_SIZE;
	return hv24x7_result_bytes(layout, key);
}

/*
 * As hv24x7_fit(), for one call and for two.  This goes by rows, and takes one
 * pass: what rectangles save is left unused.  @spare has room for @count.
 */
void hv24x7_fit_rows(const struct hv24x7_layout *layout, unsigned int shapes,
		     struct hv24x7_counter *const *counters, struct hv24x7_counter **spare,
		     unsigned int count, unsigned int fit[2])
{
	/* The cut between two calls wastes less than a request of its own takes. */
	int room = 2 * HV24X7_RESULT_ROOM -
		   hv24x7_result_bytes(layout, hv24x7_key(HV24X7_PHYS_CORE, 0, 0, 0));
	unsigned int n;
	int bytes = 0;

	for (n = 0; n < count; n++) {
		u64 key = counters[n]->key;
		unsigned int at = count_below(spare, n, key);
		u64 before = at ? spare[at - 1]->key : 0;

		bytes += extra_bytes(layout, shapes, before, key);
		if (at < n)
			bytes += extra_bytes(layout, shapes, key, spare[at]->key) -
				 extra_bytes(layout, shapes, before, spare[at]->key);
		if (bytes > room)
			break;
		if (bytes <= HV24X7_RESULT_ROOM)
			fit[0] = n + 1;

		memmove(spare + at + 1, spare + at, (n - at) * sizeof(*spare));
		spare[at] = counters[n];
	}
	fit[1] = n;
}

/* See &hv24x7_call.scatter.  The keys of a request's counters ascend. */
void hv24x7_scatter(const struct hv24x7_call *call, const struct hv24x7_request *rect,
		    const struct hv24x7_element *element)
{
	struct hv24x7_counter *const *counters = call->counters + rect->first;
	unsigned int i = element->key == rect->key ? 0 : count_below(counters, rect->count, element->key);

	for (; i < rect->count; i++) {
		u64 word = counters[i]->key - element->key;

		if (word >= rect->size / HV24X7_COUNTER_SIZE)
			break;
		hv24x7_add_element(counters[i], element, word);
	}
}
