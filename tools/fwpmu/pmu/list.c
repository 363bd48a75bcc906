// SPDX-License-Identifier: GPL-2.0
/* Each PMU's struct server. */
#include "fwpmu/pmu/server.h"

extern const struct server kvm_hv_server, hv_24x7_server, hv_gpci_server, imc_server,
	cpum_cf_server;

const struct server *server_of(const struct family *family)
{
	static const struct server none;

	return family_table((const void *[]){
		&kvm_hv_server, &hv_24x7_server, &hv_gpci_server, &imc_server, &cpum_cf_server, NULL
	}, family, &none);
}
