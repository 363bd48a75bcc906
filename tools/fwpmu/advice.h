/* SPDX-License-Identifier: GPL-2.0 */
/* Why a PMU is missing or limited, and what to do about it. */
#ifndef FWPMU_ADVICE_H
#define FWPMU_ADVICE_H

#include "fwpmu/pmu/server.h"
#include "lib/pmu/list.h"

struct advice advice_for(const struct family *family);
void advice_free(struct advice *advice);

#endif /* FWPMU_ADVICE_H */
