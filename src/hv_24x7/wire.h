/* SPDX-License-Identifier: GPL-2.0 */
/* The two buffers of H_GET_24X7_DATA.  Each is HV24X7_PAGE_SIZE bytes. */
#ifndef HV24X7_WIRE_H
#define HV24X7_WIRE_H

#include "plan.h"

/**
 * struct hv24x7_reply - what a result buffer says besides the values
 * @config_id: the machine's configuration instance
 * @catalog_version: the catalog in force
 * @detail: firmware's reason for a failure, which is opaque
 * @blamed: the request at fault, or NULL
 */
struct hv24x7_reply {
	u64 config_id;
	u64 catalog_version;
	u32 detail;
	const struct hv24x7_rect *blamed;
};

void hv24x7_encode(const struct hv24x7_layout *layout,
		   const struct hv24x7_call *call, void *request, void *result);
const char *hv24x7_decode(const struct hv24x7_layout *layout,
			  struct hv24x7_call *call, const void *result,
			  struct hv24x7_reply *reply);
void hv24x7_decode_failure(const struct hv24x7_call *call, const void *result,
			   struct hv24x7_reply *reply);

#endif /* HV24X7_WIRE_H */
