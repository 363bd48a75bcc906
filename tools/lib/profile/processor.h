/* SPDX-License-Identifier: GPL-2.0 */
/* A Power processor, by the upper half of its version register. */
#ifndef PROFILE_PROCESSOR_H
#define PROFILE_PROCESSOR_H

#include "lib/base/file.h"

#define POWER8E		0x4b
#define POWER9		0x4e
#define POWER10		0x80

static inline bool is_power8(unsigned int processor)
{
	return processor >= POWER8E && processor < POWER9;
}

/* Each gives 0 if it is not known.  The real one is so whatever mode it runs in. */
unsigned int processor_real(void);
unsigned int processor_simulated(void);
unsigned int processor_of_profile(const char *dir);
void processor_save(const char *dir, unsigned int processor);

/* Let perf take the simulated processor, or else @fallback, for its own. */
void processor_disguise(unsigned int fallback);

#endif /* PROFILE_PROCESSOR_H */
