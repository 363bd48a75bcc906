/* SPDX-License-Identifier: GPL-2.0 */
/* Why a PMU is missing or limited, and what to do about it. */
#ifndef FAMILY_ADVICE_H
#define FAMILY_ADVICE_H

#include "family/table.h"

struct advice advice_for(const struct family *family);
void advice_free(struct advice *advice);

#endif /* FAMILY_ADVICE_H */
