// SPDX-License-Identifier: GPL-2.0
/*
 * H_GET_24X7_DATA as firmware would serve it, with all its quirks.  This is
 * pure code, so that tests on the host have the same firmware.
 */
#include "powervm.h"

#define DETAIL_BAD_REQUEST	2
#define POISON			0x5a

/* The numbers from @first on */
struct span {
	u32 first, count;
};

struct request {
	u32 number;
	u32 domain, size, offset;
	struct span lpars, indexes, groups;
	bool empty;
};

/* A call in progress */
struct answer {
	const struct pvm_machine *machine;
	u8 *buf;
	size_t used, room;
	u8 *result;		/* the one that is being filled */
	u64 now_us;
};

static bool has(const struct answer *answer, enum pvm_quirk quirk)
{
	return pvm_has(answer->machine, quirk);
}

static u8 reply_version(const struct pvm_machine *machine)
{
	return pvm_has(machine, PVM_REPLY_V1) ? 1 : machine->version;
}

static void put_header(const struct pvm_machine *machine, u8 *buf)
{
	memset(buf, 0, 32);
	buf[0] = reply_version(machine);
	put_unaligned_be64(machine->config_id, buf + 8);
	put_unaligned_be64(machine->catalog_version, buf + 16);
}

static void put_blame(u8 *buf, unsigned int request)
{
	buf[3] = request;
	put_unaligned_be32(DETAIL_BAD_REQUEST, buf + 4);
}

void pvm_blame(const struct pvm_machine *machine, u8 *result, unsigned int request)
{
	put_header(machine, result);
	put_blame(result, request);
}

static bool parse_request(const struct pvm_machine *machine, const u8 *raw, struct request *req)
{
	req->domain = raw[0];
	req->size = get_unaligned_be16(raw + 2);
	req->offset = get_unaligned_be32(raw + 4);
	req->lpars = (struct span) { get_unaligned_be16(raw + 8), get_unaligned_be16(raw + 10) };
	req->indexes = (struct span) { get_unaligned_be16(raw + 12), get_unaligned_be16(raw + 14) };
	req->groups = (struct span) { 0, 1 };
	req->empty = false;

	if (!req->domain || req->domain > PVM_DOMAINS || raw[1] ||
	    !req->size || req->size % 8 || req->offset % 8)
		return false;
	if (machine->version == 1)
		return true;
	if (req->domain > 1)
		req->groups = (struct span) { raw[16], raw[17] };
	return !memchr_inv(raw + 18, 0, 14);
}

static void clip(struct span *span, u32 end)
{
	span->count = span->first < end ? min(span->count, end - span->first) : 0;
}

/* A request reaches a place that is not there.  True if that fails the call. */
static bool meet_absence(const struct answer *answer, struct request *req)
{
	req->empty |= has(answer, PVM_ABSENT_EMPTIES);
	return has(answer, PVM_ABSENT_FAILS);
}

static long settle_lpars(const struct answer *answer, struct request *req)
{
	const struct pvm_machine *machine = answer->machine;
	u32 lpar;

	if (!machine->privileged && (req->domain <= 2 || req->lpars.first != PVM_CALLER))
		return has(answer, PVM_AUTHORITY_AS_PARAMETER) ? FWPMU_H_PARAMETER :
								 FWPMU_H_AUTHORITY;
	if (req->domain <= 2) {
		req->lpars = (struct span) { 0, 1 };
		return 0;
	}

	if (!req->lpars.first) {
		if (has(answer, PVM_LPAR0_FAILS))
			return FWPMU_H_PARAMETER;
		req->empty = has(answer, PVM_LPAR0_EMPTY);
	}
	if (!req->lpars.first || req->lpars.first == PVM_CALLER)
		req->lpars = (struct span) { PVM_OWN_LPAR, 1 };

	clip(&req->lpars, machine->partitions + 1);
	if (!req->lpars.count)
		return has(answer, PVM_ABSENT_FAILS) ? FWPMU_H_PARAMETER : 0;

	for (lpar = req->lpars.first; lpar < req->lpars.first + req->lpars.count; lpar++) {
		if (!machine->lpars[lpar].stopped)
			continue;
		if (meet_absence(answer, req))
			return FWPMU_H_PARAMETER;
		req->lpars.count += has(answer, PVM_ABSENT_SKIPPED);
		clip(&req->lpars, machine->partitions + 1);
	}
	return 0;
}

static long settle_indexes(const struct answer *answer, struct request *req)
{
	const struct pvm_machine *machine = answer->machine;
	bool hole = machine->absent - req->indexes.first < req->indexes.count, past_end = false;
	u32 lpar;

	for (lpar = req->lpars.first; lpar < req->lpars.first + req->lpars.count; lpar++)
		past_end |= req->indexes.first + req->indexes.count >
			    pvm_indexes(machine, req->domain, lpar);

	if ((hole || past_end) && meet_absence(answer, req))
		return FWPMU_H_PARAMETER;
	req->indexes.count += hole && has(answer, PVM_ABSENT_SKIPPED);
	return 0;
}

static u32 thread_groups(const struct pvm_machine *machine, u32 domain)
{
	if (machine->version == 1 || domain == 1)
		return 1;
	return machine->threads == 8 ? machine->thread_groups : 2;
}

/* Judge a request, and cut it down to what will be answered. */
static long settle_request(const struct answer *answer, struct request *req)
{
	bool one_lpar = req->domain <= 2 || req->lpars.first == PVM_CALLER || req->lpars.count == 1;

	if (has(answer, PVM_RECTANGLES_REFUSED) &&
	    (req->size > 8 || req->indexes.count > 1 || !one_lpar))
		return FWPMU_H_PARAMETER;
	if (has(answer, PVM_RECTANGLES_CLIPPED)) {
		req->size = 8;
		req->indexes.count = 1;
		req->lpars.count = 1;
	}
	if ((u64)req->offset + req->size > PVM_DOMAIN_SIZE && !has(answer, PVM_PAST_END_ZERO))
		return FWPMU_H_PARAMETER;

	clip(&req->groups, thread_groups(answer->machine, req->domain));
	return settle_lpars(answer, req) ?: settle_indexes(answer, req);
}

/* The part of a counter that one thread group holds */
static u64 group_value(const struct answer *answer, const struct pvm_counter *counter, u32 group)
{
	const struct pvm_machine *machine = answer->machine;
	u64 now_us = has(answer, PVM_NO_SNAPSHOT) ? pvm_now_us(machine) : answer->now_us;
	u32 groups = thread_groups(machine, counter->domain);
	u64 value = pvm_value(machine, counter, now_us);

	if (groups == 1)
		return value;
	/* Below SMT8 the other group is another core's, and so of no use. */
	if (machine->threads != 8)
		return group == counter->index % 2 ? value : value * 3;
	return group ? value / 8 : value - (groups - 1) * (value / 8);
}

static bool begin_result(struct answer *answer, const struct request *req)
{
	if (answer->room - answer->used < 8 || answer->buf[1] == U8_MAX)
		return false;

	answer->result = answer->buf + answer->used;
	memset(answer->result, 0, 8);
	answer->result[0] = req->number;
	put_unaligned_be16(req->size, answer->result + 4);
	answer->used += 8;
	answer->buf[1]++;
	return true;
}

static bool put_element(struct answer *answer, const struct request *req,
			struct pvm_counter counter, u32 group)
{
	size_t header = reply_version(answer->machine) == 1 ? 8 : 16;
	/* What an earlier use of the buffer might have left */
	u16 garbage = (answer->used + req->offset) * 0x9e37 >> 3;
	u8 *element;
	u32 at;

	if (has(answer, PVM_RESULTS_SPLIT) && get_unaligned_be16(answer->result + 2) &&
	    !begin_result(answer, req))
		return false;
	if (answer->room - answer->used < header + req->size)
		return false;

	element = answer->buf + answer->used;
	memset(element, 0, header);
	put_unaligned_be16(has(answer, PVM_GARBAGE_PARTITION) ? garbage : counter.lpar ?: U16_MAX,
			   element);
	put_unaligned_be16(has(answer, PVM_GARBAGE_INDEX) ? garbage : counter.index, element + 2);
	put_unaligned_be32(counter.lpar ? counter.lpar + answer->machine->lpar_config_id : U32_MAX,
			   element + 4);
	if (header > 8)
		element[8] = has(answer, PVM_GARBAGE_THREAD_GROUP) ? garbage : group;

	/* Well formed, but the request's first counter is all there is in it. */
	if (has(answer, PVM_RECTANGLES_WRONG)) {
		counter.lpar = req->lpars.first;
		counter.index = req->indexes.first;
	}
	for (at = 0; at < req->size; at += 8) {
		u64 offset = (u64)req->offset + (has(answer, PVM_RECTANGLES_WRONG) ? 0 : at);

		counter.offset = offset;
		put_unaligned_be64(offset < PVM_DOMAIN_SIZE ? group_value(answer, &counter, group) : 0,
				   element + header + at);
	}

	answer->used += header + req->size;
	put_unaligned_be16(get_unaligned_be16(answer->result + 2) + 1, answer->result + 2);
	return true;
}

/* Number @i of @count, in the order that firmware answers in */
static u32 in_order(const struct answer *answer, u32 i, u32 count)
{
	return has(answer, PVM_ELEMENTS_REVERSED) ? count - 1 - i : i;
}

/* False if there was no room for all of them. */
static bool put_partition(struct answer *answer, const struct request *req, u32 lpar)
{
	struct pvm_counter counter = { .domain = req->domain, .lpar = lpar };
	struct span indexes = req->indexes;
	u32 count, i;

	clip(&indexes, pvm_indexes(answer->machine, req->domain, lpar));
	count = indexes.count * req->groups.count;
	for (i = 0; i < count; i++) {
		u32 n = in_order(answer, i, count);

		counter.index = indexes.first + n / req->groups.count;
		if (counter.index != answer->machine->absent &&
		    !put_element(answer, req, counter, req->groups.first + n % req->groups.count))
			return false;
	}
	return true;
}

static bool put_elements(struct answer *answer, const struct request *req)
{
	u32 i;

	for (i = 0; !req->empty && i < req->lpars.count; i++) {
		u32 lpar = req->lpars.first + in_order(answer, i, req->lpars.count);

		if (!answer->machine->lpars[lpar].stopped && !put_partition(answer, req, lpar))
			return false;
	}
	return true;
}

static long put_results(struct answer *answer, const struct request *req)
{
	size_t used = answer->used;
	u8 results = answer->buf[1];

	if (begin_result(answer, req) && put_elements(answer, req)) {
		answer->result[1] = !has(answer, PVM_NEVER_COMPLETE);
	} else if (has(answer, PVM_FULL_FAILS)) {
		return FWPMU_H_PARAMETER;
	} else if (has(answer, PVM_FULL_OMITS)) {
		answer->used = used;
		answer->buf[1] = results;
	}
	return 0;
}

/* Spoil the first result, which a broken decoder trips over earliest. */
static void damage(struct answer *answer)
{
	u8 *result = answer->buf + 32;

	if (!answer->buf[1])
		return;
	if (has(answer, PVM_BAD_RESULT_INDEX))
		result[0] = U8_MAX;
	if (has(answer, PVM_BAD_ELEMENT_COUNT))
		put_unaligned_be16(U16_MAX, result + 2);
	if (has(answer, PVM_BAD_ELEMENT_SIZE))
		put_unaligned_be16(get_unaligned_be16(result + 4) + 8, result + 4);
	if (has(answer, PVM_BAD_RESULT_COUNT))
		answer->buf[1] = U8_MAX;
}

/* Both buffers hold at least their header.  @used receives the bytes returned. */
long pvm_get_data(const struct pvm_machine *machine, const u8 *request, size_t request_size,
		  u8 *result, size_t result_size, size_t *used)
{
	struct answer answer = {
		.machine = machine,
		.buf = result,
		.used = 32,
		.room = min_t(size_t, result_size, machine->room),
		.now_us = pvm_now_us(machine),
	};
	size_t step = machine->version == 1 ? 16 : 32;
	u32 count = request[1], i;
	struct request req;
	long status = 0;

	if (request[0] != machine->version || !count || 16 + count * step > request_size ||
	    memchr_inv(request + 2, 0, 14))
		return FWPMU_H_PARAMETER;

	put_header(machine, result);
	for (i = 0; i < count && !status; i++) {
		req.number = has(&answer, PVM_RESULTS_REVERSED) ? count - 1 - i : i;
		if (parse_request(machine, request + 16 + req.number * step, &req))
			status = settle_request(&answer, &req) ?: put_results(&answer, &req);
		else
			status = FWPMU_H_PARAMETER;
	}

	if (status) {
		put_blame(result, req.number);
		if (!has(&answer, PVM_FAILURE_KEEPS_RESULTS))
			memset(result + 32, POISON, answer.used - 32);
	} else {
		damage(&answer);
	}
	*used = answer.used;
	return status;
}
