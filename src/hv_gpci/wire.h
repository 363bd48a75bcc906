/* SPDX-License-Identifier: GPL-2.0 */
/* The bytes of H_GET_PERF_COUNTER_INFO. */
#ifndef GPCI_WIRE_H
#define GPCI_WIRE_H

#include <fwpmu/pure.h>
#include <fwpmu/hcall.h>

/* No other length is known to work. */
#define GPCI_BUFFER		4096
#define GPCI_HEADER		32
#define GPCI_ROOM		(GPCI_BUFFER - GPCI_HEADER)
/* The index of the caller's partition, or of the processor or chip that it runs on */
#define GPCI_OWN		U32_MAX

#define GPCI_PARTITION_TIMES	0x20
#define GPCI_CAPABILITIES	0x40
#define GPCI_PROCESSORS		0x90
#define GPCI_VIRTUAL_CPUS	0xa0
#define GPCI_DOMAINS		0xb0
#define GPCI_PLACEMENT		0xb1
#define GPCI_BUSES		0xd0

/* Of an element of GPCI_PLACEMENT: how many entries follow it, and the size of one */
#define GPCI_ENTRIES_AT		12
#define GPCI_ENTRY_SIZE_AT	14

/**
 * struct gpci_layout - a request that is known only to read
 * @request: its number
 * @place: what its index stands for, or NULL if that is unused
 * @label_at: where an element has its own index
 * @label_size: 0 if it has none
 */
struct gpci_layout {
	u32 request;
	const char *place;
	u8 label_at, label_size;
};

struct gpci_question {
	const struct gpci_layout *layout;
	u32 index;
	u16 secondary;
	u8 version;
};

/**
 * struct gpci_reply - one call
 * @asked: its question
 * @buf: GPCI_BUFFER bytes
 * @status: firmware's
 * @detail: its detail code
 * @damage: what is wrong with the bytes, or NULL
 * @size: of an element, without any entries
 * @count: whole elements
 * @used: their bytes
 * @last: the highest of their labels
 * @more: others follow that did not fit
 */
struct gpci_reply {
	struct gpci_question asked;
	u8 *buf;
	long status;
	u32 detail;
	const char *damage;
	unsigned int size, count, used;
	u64 last;
	bool more;
};

const struct gpci_layout *gpci_layout_of(u32 request);
void gpci_build(struct gpci_reply *reply);
int gpci_parse(struct gpci_reply *reply);

/* These take an offset from the first element, and are for a reply that has been parsed. */
size_t gpci_element_size(const struct gpci_reply *reply, size_t at);
u64 gpci_label(const struct gpci_reply *reply, size_t at);
u64 gpci_field(const struct gpci_reply *reply, size_t at, unsigned int length);

u64 gpci_label_wanted(const struct gpci_question *question);
bool gpci_ask_on(struct gpci_reply *reply);

#endif /* GPCI_WIRE_H */
