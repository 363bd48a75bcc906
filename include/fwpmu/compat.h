/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Every difference between the kernels that fwpmu builds against.  The HAVE_
 * macros come from the compile probes in scripts/probes/.
 */
#ifndef FWPMU_COMPAT_H
#define FWPMU_COMPAT_H

#include <linux/perf_event.h>
#include <fwpmu_probes.h>

#ifdef HAVE_LINUX_UNALIGNED_H
#include <linux/unaligned.h>
#else
#include <asm/unaligned.h>
#endif

/* Qualifiers of a bin_attribute: in its read callback, and in a group's list */
#ifdef HAVE_CONST_BIN_READ
#define FWPMU_BIN_READ_CONST	const
#else
#define FWPMU_BIN_READ_CONST
#endif

#ifdef HAVE_CONST_BIN_ATTRS
#define FWPMU_BIN_ATTRS_CONST	const
#else
#define FWPMU_BIN_ATTRS_CONST
#endif

/*
 * Since PMUs have contexts of their own, perf_pmu_migrate_context() loses its
 * place in the tree of groups as it removes the first, and moves only that
 * one.  No probe shows a fix, but then a further call costs next to nothing.
 */
#define FWPMU_MIGRATION_STOPS_SHORT	__is_defined(HAVE_PMU_CONTEXT)

/* Do all software PMUs share one context, which points at one of them? */
#ifdef HAVE_PMU_CONTEXT
#define FWPMU_SHARED_SW_CONTEXT	false

static inline bool fwpmu_task_lacks_sw_context(struct task_struct *task)
{
	return false;
}
#else
#define FWPMU_SHARED_SW_CONTEXT	true

static inline bool fwpmu_task_lacks_sw_context(struct task_struct *task)
{
	return !rcu_access_pointer(task->perf_event_ctxp[perf_sw_context]);
}
#endif

static inline void fwpmu_sample_save_raw(struct perf_sample_data *data,
					 struct perf_event *event,
					 struct perf_raw_record *raw)
{
	if (!(event->attr.sample_type & PERF_SAMPLE_RAW))
		return;
#if defined(HAVE_SAVE_RAW_DATA_EVENT)
	perf_sample_save_raw_data(data, event, raw);
#elif defined(HAVE_SAVE_RAW_DATA)
	perf_sample_save_raw_data(data, raw);
#else
	data->raw = raw;
	data->sample_flags |= PERF_SAMPLE_RAW;
#endif
}

#ifdef HAVE_S390_CTLREG_H
#include <asm/ctlreg.h>
#elif defined(CONFIG_S390)
#include <asm/ctl_reg.h>
#define system_ctl_clear_bit	ctl_clear_bit
#endif

#endif /* FWPMU_COMPAT_H */
