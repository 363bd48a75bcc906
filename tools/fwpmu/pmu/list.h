/* SPDX-License-Identifier: GPL-2.0 */
/* Each PMU's struct server. */
#ifndef FWPMU_PMU_LIST_H
#define FWPMU_PMU_LIST_H

#include "fwpmu/pmu/server.h"

/* A family without one gets one that is empty. */
const struct server *server_of(const struct family *family);

#endif /* FWPMU_PMU_LIST_H */
