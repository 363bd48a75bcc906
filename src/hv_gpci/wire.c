// SPDX-License-Identifier: GPL-2.0
/*
 * One buffer holds the request and then the reply: a header, and elements from
 * the index asked for until the buffer is full.  An absent index is no error,
 * and is passed over.  So only its label says whose an element is.
 */
#include "wire.h"

#define BUFFER_TOO_SMALL	0x1b

struct header {
	__be32 request;
	__be32 index;		/* comes back as that of the first element */
	__be16 secondary;
	__be16 count;
	__be32 detail;
	__be16 size;
	u8 version_in;
	u8 version_out;
	u8 reserved[12];
} __packed;

static_assert(sizeof(struct header) == GPCI_HEADER, "the header is packed");

/* 0x80001000 writes a register of every processor, and so may any that we do not know. */
static const struct gpci_layout layouts[] = {
	{ 0x10,			"processor",	0x2c, 4 },
	{ GPCI_PARTITION_TIMES,	"partition",	0, 8 },
	{ 0x30,			"partition",	0, 8 },
	{ GPCI_CAPABILITIES },
	{ 0x50,			"chip",		0, 4 },
	{ 0x60,			"chip",		0, 4 },
	{ 0x70,			"chip",		0, 4 },
	{ 0x80,			"chip",		0, 4 },
	{ GPCI_PROCESSORS,	"processor",	0, 4 },
	{ 0x91,			"processor",	0, 4 },
	{ 0x94,			"processor",	0, 4 },
	{ 0x95,			"partition",	0, 2 },
	{ GPCI_VIRTUAL_CPUS,	"partition",	0, 4 },	/* the partition, then the CPU */
	{ GPCI_DOMAINS,		"domain",	0, 2 },
	{ GPCI_PLACEMENT,	"partition",	0, 2 },
	{ 0xc0 },
	{ GPCI_BUSES,		"chip",		0, 4 },
	{ 0xe0,			"partition",	0, 2 },
	{ 0xf0 },
	{ 0xf4 },
	{ 0x100,		"partition",	0, 2 },
	{ 0x80002000,		"processor" },
};

const struct gpci_layout *gpci_layout_of(u32 request)
{
	size_t i;

	for (i = 0; i < ARRAY_SIZE(layouts); i++)
		if (layouts[i].request == request)
			return &layouts[i];
	return NULL;
}

/* All is cleared, so that nothing of an earlier reply can pass for a part of this one. */
void gpci_build(struct gpci_reply *reply)
{
	struct header *header = memset(reply->buf, 0, GPCI_BUFFER);

	header->request = cpu_to_be32(reply->asked.layout->request);
	header->index = cpu_to_be32(reply->asked.index);
	header->secondary = cpu_to_be16(reply->asked.secondary);
	header->version_in = reply->asked.version;
}

u64 gpci_field(const struct gpci_reply *reply, size_t at, unsigned int length)
{
	const u8 *byte = reply->buf + GPCI_HEADER + at;
	u64 value = 0;

	if (length == sizeof(value))
		return get_unaligned_be64(byte);
	while (length--)
		value = value << 8 | *byte++;
	return value;
}

/* Where elements have none, that of the first stands for all. */
u64 gpci_label(const struct gpci_reply *reply, size_t at)
{
	const struct gpci_layout *layout = reply->asked.layout;

	if (layout->label_size)
		return gpci_field(reply, at + layout->label_at, layout->label_size);
	return layout->place ? be32_to_cpu(((const struct header *)reply->buf)->index) : 0;
}

/* The label of the element that is asked for; 0 if any will do */
u64 gpci_label_wanted(const struct gpci_question *question)
{
	if (!question->layout->place || question->index == GPCI_OWN)
		return 0;
	if (question->layout->request == GPCI_VIRTUAL_CPUS)
		return (u64)question->index << 16 | question->secondary;
	return question->index;
}

/* With its entries.  More than the buffer has if they make no sense. */
size_t gpci_element_size(const struct gpci_reply *reply, size_t at)
{
	u64 entries, each;

	if (reply->asked.layout->request != GPCI_PLACEMENT || at + reply->size > GPCI_ROOM)
		return reply->size;
	entries = gpci_field(reply, at + GPCI_ENTRIES_AT, 2);
	each = gpci_field(reply, at + GPCI_ENTRY_SIZE_AT, 2) ?: GPCI_BUFFER;
	return reply->size + entries * each;
}

static const char *take_elements(struct gpci_reply *reply, unsigned int count)
{
	const struct gpci_layout *layout = reply->asked.layout;
	bool entries = layout->request == GPCI_PLACEMENT;
	unsigned int least = entries ? GPCI_ENTRY_SIZE_AT + 2 : layout->label_at + layout->label_size;
	u64 wanted = gpci_label_wanted(&reply->asked);

	if (count && reply->size < max(least, 1U))
		return "elements that are too short";
	/* Nothing would show that the last of these has lost entries. */
	if (entries && reply->more && count > 1)
		count--;

	for (; reply->count < count; reply->count++) {
		size_t size = gpci_element_size(reply, reply->used);
		u64 label;

		if (size > GPCI_ROOM - reply->used)
			break;
		label = gpci_label(reply, reply->used);
		if (label < wanted || label > U32_MAX)
			return "an element that was not asked for";
		reply->last = max(reply->last, label);
		reply->used += size;
	}
	/* Firmware may count the one that it has cut off. */
	if (reply->count + reply->more < count)
		return "more elements than fit";
	return reply->more && !reply->count ? "no element, though there are some" : NULL;
}

/**
 * gpci_parse() - judge a reply, whose status has been set
 * @reply: the reply
 *
 * Return: 0; -EPERM if the partition may not ask this; -ENXIO for a refusal that
 * may only mean that there is nothing from this index on; else -EIO.
 */
int gpci_parse(struct gpci_reply *reply)
{
	const struct header *header = (const void *)reply->buf;

	reply->detail = be32_to_cpu(header->detail);
	reply->size = be16_to_cpu(header->size);
	reply->more = reply->status == FWPMU_H_PARAMETER && reply->detail == BUFFER_TOO_SMALL;
	reply->damage = NULL;
	reply->count = 0;
	reply->used = 0;
	reply->last = 0;

	if (!reply->status || reply->more) {
		reply->damage = take_elements(reply, be16_to_cpu(header->count));
		return reply->damage ? -EIO : 0;
	}
	if (reply->status == FWPMU_H_PARAMETER || reply->status == FWPMU_H_NOT_AVAILABLE)
		return -ENXIO;
	return reply->status == FWPMU_H_AUTHORITY ? -EPERM : -EIO;
}

/* Ask next for what follows a good reply.  False if nothing does. */
bool gpci_ask_on(struct gpci_reply *reply)
{
	bool pairs = reply->asked.layout->request == GPCI_VIRTUAL_CPUS;
	u64 next = reply->last + 1;

	reply->asked.index = pairs ? next >> 16 : next;
	reply->asked.secondary = pairs ? next : 0;
	return reply->more && next < GPCI_OWN;
}
