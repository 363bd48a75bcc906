// SPDX-License-Identifier: GPL-2.0
/* A 24x7 catalog in a file. */
#include <hv_24x7/catalog.h>

#include "lib/profile/hv_24x7/catalog_file.h"

struct blob catalog_load(const char *path)
{
	struct hv24x7_header header;
	const char *problem;
	struct blob blob = file_load(path);
	size_t size;

	if (!blob.size)
		die("%s is not a 24x7 catalog: it is empty", path);
	if (!starts_with(blob.data, "24x7"))
		die("%s is not a 24x7 catalog: it does not begin with '24x7'.  If it is compressed, unpack it.  If it is an IMC catalog, which is a device tree, run 'fwpmu sim start --imc-dtb FILE' and then 'perf list'",
		    path);
	problem = hv24x7_parse_header(blob.data, blob.size, &header);
	if (problem)
		die("%s is a damaged 24x7 catalog: %s", path, problem);

	size = (size_t)header.pages * HV24X7_PAGE_SIZE;
	if (blob.size < size)
		die("%s is truncated: it has %zu of %zu bytes", path, blob.size, size);
	blob.size = size;
	return blob;
}
