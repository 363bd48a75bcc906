// SPDX-License-Identifier: GPL-2.0
/* Each PMU's struct server. */
#include "fwpmu/pmu/list.h"

extern const struct server kvm_hv_server, hv_24x7_server, imc_server, cpum_cf_server;

const struct server *server_of(const struct family *family)
{
	static const struct server none, *const all[] = {
		&kvm_hv_server, &hv_24x7_server, &imc_server, &cpum_cf_server,
	};

	for (size_t i = 0; i < ARRAY_SIZE(all); i++)
		if (all[i]->family == family)
			return all[i];
	return &none;
}
