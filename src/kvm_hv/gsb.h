/* SPDX-License-Identifier: GPL-2.0 */
/* Guest state buffers, as Documentation/arch/powerpc/kvm-nested.rst has them. */
#ifndef KVM_HV_GSB_H
#define KVM_HV_GSB_H

#include <fwpmu/pure.h>

/* The host-wide values, in the order of their ids and of perf's configs. */
enum gsb_value {
	GSB_HEAP,
	GSB_HEAP_MAX,
	GSB_PAGETABLE,
	GSB_PAGETABLE_MAX,
	GSB_PAGETABLE_RECLAIM,
	GSB_VALUES
};

#define GSB_HEADER_SIZE		4	/* number of elements */
#define GSB_ELEMENT_HEADER_SIZE	4	/* id, size of the value */
#define GSB_REQUEST_SIZE	(GSB_HEADER_SIZE + GSB_VALUES * (GSB_ELEMENT_HEADER_SIZE + 8))

/* Build the request for all values in GSB_REQUEST_SIZE bytes. */
void gsb_build(u8 *buf);

/*
 * Read a reply.  Returns a mask of the @values that it holds, which is 0 for
 * a malformed one.
 */
unsigned int gsb_parse(const u8 *buf, size_t size, u64 values[GSB_VALUES]);

#endif /* KVM_HV_GSB_H */
