/* SPDX-License-Identifier: GPL-2.0 */
/* What boot firmware makes of an IMC catalog. */
#ifndef SIM_IMC_BOOT_H
#define SIM_IMC_BOOT_H

#include "tree.h"

#define SIM_IMC_MAX_CHIPS	64
#define SIM_IMC_CONTROL_BYTES	48

/* The codes of real catalogs all lie in the first 4 KiB. */
#define SIM_IMC_MOVING_WORDS	512

/* The default catalog's counter of fabric cycles */
#define SIM_IMC_CYCLES		0x80
#define SIM_IMC_DEFAULT_ROOM	8192

struct sim_imc_chips {
	unsigned int count;
	u32 ids[SIM_IMC_MAX_CHIPS];
};

/**
 * struct sim_imc_plan - where the microcode of each chip works
 * @chips: the chips; those of the user come first
 * @populated: how many of them have CPUs
 * @homers: address of each one's firmware memory
 * @offset: of the window in that memory
 * @size: of the window; 0 if the catalog describes none
 * @has_control: false for the 2016 binding
 * @control: offset of the control block in the window
 * @update_counts: the words that count updates, not events
 */
struct sim_imc_plan {
	struct sim_imc_chips chips;
	unsigned int populated;
	u64 homers[SIM_IMC_MAX_CHIPS];
	u32 offset;
	u32 size;
	bool has_control;
	u32 control;
	bool update_counts[SIM_IMC_MOVING_WORDS];
};

const char *sim_imc_boot(struct sim_tree *tree, const struct sim_imc_chips *wanted,
			 struct sim_imc_plan *plan);

/* Write the default catalog to SIM_IMC_DEFAULT_ROOM bytes.  Returns its size. */
size_t sim_imc_default_catalog(void *blob);

#endif /* SIM_IMC_BOOT_H */
