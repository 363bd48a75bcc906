/* SPDX-License-Identifier: GPL-2.0 */
/* A 24x7 catalog that is made from a list of events. */
#ifndef SIM_PMU_HV_24X7_CATALOG_TEXT_H
#define SIM_PMU_HV_24X7_CATALOG_TEXT_H

#include "lib/base/file.h"

/* Dies with the cause if the list at @path is wrong. */
struct blob catalog_from_text(const char *path);

#endif /* SIM_PMU_HV_24X7_CATALOG_TEXT_H */
