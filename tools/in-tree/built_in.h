/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Comes just before a driver's source.  A built-in driver has no exit, so we
 * note what it registers, and undo that for it.
 */
#ifndef IN_TREE_BUILT_IN_H
#define IN_TREE_BUILT_IN_H

#include <linux/cpuhotplug.h>
#include <linux/module.h>
#include <linux/perf_event.h>
#include <linux/slab.h>

#include "undo.h"

/* The module starts the driver, once it has firmware for it. */
#undef early_initcall
#undef device_initcall
#undef module_init
#undef module_exit
#define early_initcall(function)	initcall_t in_tree_early_init __initdata = function
#define device_initcall(function)	initcall_t in_tree_init __initdata = function
#define module_init			device_initcall
#define module_exit(function)		exitcall_t in_tree_exit __exitdata = function

static inline void in_tree_undo_pmu(void *pmu)
{
	perf_pmu_unregister(pmu);
}

static inline int in_tree_pmu_register(struct pmu *pmu, const char *name, int type)
{
	/* So that an open event keeps the module loaded */
	pmu->module = THIS_MODULE;
	return in_tree_undo(perf_pmu_register(pmu, name, type), in_tree_undo_pmu, pmu);
}

#define perf_pmu_register		in_tree_pmu_register
#define perf_pmu_unregister(pmu)	devm_release_action(in_tree_device, in_tree_undo_pmu, pmu)

static inline void in_tree_undo_state(void *state)
{
	cpuhp_remove_state_nocalls((long)state);
}

static inline int in_tree_setup_state(enum cpuhp_state state, const char *name,
				      int (*up)(unsigned int), int (*down)(unsigned int))
{
	long dynamic = cpuhp_setup_state(state, name, up, down);

	return in_tree_undo(dynamic, in_tree_undo_state, (void *)(dynamic ?: state));
}

#define cpuhp_setup_state		in_tree_setup_state
#define cpuhp_remove_state(state) \
	devm_release_action(in_tree_device, in_tree_undo_state, (void *)(long)(state))

#endif /* IN_TREE_BUILT_IN_H */
