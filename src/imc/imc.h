/* SPDX-License-Identifier: GPL-2.0 */
#ifndef IMC_H
#define IMC_H

#include <linux/atomic.h>
#include <linux/list.h>
#include <linux/mutex.h>
#include <linux/workqueue.h>
#include <linux/xarray.h>
#include <fwpmu/core.h>
#include <fwpmu/seam_imc.h>

#include "catalog.h"

/* Words of a control block */
#define IMC_STATUS	0
#define IMC_MAILBOX	1
#define IMC_SPEED	2

enum imc_status {
	IMC_STARTING,
	IMC_RUNNING,
	IMC_PAUSED,
	IMC_BAD_SPEED,
	IMC_BAD_MODE,
};

/* Our own name for an engine whose status says running, and which posts nothing */
#define IMC_STALLED	U64_MAX

/**
 * struct imc_machine - all that the driver has found
 * @backend: where it came from
 * @prefix: for the names of the PMUs
 * @shared: the built-in driver may be using the engines too
 * @no_update_count: the catalog names a counter in its place
 * @units: list of &imc_unit.node
 * @engines: each &struct imc_engine, by the address of its control block
 *
 * Nothing here changes once the PMUs are registered.
 */
struct imc_machine {
	const struct fwpmu_imc_backend *backend;
	const char *prefix;
	bool shared;
	bool no_update_count;
	struct list_head units;
	struct xarray engines;
};

/**
 * struct imc_engine - the microcode of one chip, which serves all its units
 * @machine: its machine
 * @chip: id of the chip
 * @control: the mapped control block
 * @updates: the mapped update count, which is the window's first word
 * @stalled: @updates has stood at @last_updates for too long
 * @last_updates: its value at the last look
 * @epoch: raised by whoever sees the microcode starting, and so wiping
 * @lock: guards the mailbox, what follows, writes to @stalled and @last_updates,
 *	and the use counts of the windows
 * @in_use: list of &imc_window.node, for the windows that have open events
 * @watch: looks at the engine while @in_use is not empty
 * @updates_move: @updates has been seen to change, so it is what we take it for
 * @still_ms: for how long @watch has seen it stand still without a reason
 * @last_state: imc_engine_state() at the last look
 * @original_status: the status before our first command, or IMC_STARTING before that
 * @last_user: is charged with the command that restores it
 */
struct imc_engine {
	const struct imc_machine *machine;
	int chip;
	__be64 *control;
	__be64 *updates;
	bool stalled;
	__be64 last_updates;
	atomic_t epoch;

	struct mutex lock;
	struct list_head in_use;
	struct delayed_work watch;
	bool updates_move;
	unsigned int still_ms;
	u64 last_state;
	u64 original_status;
	struct fwpmu_pmu *last_user;
};

/**
 * struct imc_window - the counters of one unit on one chip
 * @pmu: the unit's PMU
 * @chip: id of the chip
 * @counters: the mapped window
 * @engine: who posts them; NULL in the 2016 binding, which has no control block
 * @users: open events
 * @node: in &imc_engine.in_use while there are any
 */
struct imc_window {
	struct fwpmu_pmu *pmu;
	int chip;
	__be64 *counters;
	struct imc_engine *engine;
	unsigned int users;
	struct list_head node;
};

/**
 * struct imc_unit - one nest PMU
 * @machine: its machine
 * @node: in &imc_machine.units
 * @pmu: the core's part
 * @layout: of each window
 * @windows: each &struct imc_window, by chip id
 * @namesakes: later units whose nodes have this one's name
 */
struct imc_unit {
	struct imc_machine *machine;
	struct list_head node;
	struct fwpmu_pmu *pmu;
	struct imc_layout layout;
	struct xarray windows;
	unsigned int namesakes;
};

/* engine.c */
struct imc_engine *imc_engine_find(struct imc_machine *machine, int chip, u64 window,
				   u32 control);
void imc_engine_restore(struct imc_engine *engine);
void imc_engine_free(struct imc_engine *engine);
int imc_engine_get(struct imc_window *window);
void imc_engine_put(struct imc_window *window);
void imc_report_outage(struct imc_window *window, u64 state);

/* mailbox.c */
int imc_command(struct imc_engine *engine, struct fwpmu_pmu *pmu, u64 goal);
const char *imc_state_text(u64 state);

/* These two are for any context, NMI included. */
static inline u64 imc_engine_status(struct imc_engine *engine)
{
	u64 status = be64_to_cpu(READ_ONCE(engine->control[IMC_STATUS]));

	if (unlikely(status == IMC_STARTING))
		atomic_inc(&engine->epoch);
	return status;
}

/* The status, or IMC_STALLED.  A stall ends with the first posting. */
static inline u64 imc_engine_state(struct imc_engine *engine)
{
	u64 status = imc_engine_status(engine);

	if (unlikely(READ_ONCE(engine->stalled)) && status == IMC_RUNNING &&
	    READ_ONCE(*engine->updates) == READ_ONCE(engine->last_updates))
		return IMC_STALLED;
	return status;
}

/* event.c */
extern const struct fwpmu_driver imc_driver;

/* unit.c */
int imc_unit_add(struct imc_machine *machine, struct imc_catalog *catalog,
		 const struct imc_unit_desc *desc);
void imc_unit_free(struct imc_unit *unit);

/* powernv.c: NULL on any other platform */
#ifdef CONFIG_PPC_POWERNV
const struct fwpmu_backend *imc_powernv_backend(void);
#else
static inline const struct fwpmu_backend *imc_powernv_backend(void)
{
	return NULL;
}
#endif

#endif /* IMC_H */
