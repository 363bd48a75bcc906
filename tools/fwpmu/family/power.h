/* SPDX-License-Identifier: GPL-2.0 */
/* Which kind of Power machine this is. */
#ifndef FAMILY_POWER_H
#define FAMILY_POWER_H

#include "system/file.h"

static inline bool is_pseries(void)
{
	return file_exists("%s/device-tree/rtas/ibm,hypertas-functions", procfs());
}

static inline bool is_qemu(void)
{
	char *model __autofree = file_line("%s/device-tree/model", procfs());

	return model && strcasestr(model, "qemu");
}

#endif /* FAMILY_POWER_H */
