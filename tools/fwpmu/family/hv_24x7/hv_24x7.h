/* SPDX-License-Identifier: GPL-2.0 */
/* hv_24x7: PowerVM's counters of chips, cores and virtual CPUs. */
#ifndef FAMILY_HV_24X7_HV_24X7_H
#define FAMILY_HV_24X7_HV_24X7_H

#include "family/family.h"

extern const struct family hv_24x7_family;

#endif /* FAMILY_HV_24X7_HV_24X7_H */
