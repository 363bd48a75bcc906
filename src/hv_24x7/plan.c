// SPDX-License-Identifier: GPL-2.0
/*
 * The result buffer is what limits a call, so the planner saves its bytes.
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
 * hv24x7_arrange() puts what can merge side by side.  hv24x7_pack() then
 * fills a call from the front, and cuts the row that does not fit, so each
 * call but the last is full to within one result.  Packing is right for any
 * order; a bad order only costs bytes.
 */
#include "plan.h"

struct row {
	u64 key;
	unsigned int size;
	unsigned int count;
};

static unsigned int row_bytes(const struct hv24x7_layout *layout, u8 domain,
			      unsigned int size)
{
	return hv24x7_elements(layout, domain) * (hv24x7_element_header(layout->version) + size);
}

/* Below SMT8 the thread group depends on the index, and a request has one. */
static bool indexes_merge(const struct hv24x7_layout *layout, u8 domain)
{
	return !hv24x7_has_groups(layout, domain) || layout->smt8;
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
	u8 domain = hv24x7_key_domain(row->key);
	u64 class = (u64)domain << HV24X7_KEY_DOMAIN;
	u64 extent = (u64)hv24x7_key_offset(row->key) << 29 | (u64)row->size << 16;

	if (indexes_merge(layout, domain))
		return class | extent;
	if (hv24x7_lpar_literal(hv24x7_key_lpar(row->key)))
		return class | extent | hv24x7_key_index(row->key);
	return class;
}

/*
 * A stable sort by @row, with a pass for each byte that differs.  Interrupts are
 * off, and sort() would keep them so for milliseconds with a large group.
 */
static void sort_rows(struct hv24x7_counter **counters, struct hv24x7_counter **spare,
		      unsigned int count)
{
	u64 differing = 0, last = counters[0]->row;
	bool sorted = true;
	unsigned int i;

	for (i = 1; i < count; i++) {
		differing |= counters[i]->row ^ last;
		sorted &= counters[i]->row >= last;
		last = counters[i]->row;
	}

	while (differing && !sorted) {
		unsigned int shift = __ffs64(differing), mask = (u8)(differing >> shift);
		u16 starts[U8_MAX + 2];

		memset(starts, 0, (mask + 2) * sizeof(*starts));
		for (i = 0; i < count; i++)
			starts[(counters[i]->row >> shift & mask) + 1]++;
		for (i = 0; i < mask; i++)
			starts[i + 1] += starts[i];
		for (i = 0; i < count; i++)
			spare[starts[counters[i]->row >> shift & mask]++] = counters[i];
		memcpy(counters, spare, count * sizeof(*counters));
		differing &= ~((u64)mask << shift);
	}
}

/**
 * hv24x7_arrange() - order counters for hv24x7_pack()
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
		counters[i]->row = counters[i]->key;
	sort_rows(counters, spare, count);
	if (!(shapes & (HV24X7_INDEXES | HV24X7_LPARS)))
		return;

	for (i = 0; i < count;) {
		struct row row = take_row(layout, counters + i, count - i,
					  HV24X7_RESULT_ROOM);
		u64 class = row_class(layout, &row);

		for (end = i + row.count; i < end; i++)
			counters[i]->row = class;
	}
	sort_rows(counters, spare, count);
}

/* Add the row to the last request as its next index, if it is that and fits. */
static bool add_index(const struct hv24x7_layout *layout,
		      struct hv24x7_call *call, const struct row *row)
{
	struct hv24x7_rect *rect = call->rects[call->nr_rects - 1];
	unsigned int bytes = row_bytes(layout, rect->domain, rect->size);
	unsigned int next = rect->index + rect->indexes;

	if (!indexes_merge(layout, rect->domain) || rect->lpars > 1 ||
	    row->size != rect->size || next > U16_MAX ||
	    row->key != hv24x7_key(rect->domain, rect->lpar, next, rect->offset) ||
	    call->bytes + bytes > HV24X7_RESULT_ROOM)
		return false;

	rect->indexes++;
	rect->shapes |= HV24X7_INDEXES;
	rect->count += row->count;
	call->bytes += bytes;
	return true;
}

static void add_rect(const struct hv24x7_layout *layout,
		     struct hv24x7_call *call, const struct row *row)
{
	struct hv24x7_counter *first = call->counters[call->count];
	u8 domain = hv24x7_key_domain(row->key);

	/* Its old request is gone, and with it the plan that that was part of. */
	first->plan_id = 0;
	call->rects[call->nr_rects++] = &first->rect;
	first->rect = (struct hv24x7_rect) {
		.domain = domain,
		.shapes = row->size > HV24X7_COUNTER_SIZE ? HV24X7_OFFSETS : 0,
		.offset = hv24x7_key_offset(row->key),
		.size = row->size,
		.index = hv24x7_key_index(row->key),
		.indexes = 1,
		.lpar = hv24x7_key_lpar(row->key),
		.lpars = 1,
		.first = call->count,
		.count = row->count,
	};
	call->bytes += HV24X7_RESULT_HEADER + row_bytes(layout, domain, row->size);
}

/* Fold the last request into the one before, if it is its next partition. */
static void merge_lpars(struct hv24x7_call *call)
{
	struct hv24x7_rect *last = call->rects[call->nr_rects - 1];
	struct hv24x7_rect *rect = call->rects[call->nr_rects - 2];

	if (!hv24x7_lpar_literal(rect->lpar) || !hv24x7_lpar_literal(last->lpar) ||
	    last->lpar != rect->lpar + rect->lpars || last->domain != rect->domain ||
	    last->offset != rect->offset || last->size != rect->size ||
	    last->index != rect->index || last->indexes != rect->indexes)
		return;

	rect->lpars += last->lpars;
	rect->shapes |= HV24X7_LPARS;
	rect->count += last->count;
	call->nr_rects--;
	call->bytes -= HV24X7_RESULT_HEADER;
}

/* The most data that one more request can ask for; 0 if the call is full. */
static unsigned int size_left(const struct hv24x7_layout *layout,
			      const struct hv24x7_call *call, u8 domain)
{
	unsigned int used = call->bytes + HV24X7_RESULT_HEADER;

	if (used + row_bytes(layout, domain, HV24X7_COUNTER_SIZE) > HV24X7_RESULT_ROOM)
		return 0;
	return (HV24X7_RESULT_ROOM - used) / hv24x7_elements(layout, domain) -
	       hv24x7_element_header(layout->version);
}

/* Take one row, or as much of it as fits.  False if the call is full. */
static bool pack_row(const struct hv24x7_layout *layout, unsigned int shapes,
		     struct hv24x7_call *call, unsigned int left)
{
	struct hv24x7_counter **next = call->counters + call->count;
	struct row row = take_row(layout, next, left, shapes & HV24X7_OFFSETS ?
				  HV24X7_RESULT_ROOM : HV24X7_COUNTER_SIZE);

	if (!(shapes & HV24X7_INDEXES) || !call->nr_rects ||
	    !add_index(layout, call, &row)) {
		unsigned int limit = size_left(layout, call, hv24x7_key_domain(row.key));

		if (!limit)
			return false;
		if (row.size > limit)
			row = take_row(layout, next, left, limit);
		add_rect(layout, call, &row);
	}
	call->count += row.count;

	if (shapes & HV24X7_LPARS && call->nr_rects > 1)
		merge_lpars(call);
	call->shapes |= call->rects[call->nr_rects - 1]->shapes;
	return true;
}

/**
 * hv24x7_pack() - plan one call
 * @layout: the interface
 * @shapes: directions in which requests may extend
 * @counters: what is left to read
 * @count: how many that is; at least 1 and at most U16_MAX
 * @call: receives the plan, which covers the first @call->count counters
 */
void hv24x7_pack(const struct hv24x7_layout *layout, unsigned int shapes,
		 struct hv24x7_counter **counters, unsigned int count,
		 struct hv24x7_call *call)
{
	call->counters = counters;
	call->count = 0;
	call->bytes = 0;
	call->shapes = 0;
	call->nr_rects = 0;

	while (call->count < count && pack_row(layout, shapes, call, count - call->count))
		;
	call->rects[call->nr_rects - 1]->last = true;
}

/* The most bytes that @key adds to results that end with @last, which is 0 if none do */
static int extra_bytes(const struct hv24x7_layout *layout, unsigned int shapes, u64 last, u64 key)
{
	u8 domain = hv24x7_key_domain(key);

	if (shapes & HV24X7_OFFSETS && extends_row(layout, last, key))
		return hv24x7_elements(layout, domain) * (key - last) * HV24X7_COUNTER_SIZE;
	return HV24X7_RESULT_HEADER + row_bytes(layout, domain, HV24X7_COUNTER_SIZE);
}

/**
 * hv24x7_fit() - how many of some counters are sure to fit into one call, and into two?
 * @layout: the interface
 * @shapes: directions in which requests may extend
 * @counters: they are taken from the front
 * @spare: room for as many
 * @count: their number
 * @fit: receives the two numbers
 *
 * This goes by rows, and takes one pass.  What rectangles save is left unused.
 */
void hv24x7_fit(const struct hv24x7_layout *layout, unsigned int shapes,
		struct hv24x7_counter *const *counters, struct hv24x7_counter **spare,
		unsigned int count, unsigned int fit[2])
{
	/* The cut between two calls wastes less than a request of its own takes. */
	int room = 2 * HV24X7_RESULT_ROOM -
		   extra_bytes(layout, 0, 0, hv24x7_key(HV24X7_PHYS_CORE, 0, 0, 0));
	unsigned int n;
	int bytes = 0;

	for (n = 0; n < count; n++) {
		unsigned int low = 0, high = n;
		u64 key = counters[n]->key, before;

		while (low < high) {
			unsigned int middle = (low + high) / 2;

			if (spare[middle]->key <= key)
				low = middle + 1;
			else
				high = middle;
		}
		before = low ? spare[low - 1]->key : 0;
		bytes += extra_bytes(layout, shapes, before, key);
		if (low < n)
			bytes += extra_bytes(layout, shapes, key, spare[low]->key) -
				 extra_bytes(layout, shapes, before, spare[low]->key);
		if (bytes > room)
			break;
		if (bytes <= HV24X7_RESULT_ROOM)
			fit[0] = n + 1;

		memmove(spare + low + 1, spare + low, (n - low) * sizeof(*spare));
		spare[low] = counters[n];
	}
	fit[1] = n;
}

/**
 * hv24x7_add_corner() - take two offsets of two indexes of two partitions
 * @corners: receives them
 * @call: a planned call
 * @rect: its request, which has fewer if it is not that large
 *
 * Return: false if there is no room for them.
 */
bool hv24x7_add_corner(struct hv24x7_corners *corners, const struct hv24x7_call *call,
		       const struct hv24x7_rect *rect)
{
	struct hv24x7_counter **counter = call->counters + rect->first;
	u64 first = (*counter)->key, second;
	u64 lpar, index;

	if (corners->count + 8 > HV24X7_MAX_CORNERS)
		return false;

	/* Only what somebody asked for is known to exist, so keep out of the gaps. */
	while (rect->shapes & HV24X7_OFFSETS && (*counter)->key == first)
		counter++;
	second = (*counter)->key;

	for (lpar = 0; lpar < min_t(u16, rect->lpars, 2); lpar++) {
		for (index = 0; index < min_t(u16, rect->indexes, 2); index++) {
			u64 step = lpar << HV24X7_KEY_LPAR | index << HV24X7_KEY_INDEX;

			corners->keys[corners->count++] = first + step;
			if (second != first)
				corners->keys[corners->count++] = second + step;
		}
	}
	corners->shapes |= rect->shapes;
	return true;
}
