// SPDX-License-Identifier: GPL-2.0
/* Each PMU's struct profile_format. */
#include "lib/profile/part.h"

extern const struct profile_format hv_24x7_format, hv_gpci_format, imc_format, cpum_cf_format;

const struct profile_format *format_of(const struct family *family)
{
	static const struct profile_format none;

	return family_table((const void *[]){
		&hv_24x7_format, &hv_gpci_format, &imc_format, &cpum_cf_format, NULL
	}, family, &none);
}
