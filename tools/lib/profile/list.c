// SPDX-License-Identifier: GPL-2.0
/* Each PMU's struct profile_format. */
#include "lib/profile/list.h"

extern const struct profile_format hv_24x7_format, imc_format, cpum_cf_format;

const struct profile_format *format_of(const struct family *family)
{
	static const struct profile_format none, *const all[] = {
		&hv_24x7_format, &imc_format, &cpum_cf_format,
	};

	for (size_t i = 0; i < ARRAY_SIZE(all); i++)
		if (all[i]->family == family)
			return all[i];
	return &none;
}
