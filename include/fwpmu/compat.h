/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Every difference between the kernels that fwpmu builds against.  The HAVE_
 * macros come from the compile probes in scripts/probes/.
 */
#ifndef FWPMU_COMPAT_H
#define FWPMU_COMPAT_H

#include <linux/perf_event.h>
#include <linux/rbtree.h>
#include <linux/sysfs.h>
#include <linux/vmalloc.h>
#include <fwpmu_probes.h>

#ifdef HAVE_LINUX_UNALIGNED_H
#include <linux/unaligned.h>
#else
#include <asm/unaligned.h>
#endif

#ifndef HAVE_SYSFS_EMIT
#define sysfs_emit(buf, ...)		scnprintf(buf, PAGE_SIZE, __VA_ARGS__)
#define sysfs_emit_at(buf, at, ...)	scnprintf((buf) + (at), PAGE_SIZE - (at), __VA_ARGS__)
#endif

#ifdef HAVE_VMALLOC_PROT
#define __vmalloc(size, gfp)	__vmalloc(size, gfp, PAGE_KERNEL)
#endif

#ifndef HAVE_INT_POW
static inline u64 int_pow(u64 base, unsigned int exponent)
{
	u64 power = 1;

	while (exponent--)
		power *= base;
	return power;
}
#endif

#ifndef HAVE_RB_FIND_ADD
/* Returns the node that equals @node, or NULL after adding @node. */
static inline struct rb_node *rb_find_add(struct rb_node *node, struct rb_root *root,
					  int (*cmp)(struct rb_node *, const struct rb_node *))
{
	struct rb_node **place = &root->rb_node, *above = NULL;

	while (*place) {
		int order = cmp(node, *place);

		above = *place;
		if (!order)
			return above;
		place = order < 0 ? &above->rb_left : &above->rb_right;
	}
	rb_link_node(node, above, place);
	rb_insert_color(node, root);
	return NULL;
}
#endif

#ifndef HAVE_TIMER_DELETE_SYNC
#define timer_delete_sync	del_timer_sync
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
#ifdef HAVE_SAMPLE_FLAGS
	data->sample_flags |= PERF_SAMPLE_RAW;
#endif
#endif
}

static inline bool fwpmu_wants_sigtrap(const struct perf_event_attr *attr)
{
#ifdef HAVE_ATTR_SIGTRAP
	return attr->sigtrap;
#else
	return false;
#endif
}

#ifdef HAVE_S390_CTLREG_H
#include <asm/ctlreg.h>
#elif defined(CONFIG_S390)
#include <asm/ctl_reg.h>
#define system_ctl_clear_bit	ctl_clear_bit
#endif

/* The TOD clock at boot.  As bytes, it follows an epoch index of one byte. */
#ifdef HAVE_S390_TOD_CLOCK
#define fwpmu_tod_clock_base()	(tod_clock_base.tod)
#else
#define fwpmu_tod_clock_base()	get_unaligned_be64(&tod_clock_base[1])
#endif

#endif /* FWPMU_COMPAT_H */
