// SPDX-License-Identifier: GPL-2.0
// sources: src/kvm_hv/gsb.c
/* The guest state buffer reader. */
#include "../../src/kvm_hv/gsb.h"

int LLVMFuzzerTestOneInput(const u8 *data, size_t size);

/* Each value that is reported must stand in the buffer, behind its id. */
static void check(const u8 *buf, size_t size)
{
	u64 values[GSB_VALUES];
	unsigned int found = gsb_parse(buf, size, values), i;

	assert(found < BIT(GSB_VALUES));
	for (i = 0; i < GSB_VALUES; i++) {
		u8 element[12] = { 8, i, 0, 8 };
		size_t at = 0;

		if (!(found & BIT(i)))
			continue;
		put_unaligned_be64(values[i], element + 4);
		while (at + sizeof(element) <= size && memcmp(buf + at, element, sizeof(element)))
			at++;
		assert(at + sizeof(element) <= size);
	}
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	u8 damaged[GSB_REQUEST_SIZE];
	size_t i;

	check(data, size);

	gsb_build(damaged);
	for (i = 0; i < min(size, sizeof(damaged)); i++)
		damaged[i] ^= data[i];
	check(damaged, sizeof(damaged));
	return 0;
}
