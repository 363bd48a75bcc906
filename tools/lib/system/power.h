/* SPDX-License-Identifier: GPL-2.0 */
/* Which kind of Power machine this is. */
#ifndef SYSTEM_POWER_H
#define SYSTEM_POWER_H

#include "lib/base/file.h"

#define POWER_CHOICES	"power8 to power11"

static inline bool is_power_name(const char *name)
{
	struct strings names __autostrings =
		strings_split("power8 power9 power10 power11 e1080 powernv9 powernv10", " ");

	return strings_find(&names, name, strcasecmp) >= 0;
}

static inline bool is_pseries(void)
{
	return file_exists("%s/device-tree/rtas/ibm,hypertas-functions", procfs());
}

static inline bool is_qemu(void)
{
	char *model __autofree = file_line("%s/device-tree/model", procfs());

	return model && strcasestr(model, "qemu");
}

#endif /* SYSTEM_POWER_H */
