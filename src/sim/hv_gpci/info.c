// SPDX-License-Identifier: GPL-2.0
/* H_GET_PERF_COUNTER_INFO: which requests are answered, and with which elements. */
#include "totals.h"

#define HEAD		32
#define NEWEST_OLD	7
#define LONGER_BY	24
/* Of an element, with its entries */
#define SIZE_MAX_ONE	256

#define WRITE_MMCRH	0x80001000
#define READ_HPMCS	0x80002000
#define NEW_REQUEST	0x110

#define DETAIL_TOO_SMALL	0x1b
#define DETAIL_NOT_AVAILABLE	0x300

static const struct info_request requests[] = {
	{ 0x10,		INFO_PROCESSOR,	48,  0x2c, 4, 0,    1 },
	{ 0x20,		INFO_LPAR,	48,  0,    8, 8,    5 },
	{ 0x30,		INFO_LPAR,	24,  0,    8, 8,    2,  0, true },
	{ 0x40,		INFO_NOTHING,	16 },
	{ 0x50,		INFO_CHIP,	80,  0,    4, 0x10, 4,  3, true },
	{ 0x60,		INFO_CHIP,	96,  0,    4, 0x10, 5,  3, true },
	{ 0x70,		INFO_CHIP,	176, 0,    4, 0x10, 20, 3, true },
	{ 0x80,		INFO_CHIP,	80,  0,    4, 0x10, 8,  3, true },
	{ 0x90,		INFO_PROCESSOR,	40,  0,    4, 0,    0,  3 },
	{ 0x91,		INFO_PROCESSOR,	32,  0,    4, 0,    0,  3 },
	{ 0x94,		INFO_PROCESSOR,	48,  0,    4, 8,    5,  3, true },
	{ 0x95,		INFO_LPAR,	16,  0,    2, 0,    0,  3 },
	{ 0xa0,		INFO_VCPU,	32,  0,    4, 0,    0,  3 },
	{ 0xb0,		INFO_CHIP,	48,  0,    2, 0,    0,  3 },
	{ 0xb1,		INFO_LPAR,	16,  0,    2, 0,    0,  3 },
	{ 0xc0,		INFO_NOTHING,	32,  0,    0, 0,    0,  3 },
	{ 0xd0,		INFO_CHIP,	32,  0,    4, 0,    0,  3 },
	{ 0xe0,		INFO_LPAR,	80,  0,    2, 8,    9,  5 },
	{ 0xf0,		INFO_NOTHING,	32,  0,    0, 0,    4,  5 },
	{ 0xf4,		INFO_NOTHING,	16,  0,    0, 0,    2,  6 },
	{ 0x100,	INFO_LPAR,	24,  0,    2, 8,    2,  8 },
	{ NEW_REQUEST,	INFO_NOTHING,	16,  0,    0, 0,    2 },
	{ WRITE_MMCRH,	INFO_NOTHING,	8,   0,    0, 0,    0,  0, true },
	{ READ_HPMCS,	INFO_PROCESSOR,	72,  0,    0, 24,   4,  0, true },
};

/**
 * struct answer - a reply in the making
 * @machine: what it is about
 * @firmware: who gives it
 * @request: what was asked
 * @now_us: when
 * @one: only the first element is wanted, or allowed
 * @size: of an element, without its entries
 */
struct answer {
	const struct pvm_machine *machine;
	const struct info_firmware *firmware;
	const struct info_request *request;
	u64 now_us;
	bool one;
	u32 size;
};

const struct info_request *info_request_of(u32 number)
{
	size_t i;

	for (i = 0; i < ARRAY_SIZE(requests); i++)
		if (requests[i].number == number)
			return &requests[i];
	return NULL;
}

static bool is_offered(const struct info_firmware *firmware, const struct info_request *request,
		       u8 version)
{
	if (!request || firmware->version < request->since)
		return false;
	if (request->number == NEW_REQUEST)
		return info_has(firmware, INFO_NEW_REQUEST);
	if (request->number >= WRITE_MMCRH && !info_has(firmware, INFO_LAB))
		return false;
	return !request->old || firmware->version <= NEWEST_OLD ||
	       (info_has(firmware, INFO_WITHDRAWN_ANSWER) && version <= NEWEST_OLD);
}

/* What a partition without the privilege may still ask */
static bool is_harmless(const struct info_firmware *firmware, const struct info_request *request,
			u32 index)
{
	if (request->number == 0x40)
		return true;
	if (request->index == INFO_NOTHING)
		return request->number != WRITE_MMCRH && !info_has(firmware, INFO_SYSTEM_REFUSED);
	if (request->index != INFO_LPAR || info_has(firmware, INFO_OWN_REFUSED))
		return false;
	return index == INFO_CALLER || (index == PVM_OWN_LPAR && !info_has(firmware, INFO_OWN_ID_REFUSED));
}

/* The first that is listed from @lpar on, or -1 */
static s64 next_lpar(const struct answer *answer, u64 lpar)
{
	bool services = info_has(answer->firmware, INFO_SERVICE_PARTITIONS);
	bool stopped_too = info_has(answer->firmware, INFO_STOPPED_LISTED);
	const struct pvm_machine *machine = answer->machine;

	if (!lpar && services)
		return 0;
	for (lpar = lpar ?: 1; lpar <= machine->partitions; lpar++)
		if (!machine->lpars[lpar].deleted && (stopped_too || !machine->lpars[lpar].stopped))
			return lpar;
	return services && lpar <= INFO_SERVICE_LPAR ? INFO_SERVICE_LPAR : -1;
}

static s64 next_below(const struct answer *answer, u64 index, u32 count)
{
	index += index == answer->machine->absent;
	return index < count ? (s64)index : -1;
}

/* A virtual CPU's index here is its partition's, times 2^16, plus its own. */
static s64 next_vcpu(const struct answer *answer, u64 index)
{
	const struct pvm_machine *machine = answer->machine;
	s64 lpar, vcpu;

	for (lpar = next_lpar(answer, index >> 16); lpar >= 0; lpar = next_lpar(answer, lpar + 1)) {
		u32 count = lpar && lpar <= machine->partitions ? pvm_indexes(machine, 3, lpar) : 1;

		vcpu = next_below(answer, lpar == index >> 16 ? index & U16_MAX : 0, count);
		if (vcpu >= 0)
			return lpar << 16 | vcpu;
	}
	return -1;
}

static s64 next_index(const struct answer *answer, u64 index)
{
	switch (answer->request->index) {
	case INFO_PROCESSOR:
		return next_below(answer, index, answer->machine->cores);
	case INFO_CHIP:
		return next_below(answer, index, pvm_indexes(answer->machine, 1, 0));
	case INFO_LPAR:
		return next_lpar(answer, index);
	case INFO_VCPU:
		return next_vcpu(answer, index);
	default:
		return index ? -1 : 0;
	}
}

static u64 own_index(const struct answer *answer)
{
	u32 turn = info_has(answer->firmware, INFO_WANDERING) ? answer->firmware->turn % 2 : 0;

	switch (answer->request->index) {
	case INFO_LPAR:
		return PVM_OWN_LPAR;
	case INFO_VCPU:
		return PVM_OWN_LPAR << 16;
	case INFO_PROCESSOR:
		return turn % answer->machine->cores;
	default:
		return turn % pvm_indexes(answer->machine, 1, 0);
	}
}

static u32 element_size(const struct answer *answer, u32 index)
{
	return answer->size + (answer->request->number == 0xb1 ?
			       INFO_ENTRY_SIZE * info_domains_of(answer->machine, index) : 0);
}

static void put_element(const struct answer *answer, u32 index, u8 *element)
{
	const struct info_firmware *firmware = answer->firmware;
	const struct info_request *request = answer->request;
	struct info_counter counter = { request, index };
	u32 id = info_has(firmware, INFO_BAD_LABEL) ? 0 : index, i;
	u8 *at = element + request->counters_at;

	memset(element, 0, element_size(answer, index));
	for (i = 0; i < request->id_size && i < sizeof(id); i++)
		element[request->id_at + request->id_size - 1 - i] = id >> 8 * i;
	for (; counter.which < request->counters; counter.which++, at += 8) {
		u64 now_us = info_has(firmware, INFO_NO_SNAPSHOT) ? pvm_now_us(answer->machine) :
								  answer->now_us;

		if (request->number == 0xf4 && counter.which && info_has(firmware, INFO_TLBIE_LATER))
			at += 8;
		put_unaligned_be64(info_value(answer->machine, firmware, &counter, now_us), at);
	}
	info_describe(answer->machine, firmware, request->number, index, element);
	if (request->number == 0xb1)
		memmove(element + answer->size, element + request->size,
			element_size(answer, index) - answer->size);
}

static long refuse(u8 *buf, bool as_parameter)
{
	if (as_parameter)
		return FWPMU_H_PARAMETER;
	put_unaligned_be32(DETAIL_NOT_AVAILABLE, buf + 12);
	return FWPMU_H_NOT_AVAILABLE;
}

static s64 index_after(const struct answer *answer, s64 index)
{
	return answer->one ? -1 : next_index(answer, index + 1);
}

static long put_elements(const struct answer *answer, s64 first, u8 *buf, size_t size)
{
	const struct info_firmware *firmware = answer->firmware;
	size_t room = min_t(size_t, size, firmware->room) - HEAD, used = 0, at = 0;
	bool reversed = info_has(firmware, INFO_ELEMENTS_REVERSED) && answer->request->id_size &&
			answer->request->number != 0xb1;
	bool cuts = info_has(firmware, INFO_CUT_ELEMENT) || info_has(firmware, INFO_CUT_COUNTED);
	u32 count = 0;
	s64 index, end;

	for (end = first; end >= 0 && element_size(answer, end) <= room - used;
	     end = index_after(answer, end))
		used += element_size(answer, end);
	for (index = first; index != end; index = index_after(answer, index), count++) {
		put_element(answer, index, buf + HEAD + (reversed ? used - at - answer->size : at));
		at += element_size(answer, index);
	}

	if (end >= 0 && cuts && used < room && room == size - HEAD) {
		u8 cut[SIZE_MAX_ONE];

		put_element(answer, end, cut);
		memcpy(buf + HEAD + used, cut, room - used);
		count += info_has(firmware, INFO_CUT_COUNTED);
	}
	put_unaligned_be16(info_has(firmware, INFO_BAD_COUNT) ? U16_MAX : count, buf + 10);
	put_unaligned_be16(info_has(firmware, INFO_BAD_SIZE) ? 0 : answer->size, buf + 16);
	if (end < 0 || (!used && size < HEAD + answer->size && info_has(firmware, INFO_SMALL_SUCCEEDS)))
		return FWPMU_H_SUCCESS;
	put_unaligned_be32(DETAIL_TOO_SMALL, buf + 12);
	return FWPMU_H_PARAMETER;
}

static u32 size_of(const struct info_firmware *firmware, const struct info_request *request)
{
	bool longer = request->number == 0xf4 && info_has(firmware, INFO_TLBIE_LATER);

	/* Linux asks for this one with just enough room. */
	if (request->number != 0x40 && info_has(firmware, INFO_LONGER_ELEMENTS))
		return request->size + LONGER_BY;
	return request->size + (longer ? 8 : 0);
}

long info_answer(const struct pvm_machine *machine, struct info_firmware *firmware, u8 *buf,
		size_t size)
{
	struct answer answer = { machine, firmware, .now_us = pvm_now_us(machine) };
	const struct info_request *request;
	u64 index;
	s64 first;

	if (size < HEAD || size > PVM_PAGE || memchr_inv(buf + 19, 0, HEAD - 19))
		return FWPMU_H_PARAMETER;
	request = info_request_of(get_unaligned_be32(buf));
	index = get_unaligned_be32(buf + 4);
	firmware->writes += get_unaligned_be32(buf) == WRITE_MMCRH;
	firmware->turn++;

	if (buf[18] > firmware->version && info_has(firmware, INFO_HIGH_VERSION_REFUSED))
		return FWPMU_H_PARAMETER;
	if (!is_offered(firmware, request, buf[18]))
		return refuse(buf, info_has(firmware, INFO_UNKNOWN_PARAMETER));
	if (request->number == 0x40 && index != INFO_CALLER)
		return refuse(buf, false);
	if (request->index == INFO_VCPU && (index == INFO_CALLER) != (get_unaligned_be16(buf + 8) == U16_MAX))
		return FWPMU_H_PARAMETER;
	if (!machine->privileged && !is_harmless(firmware, request, index))
		return FWPMU_H_AUTHORITY;

	answer.request = request;
	answer.size = size_of(firmware, request);
	answer.one = index == INFO_CALLER || !machine->privileged;
	if (request->index == INFO_NOTHING)
		index = 0;
	else if (index == INFO_CALLER)
		index = own_index(&answer);
	else if (request->index == INFO_VCPU)
		index = index << 16 | get_unaligned_be16(buf + 8);

	first = next_index(&answer, index);
	if (!machine->privileged && first != (s64)index)
		return FWPMU_H_AUTHORITY;
	if (first < 0 && (info_has(firmware, INFO_END_PARAMETER) || info_has(firmware, INFO_END_NOT_AVAILABLE)))
		return refuse(buf, info_has(firmware, INFO_END_PARAMETER));

	memset(buf + 10, 0, 8);
	buf[19] = firmware->version;
	if (first >= 0 && request->index == INFO_VCPU) {
		put_unaligned_be32(first >> 16, buf + 4);
		put_unaligned_be16(first, buf + 8);
	} else if (first >= 0 && request->index != INFO_NOTHING) {
		put_unaligned_be32(first, buf + 4);
	}
	return put_elements(&answer, first, buf, size);
}
