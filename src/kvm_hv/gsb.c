// SPDX-License-Identifier: GPL-2.0
#include "gsb.h"

#define GSID_NOP		0x0000
#define GSID_FIRST_HOST_WIDE	0x0800

/* No pool has this many bytes, so it shows a value that was never written. */
#define GSB_UNANSWERED		0xa5a5a5a5a5a5a5a5ULL

void gsb_build(u8 *buf)
{
	unsigned int i;

	put_unaligned_be32(GSB_VALUES, buf);
	buf += GSB_HEADER_SIZE;

	for (i = 0; i < GSB_VALUES; i++) {
		put_unaligned_be16(GSID_FIRST_HOST_WIDE + i, buf);
		put_unaligned_be16(sizeof(u64), buf + 2);
		put_unaligned_be64(GSB_UNANSWERED, buf + GSB_ELEMENT_HEADER_SIZE);
		buf += GSB_ELEMENT_HEADER_SIZE + sizeof(u64);
	}
}

unsigned int gsb_parse(const u8 *buf, size_t size, u64 values[GSB_VALUES])
{
	unsigned int seen = 0, answered = 0, which;
	size_t at = GSB_HEADER_SIZE;
	u16 id, len;
	u32 count;

	if (size < GSB_HEADER_SIZE)
		return 0;

	for (count = get_unaligned_be32(buf); count; count--, at += len) {
		if (size - at < GSB_ELEMENT_HEADER_SIZE)
			return 0;
		id = get_unaligned_be16(buf + at);
		len = get_unaligned_be16(buf + at + 2);
		at += GSB_ELEMENT_HEADER_SIZE;
		if (size - at < len)
			return 0;
		if (id == GSID_NOP)
			continue;

		which = id - GSID_FIRST_HOST_WIDE;
		if (which >= GSB_VALUES || len != sizeof(u64) || (seen & BIT(which)))
			return 0;

		seen |= BIT(which);
		values[which] = get_unaligned_be64(buf + at);
		if (values[which] != GSB_UNANSWERED)
			answered |= BIT(which);
	}
	return answered;
}
