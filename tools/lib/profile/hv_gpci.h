/* SPDX-License-Identifier: GPL-2.0 */
/* hv_gpci's part of a profile: the modes and entitlements of simulated partitions. */
#ifndef PROFILE_HV_GPCI_H
#define PROFILE_HV_GPCI_H

#include <sim/hv_gpci/totals.h>

#include "lib/pmu/hv_gpci.h"

struct entitlements {
	struct info_entitlement of[PVM_MAX_LPARS + 1];
};

/* The words of one line "LIST MODE [UNITS]".  Returns NULL, or what is wrong as a string to free. */
char *entitlements_parse(struct entitlements *set, const struct strings *words);
void entitlements_simulated(struct entitlements *set);

#endif /* PROFILE_HV_GPCI_H */
