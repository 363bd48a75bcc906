// SPDX-License-Identifier: GPL-2.0
/*
 * The task that runs in a chip's on-chip controller: at each tick it serves
 * the control block and, while it is running, posts the counters.
 */
#include <linux/jiffies.h>
#include <linux/slab.h>
#include <linux/vmalloc.h>

#include "microcode.h"
#include "../sim.h"

enum { INITIALISING, RUNNING, PAUSED, BAD_SPEED, BAD_MODE };
enum { NOTHING, RESUME, PAUSE, CLEAR };

#define SLOWEST_SPEED	11
#define LAST_MODE	1
#define STARTUP_MS	20

/* With the usual scale of 256, a fabric at 2 GHz and some 8 GB/s of memory. */
#define CYCLES_PER_MS	7812
#define LEAST_PER_MS	32

static u64 counter_key(const struct sim_imc_chip *chip, size_t index)
{
	return sim_mix((u64)chip->id << 32 | index);
}

/* NULL if there is no counter at that offset. */
__be64 *sim_imc_chip_counter(struct sim_imc_chip *chip, u64 offset)
{
	__be64 *word;

	if (offset % 8 || offset / 8 >= chip->count)
		return NULL;

	word = &chip->words[offset / 8];
	if (chip->control && word >= chip->control &&
	    word < chip->control + SIM_IMC_CONTROL_BYTES / 8)
		return NULL;
	return word;
}

static u64 get(const struct sim_imc_chip *chip, enum sim_imc_word word)
{
	return sim_imc_load(&chip->control[word]);
}

static void set(struct sim_imc_chip *chip, enum sim_imc_word word, u64 value)
{
	sim_imc_store(&chip->control[word], value);
}

static bool is_running(const struct sim_imc_chip *chip)
{
	return !chip->control || get(chip, SIM_IMC_STATUS) == RUNNING;
}

int sim_imc_chip_set_rate(struct sim_imc_chip *chip, u64 offset, u64 rate)
{
	if (!sim_imc_chip_counter(chip, offset))
		return -EINVAL;
	if (offset / 8 >= SIM_IMC_MOVING_WORDS || chip->update_counts[offset / 8])
		return -ERANGE;
	chip->rates[offset / 8] = rate;
	return 0;
}

/* The update counts rise even on a frozen machine, since the task still runs. */
static void post(struct sim_imc_chip *chip)
{
	u64 now_us = sim_clock_us(), then_us = chip->posted_us;
	const bool *update_counts = chip->update_counts;
	size_t i, moving = min_t(size_t, chip->count, SIM_IMC_MOVING_WORDS);

	chip->posted_us = now_us;
	if (chip->stalled || !is_running(chip))
		return;

	for (i = 0; i < moving; i++) {
		__be64 *word;
		u64 more = 1;

		if (!update_counts[i]) {
			if (now_us == then_us)
				continue;
			more = sim_counted(chip->rates[i], now_us) -
			       sim_counted(chip->rates[i], then_us);
		}
		word = sim_imc_chip_counter(chip, 8 * i);
		if (word)
			sim_imc_store(word, sim_imc_load(word) + more);
	}
}

static void initialise(struct sim_imc_chip *chip)
{
	set(chip, SIM_IMC_STATUS, INITIALISING);
	chip->starting = true;
	chip->ready = jiffies + msecs_to_jiffies(STARTUP_MS);
}

static void wipe(struct sim_imc_chip *chip)
{
	size_t i;

	if (chip->control)
		initialise(chip);
	for (i = 0; i < chip->count; i++)
		if (sim_imc_chip_counter(chip, 8 * i))
			sim_imc_store(&chip->words[i], 0);
}

/* A restart of the controller also forgets a command that was waiting. */
void sim_imc_chip_restart(struct sim_imc_chip *chip)
{
	chip->stalled = false;
	wipe(chip);
	if (chip->control)
		set(chip, SIM_IMC_COMMAND, NOTHING);
}

/* Posting a command is the nearest thing to a firmware call that IMC has. */
void sim_imc_chip_command(struct sim_imc_chip *chip, u64 command)
{
	long code;

	set(chip, SIM_IMC_COMMAND, command);
	chip->fault = command && sim_call_fails(&sim_imc, &code) ? code : 0;
}

static void serve_mailbox(struct sim_imc_chip *chip)
{
	u64 command = get(chip, SIM_IMC_COMMAND);

	if (command == NOTHING || chip->fault == SIM_IMC_DEAF)
		return;

	if (chip->fault) {
		chip->fault = 0;
	} else if (command == CLEAR) {
		wipe(chip);
	} else {
		chip->starting = false;
		set(chip, SIM_IMC_STATUS, command == RESUME ? RUNNING : PAUSED);
		/* An unknown command pauses, and is left where it is. */
		if (command > CLEAR)
			return;
	}
	set(chip, SIM_IMC_COMMAND, NOTHING);
}

/* A new speed wipes the counters; a new mode only stops them for a moment. */
static void follow_settings(struct sim_imc_chip *chip)
{
	u64 speed = get(chip, SIM_IMC_SPEED), mode = get(chip, SIM_IMC_MODE);

	if (speed != chip->speed)
		wipe(chip);
	else if (mode != chip->mode)
		initialise(chip);
	chip->speed = speed;
	chip->mode = mode;

	if (speed > SLOWEST_SPEED || mode > LAST_MODE) {
		chip->starting = false;
		set(chip, SIM_IMC_STATUS, mode > LAST_MODE ? BAD_MODE : BAD_SPEED);
	} else if (chip->starting && time_after(jiffies, chip->ready)) {
		chip->starting = false;
		set(chip, SIM_IMC_STATUS, RUNNING);
	}
}

static bool run_task(struct sim_imc_chip *chip)
{
	post(chip);
	if (chip->stalled)
		return false;
	if (chip->control) {
		serve_mailbox(chip);
		follow_settings(chip);
	}
	return chip->starting || is_running(chip);
}

/* Returns whether there will be work at the next tick, with nobody asking. */
bool sim_imc_chip_tick(struct sim_imc_chip *chip)
{
	u64 command;

	if (!chip->opal)
		return run_task(chip);

	command = sim_imc_load(&chip->opal[SIM_IMC_COMMAND]);
	if (command) {
		sim_imc_store(&chip->opal[SIM_IMC_COMMAND], NOTHING);
		sim_imc_chip_command(chip, command);
	}
	run_task(chip);
	sim_imc_store(&chip->opal[SIM_IMC_STATUS], get(chip, SIM_IMC_STATUS));
	return true;
}

/* As skiboot leaves it: paused, with counts from the time since power-on. */
int sim_imc_chip_init(struct sim_imc_chip *chip, u32 id, const struct sim_imc_plan *plan)
{
	size_t i;

	*chip = (struct sim_imc_chip) {
		.id = id,
		.count = plan->size / 8,
		.update_counts = plan->update_counts,
		.posted_us = sim_clock_us(),
	};
	if (!chip->count)
		return 0;

	chip->words = __vmalloc(plan->size, GFP_KERNEL | __GFP_ZERO | __GFP_NOWARN);
	chip->rates = kcalloc(SIM_IMC_MOVING_WORDS, sizeof(*chip->rates), GFP_KERNEL);
	if (!chip->words || !chip->rates)
		return -ENOMEM;

	for (i = 0; i < SIM_IMC_MOVING_WORDS; i++)
		chip->rates[i] = SIM_PER_MS(LEAST_PER_MS + counter_key(chip, i) % 64);
	chip->rates[SIM_IMC_CYCLES / 8] = SIM_PER_MS(CYCLES_PER_MS);

	if (plan->has_control) {
		chip->control = &chip->words[plan->control / 8];
		set(chip, SIM_IMC_STATUS, PAUSED);
		set(chip, SIM_IMC_AVAILABLE, U64_MAX);
	}
	for (i = 0; i < chip->count; i++)
		if (sim_imc_chip_counter(chip, 8 * i) &&
		    (i >= SIM_IMC_MOVING_WORDS || !chip->update_counts[i]))
			chip->words[i] = cpu_to_be64(counter_key(chip, i) >> 24);
	return 0;
}

/* Work in another's memory from now on. */
void sim_imc_chip_move(struct sim_imc_chip *chip, __be64 *words)
{
	if (chip->borrowed)
		return;
	memcpy(words, chip->words, chip->count * sizeof(*words));
	chip->control = words + (chip->control - chip->words);
	vfree(chip->words);
	chip->words = words;
	chip->borrowed = true;
}

void sim_imc_chip_free(struct sim_imc_chip *chip)
{
	kfree(chip->rates);
	if (!chip->borrowed)
		vfree(chip->words);
}
