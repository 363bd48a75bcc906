/* SPDX-License-Identifier: GPL-2.0 */
/* imc: the counters that a PowerNV chip's nest units post to memory. */
#ifndef FAMILY_IMC_IMC_H
#define FAMILY_IMC_IMC_H

#include "family/family.h"

extern const struct family imc_family;

/* Play the flattened device tree in this file. */
void imc_use_tree(struct part *part, const char *path);

#endif /* FAMILY_IMC_IMC_H */
