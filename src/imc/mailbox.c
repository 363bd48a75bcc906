// SPDX-License-Identifier: GPL-2.0
/*
 * Resumes and pauses a chip's microcode.
 *
 * OPAL's calls for this are not exported, but all they do is store a command
 * in the control block.  That word is a mailbox with one slot: the microcode
 * polls it every 500 us, sets its status and then empties it.  Another writer
 * or a restart can replace a command, so only the status shows success.
 */
#include <linux/delay.h>

#include "imc.h"

#define IMC_NO_COMMAND	0
#define IMC_RESUME	1
#define IMC_PAUSE	2

/* One change of state sleeps IMC_POLLS times at most, whatever happens. */
#define IMC_POLL_US	500
#define IMC_POLLS	500
#define IMC_YIELD_POLLS	20
#define IMC_TRIES	4

const char *imc_state_text(u64 state)
{
	static const char *const texts[] = {
		[IMC_STARTING]	= "is initialising",
		[IMC_RUNNING]	= "is running",
		[IMC_PAUSED]	= "is paused",
		[IMC_BAD_SPEED]	= "has stopped at a bad speed setting",
		[IMC_BAD_MODE]	= "has stopped at a bad mode setting",
	};

	if (state == IMC_STALLED)
		return "says that it is running, but posts nothing";
	return state < ARRAY_SIZE(texts) ? texts[state] : "is in an unknown state";
}

static u64 imc_mailbox(struct imc_engine *engine)
{
	u64 command = be64_to_cpu(READ_ONCE(engine->control[IMC_MAILBOX]));

	/* The microcode sets the status before it empties the mailbox. */
	dma_rmb();
	return command;
}

static void imc_post(struct imc_engine *engine, u64 command)
{
	engine->machine->backend->store(&engine->control[IMC_MAILBOX], cpu_to_be64(command));
}

static bool imc_nap(unsigned int *polls)
{
	if (!*polls)
		return false;
	--*polls;
	usleep_range(IMC_POLL_US, 2 * IMC_POLL_US);
	return true;
}

/* Wait until the microcode can take a command. */
static int imc_wait_ready(struct imc_engine *engine, unsigned int *polls)
{
	unsigned int yield = IMC_YIELD_POLLS;
	u64 status;

	/* Let another's command go first; but an unknown one is never taken. */
	while (imc_mailbox(engine) && yield-- && imc_nap(polls))
		;

	while ((status = imc_engine_status(engine)) == IMC_STARTING)
		if (!imc_nap(polls))
			return -ETIMEDOUT;
	if (status != IMC_RUNNING && status != IMC_PAUSED)
		return -EIO;

	if (engine->original_status == IMC_STARTING)
		engine->original_status = status;
	return 0;
}

/* -EAGAIN: the command left the mailbox without having its effect. */
static int imc_send(struct imc_engine *engine, u64 command, u64 goal, unsigned int *polls)
{
	imc_post(engine, command);
	while (imc_mailbox(engine) == command) {
		if (!imc_nap(polls)) {
			/* Taken late, it would surprise the next user. */
			imc_post(engine, IMC_NO_COMMAND);
			return -ETIMEDOUT;
		}
	}
	return imc_engine_status(engine) == goal ? 0 : -EAGAIN;
}

/* Bring the microcode to IMC_RUNNING or IMC_PAUSED, on behalf of @pmu. */
int imc_command(struct imc_engine *engine, struct fwpmu_pmu *pmu, u64 goal)
{
	const char *name = goal == IMC_RUNNING ? "resume" : "pause";
	u64 command = goal == IMC_RUNNING ? IMC_RESUME : IMC_PAUSE;
	unsigned int tries, polls = IMC_POLLS;
	int err;

	lockdep_assert_held(&engine->lock);
	engine->last_user = pmu;

	for (tries = 0; tries < IMC_TRIES; tries++) {
		err = imc_wait_ready(engine, &polls);
		if (err) {
			fwpmu_account_failure(pmu, err, "chip %d: cannot %s: the microcode %s",
					      engine->chip, name,
					      imc_state_text(imc_engine_status(engine)));
			return err;
		}

		err = imc_send(engine, command, goal, &polls);
		fwpmu_account_call(pmu, name, err, 0);
		if (!err)
			return 0;

		fwpmu_account_failure(pmu, err, "chip %d: the microcode %s the %s command",
				      engine->chip, err == -EAGAIN ? "lost" : "did not take", name);
		if (err != -EAGAIN)
			return err;
	}
	return -EIO;
}
