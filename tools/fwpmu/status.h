/* SPDX-License-Identifier: GPL-2.0 */
/* Which PMUs there are, why one is missing or limited, and what to do about it. */
#ifndef FWPMU_STATUS_H
#define FWPMU_STATUS_H

#include "fwpmu/pmu/server.h"
#include "lib/pmu/list.h"

void status_print(void);

struct advice advice_for(const struct family *family);
void advice_free(struct advice *advice);

#endif /* FWPMU_STATUS_H */
