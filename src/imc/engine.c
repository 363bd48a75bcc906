// SPDX-License-Identifier: GPL-2.0
/* Keeps a chip's microcode running while it has events, and notices when it does not. */
#include <linux/jiffies.h>
#include <linux/slab.h>

#include "imc.h"

/*
 * The built-in driver pauses an engine when its own last event closes, and
 * nothing is counted until we notice.  Without it only faults are looked for.
 */
#define IMC_WATCH_SHARED_MS	10
#define IMC_WATCH_MS		100
#define IMC_WATCH_FAILED_MS	1000

/*
 * At speed n the quickest counters are posted every 2^n ms and the slowest
 * every eighth time.  A stall is twice that and a second more.
 */
#define IMC_SLOWEST_SPEED	11
#define IMC_STALL_MS(speed)	(MSEC_PER_SEC + (16 << (speed)))

/* Any context, NMI included. */
void imc_report_outage(struct imc_window *window, u64 state)
{
	fwpmu_account_failure(window->pmu, -EIO, "chip %d: counts are missing: the microcode %s",
			      window->engine->chip, imc_state_text(state));
}

static void imc_note_alive(struct imc_engine *engine)
{
	engine->still_ms = 0;
	WRITE_ONCE(engine->stalled, false);
}

/*
 * The on-chip controller can stop the microcode and leave its status as it is.
 * No catalog describes the update count, so it is believed only once it has
 * been seen to move.
 */
static void imc_check_updates(struct imc_engine *engine, unsigned int elapsed_ms)
{
	u64 speed = min_t(u64, be64_to_cpu(READ_ONCE(engine->control[IMC_SPEED])),
			  IMC_SLOWEST_SPEED);
	__be64 updates = READ_ONCE(*engine->updates);

	if (updates != engine->last_updates) {
		imc_note_alive(engine);
		WRITE_ONCE(engine->last_updates, updates);
		engine->updates_move = true;
	} else if (imc_engine_status(engine) != IMC_RUNNING) {
		imc_note_alive(engine);
	} else if (engine->still_ms < IMC_STALL_MS(speed)) {
		engine->still_ms += elapsed_ms;
	} else {
		WRITE_ONCE(engine->stalled, engine->updates_move);
	}
}

static int imc_resume(struct imc_engine *engine, struct fwpmu_pmu *pmu)
{
	int err = imc_command(engine, pmu, IMC_RUNNING);

	if (!err) {
		imc_note_alive(engine);
		engine->last_state = IMC_RUNNING;
	}
	return err;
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
static int imc_inspect(struct imc_engine *engine, struct fwpmu_pmu *pmu)
{
	u64 state = imc_engine_state(engine);
	struct imc_window *window;

	if (state != IMC_RUNNING && state != engine->last_state)
		list_for_each_entry(window, &engine->in_use, node)
			imc_report_outage(window, state);
	engine->last_state = state;

	return state == IMC_PAUSED ? imc_resume(engine, pmu) : 0;
}

static void imc_watch(struct work_struct *work)
{
	struct imc_engine *engine = container_of(work, struct imc_engine, watch.work);
	unsigned int period = imc_watch_period(engine);
	struct imc_window *user;

	mutex_lock(&engine->lock);
	user = list_first_entry_or_null(&engine->in_use, struct imc_window, node);
	if (user) {
		if (!engine->machine->no_update_count)
			imc_check_updates(engine, period);
		imc_watch_in(engine, imc_inspect(engine, user->pmu) ? IMC_WATCH_FAILED_MS : period);
	}
	mutex_unlock(&engine->lock);
}

static int imc_make_run(struct imc_engine *engine, struct fwpmu_pmu *pmu)
{
	/*
	 * The first user sends its command even to a running engine: microcode
	 * that died leaves its status behind, and only an answer shows life.
	 */
	if (!list_empty(&engine->in_use)) {
		int err = imc_inspect(engine, pmu);

		if (err || engine->last_state == IMC_RUNNING)
			return err;
	}
	return imc_resume(engine, pmu);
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
	if (!engine->machine->shared && engine->original_status != IMC_STARTING &&
	    engine->original_status != imc_engine_status(engine))
		imc_command(engine, engine->last_user, engine->original_status);
	mutex_unlock(&engine->lock);
}

static int imc_engine_map(struct imc_engine *engine, u64 window, u32 control)
{
	const struct fwpmu_imc_backend *backend = engine->machine->backend;

	engine->control = backend->map(window + control, IMC_CONTROL_SIZE);
	if (IS_ERR(engine->control))
		return PTR_ERR(engine->control);

	engine->updates = backend->map(window, sizeof(*engine->updates));
	if (IS_ERR(engine->updates)) {
		backend->unmap(engine->control);
		return PTR_ERR(engine->updates);
	}
	engine->last_updates = READ_ONCE(*engine->updates);
	return 0;
}

/* The engine whose control block is at that offset of a window, new if need be; or ERR_PTR(). */
struct imc_engine *imc_engine_find(struct imc_machine *machine, int chip, u64 window,
				   u32 control)
{
	struct imc_engine *engine = xa_load(&machine->engines, window + control);
	int err;

	if (engine)
		return engine;

	engine = kzalloc(sizeof(*engine), GFP_KERNEL);
	if (!engine)
		return ERR_PTR(-ENOMEM);

	engine->machine = machine;
	engine->chip = chip;
	engine->original_status = IMC_STARTING;
	mutex_init(&engine->lock);
	INIT_LIST_HEAD(&engine->in_use);
	INIT_DELAYED_WORK(&engine->watch, imc_watch);

	err = imc_engine_map(engine, window, control);
	if (err) {
		kfree(engine);
		return ERR_PTR(err);
	}
	err = xa_insert(&machine->engines, window + control, engine, GFP_KERNEL);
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
	engine->machine->backend->unmap(engine->updates);
	engine->machine->backend->unmap(engine->control);
	kfree(engine);
}
