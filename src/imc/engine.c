// SPDX-License-Identifier: GPL-2.0
/*
 * Resumes and pauses a chip's microcode, and keeps an eye on it.
 *
 * OPAL's calls for this are not exported, but all they do is store a command
 * in the control block.  That word is a mailbox with one slot: the microcode
 * polls it every 500 us, sets its status and then empties it.  Another writer
 * or a restart can replace a command, so only the status shows success.
 */
#include <linux/delay.h>
#include <linux/slab.h>

#include "imc.h"

/* Words of the control block */
#define IMC_STATUS	0
#define IMC_MAILBOX	1

#define IMC_NO_COMMAND	0
#define IMC_RESUME	1
#define IMC_PAUSE	2

/* One change of state sleeps IMC_POLLS times at most, whatever happens. */
#define IMC_POLL_US	500
#define IMC_POLLS	500
#define IMC_YIELD_POLLS	20
#define IMC_TRIES	4

/*
 * The built-in driver pauses an engine when its own last event closes, and
 * nothing is counted until we notice.  Without it only faults are looked for.
 */
#define IMC_WATCH_SHARED_MS	10
#define IMC_WATCH_MS		100
#define IMC_WATCH_FAILED_MS	1000

const char *imc_status_text(u64 status)
{
	static const char *const texts[] = {
		[IMC_STARTING]	= "is initialising",
		[IMC_RUNNING]	= "is running",
		[IMC_PAUSED]	= "is paused",
		[IMC_BAD_SPEED]	= "has stopped at a bad speed setting",
		[IMC_BAD_MODE]	= "has stopped at a bad mode setting",
	};

	return status < ARRAY_SIZE(texts) ? texts[status] : "is in an unknown state";
}

/* Any context, NMI included. */
u64 imc_engine_status(struct imc_engine *engine)
{
	u64 status = be64_to_cpu(READ_ONCE(engine->control[IMC_STATUS]));

	if (unlikely(status == IMC_STARTING))
		atomic_inc(&engine->epoch);
	return status;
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

	if (engine->found == IMC_STARTING)
		engine->found = status;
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
static int imc_command(struct imc_engine *engine, struct fwpmu_pmu *pmu, u64 goal)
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
					      imc_status_text(imc_engine_status(engine)));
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

static void imc_watch_in(struct imc_engine *engine, unsigned int ms)
{
	queue_delayed_work(system_power_efficient_wq, &engine->watch, msecs_to_jiffies(ms));
}

static unsigned int imc_watch_period(struct imc_engine *engine)
{
	return engine->machine->shared ? IMC_WATCH_SHARED_MS : IMC_WATCH_MS;
}

/* Under open events: report each new outage once, and end a pause. */
static int imc_look(struct imc_engine *engine, struct fwpmu_pmu *pmu)
{
	u64 status = imc_engine_status(engine);
	struct imc_window *window;
	int err = 0;

	if (status != IMC_RUNNING && status != engine->seen)
		list_for_each_entry(window, &engine->in_use, node)
			fwpmu_account_failure(window->pmu, -EIO,
					      "chip %d: counts are missing: the microcode %s",
					      engine->chip, imc_status_text(status));

	if (status == IMC_PAUSED) {
		err = imc_command(engine, pmu, IMC_RUNNING);
		if (!err)
			status = IMC_RUNNING;
	}
	engine->seen = status;
	return err;
}

static void imc_watch(struct work_struct *work)
{
	struct imc_engine *engine = container_of(work, struct imc_engine, watch.work);
	struct imc_window *user;

	mutex_lock(&engine->lock);
	user = list_first_entry_or_null(&engine->in_use, struct imc_window, node);
	if (user)
		imc_watch_in(engine, imc_look(engine, user->pmu) ? IMC_WATCH_FAILED_MS :
								   imc_watch_period(engine));
	mutex_unlock(&engine->lock);
}

static int imc_make_run(struct imc_engine *engine, struct fwpmu_pmu *pmu)
{
	int err = 0;

	/*
	 * The first user sends its command even to a running engine: microcode
	 * that died leaves its status behind, and only an answer shows life.
	 */
	if (!list_empty(&engine->in_use)) {
		err = imc_look(engine, pmu);
		if (err || engine->seen == IMC_RUNNING)
			return err;
	}

	err = imc_command(engine, pmu, IMC_RUNNING);
	if (!err)
		engine->seen = IMC_RUNNING;
	return err;
}

/**
 * imc_engine_get() - have a window's counters posted until imc_engine_put()
 * @window: the window, which has an engine
 *
 * Return: 0, -ETIMEDOUT if the microcode does not answer, or -EIO if it is in
 * an error state.  The failure has been accounted for.
 */
int imc_engine_get(struct imc_window *window)
{
	struct imc_engine *engine = window->engine;
	int err;

	err = mutex_lock_killable(&engine->lock);
	if (err)
		return err;

	err = imc_make_run(engine, window->pmu);
	if (!err && !window->users++) {
		list_add_tail(&window->node, &engine->in_use);
		imc_watch_in(engine, imc_watch_period(engine));
	}
	mutex_unlock(&engine->lock);
	return err;
}

void imc_engine_put(struct imc_window *window)
{
	struct imc_engine *engine = window->engine;

	mutex_lock(&engine->lock);
	if (!--window->users)
		list_del(&window->node);
	if (list_empty(&engine->in_use)) {
		cancel_delayed_work(&engine->watch);
		/* We cannot know whether the built-in driver has events. */
		if (!engine->machine->shared)
			imc_command(engine, window->pmu, IMC_PAUSED);
	}
	mutex_unlock(&engine->lock);
}

/* Leave the engine as it was found.  No event is open, but the PMUs exist. */
void imc_engine_restore(struct imc_engine *engine)
{
	mutex_lock(&engine->lock);
	if (!engine->machine->shared && engine->found != IMC_STARTING &&
	    engine->found != imc_engine_status(engine))
		imc_command(engine, engine->last_user, engine->found);
	mutex_unlock(&engine->lock);
}

/* The engine whose control block is at @address, new if need be; or ERR_PTR(). */
struct imc_engine *imc_engine_find(struct imc_machine *machine, int chip, u64 address)
{
	struct imc_engine *engine = xa_load(&machine->engines, address);
	__be64 *control;
	int err;

	if (engine)
		return engine;

	engine = kzalloc(sizeof(*engine), GFP_KERNEL);
	if (!engine)
		return ERR_PTR(-ENOMEM);

	control = machine->backend->map(address, IMC_CONTROL_SIZE);
	if (IS_ERR(control)) {
		kfree(engine);
		return ERR_CAST(control);
	}

	engine->machine = machine;
	engine->chip = chip;
	engine->control = control;
	engine->found = IMC_STARTING;
	mutex_init(&engine->lock);
	INIT_LIST_HEAD(&engine->in_use);
	INIT_DELAYED_WORK(&engine->watch, imc_watch);

	err = xa_insert(&machine->engines, address, engine, GFP_KERNEL);
	if (err) {
		imc_engine_free(engine);
		return ERR_PTR(err);
	}
	return engine;
}

void imc_engine_free(struct imc_engine *engine)
{
	cancel_delayed_work_sync(&engine->watch);
	mutex_destroy(&engine->lock);
	engine->machine->backend->unmap(engine->control);
	kfree(engine);
}
