/* SPDX-License-Identifier: GPL-2.0 */
/* Each PMU's struct profile_format. */
#ifndef PROFILE_LIST_H
#define PROFILE_LIST_H

#include "lib/profile/part.h"

/* A family without one gets one that is empty. */
const struct profile_format *format_of(const struct family *family);

#endif /* PROFILE_LIST_H */
