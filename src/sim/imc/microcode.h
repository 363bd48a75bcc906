/* SPDX-License-Identifier: GPL-2.0 */
/* The simulated microcode of one chip.  Its caller keeps others out. */
#ifndef SIM_IMC_MICROCODE_H
#define SIM_IMC_MICROCODE_H

#include "boot.h"

/* Words of the control block */
enum sim_imc_word {
	SIM_IMC_STATUS,
	SIM_IMC_COMMAND,
	SIM_IMC_SPEED,
	SIM_IMC_AVAILABLE,
	SIM_IMC_MODE,
};

/* Codes of an ordered failure; any other is taken for SIM_IMC_LOST */
#define SIM_IMC_DEAF	1	/* the command stays in the mailbox */
#define SIM_IMC_LOST	2	/* it is taken out, and has no effect */

/**
 * struct sim_imc_chip - one chip
 * @id: its id
 * @words: its window, which is the only record of its counters
 * @borrowed: that is not its own memory
 * @count: the number of words
 * @rates: of the first SIM_IMC_MOVING_WORDS of them
 * @update_counts: which of those are no counters
 * @control: the control block among them, or NULL
 * @opal: another control block that stands for it, or NULL
 * @fault: what is to become of the command in the mailbox, or 0
 * @speed: the setting in force
 * @mode: likewise
 * @stalled: its task does not run, whatever its status says
 * @starting: it is initialising, until ...
 * @ready: ... this time, in jiffies
 * @posted_us: the simulated time up to which the counters are posted
 */
struct sim_imc_chip {
	u32 id;
	__be64 *words;
	bool borrowed;
	size_t count;
	u64 *rates;
	const bool *update_counts;
	__be64 *control;
	__be64 *opal;
	long fault;
	u64 speed;
	u64 mode;
	bool stalled;
	bool starting;
	unsigned long ready;
	u64 posted_us;
};

int sim_imc_chip_init(struct sim_imc_chip *chip, u32 id, const struct sim_imc_plan *plan);
void sim_imc_chip_move(struct sim_imc_chip *chip, __be64 *words);
void sim_imc_chip_free(struct sim_imc_chip *chip);
__be64 *sim_imc_chip_counter(struct sim_imc_chip *chip, u64 offset);
int sim_imc_chip_set_rate(struct sim_imc_chip *chip, u64 offset, u64 rate);
void sim_imc_chip_restart(struct sim_imc_chip *chip);
void sim_imc_chip_command(struct sim_imc_chip *chip, u64 command);
bool sim_imc_chip_tick(struct sim_imc_chip *chip);

static inline u64 sim_imc_load(const __be64 *word)
{
	return be64_to_cpu(READ_ONCE(*word));
}

/* The driver reads without a lock, and relies on the order of these stores. */
static inline void sim_imc_store(__be64 *word, u64 value)
{
	/* Pairs with the driver's dma_rmb(). */
	smp_wmb();
	WRITE_ONCE(*word, cpu_to_be64(value));
}

#endif /* SIM_IMC_MICROCODE_H */
