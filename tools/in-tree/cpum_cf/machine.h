/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Comes just before the driver's sources.  They execute the real instructions,
 * which the simulator emulates, and learn the rest of the machine from here.
 */
#ifndef IN_TREE_CPUM_CF_MACHINE_H
#define IN_TREE_CPUM_CF_MACHINE_H

#include <linux/kernel_stat.h>
#include <linux/miscdevice.h>
#include <linux/perf_event.h>
#include <asm/cpu_mf.h>
#include <asm/debug.h>
#include <asm/irq.h>

bool in_tree_facility(unsigned int bit);
void in_tree_cpu_id(struct cpuid *id);
int in_tree_listen(u16 code, ext_int_handler_t handler);
int in_tree_unlisten(u16 code, ext_int_handler_t handler);
int in_tree_misc_register(struct miscdevice *device);
void in_tree_misc_deregister(struct miscdevice *device);
debug_info_t *in_tree_debug_register(const char *name, int pages, int areas, int size);
void in_tree_debug_unregister(debug_info_t *area);

extern void __percpu *in_tree_per_cpu;

#ifndef IN_TREE_GLUE
#if __has_include("asm/cpu_mcf.h")
/* In Linux 6.1 its one per-CPU variable is too large for a module, so the glue allocates it. */
#undef __PCPU_ATTRS
#undef this_cpu_ptr
#undef per_cpu_ptr
#define __PCPU_ATTRS(...)
#define this_cpu_ptr(variable)		per_cpu_ptr(variable, raw_smp_processor_id())
#define per_cpu_ptr(variable, cpu) \
	_Generic(variable, struct cpu_cf_events * : \
		 (typeof(variable))SHIFT_PERCPU_PTR(in_tree_per_cpu, per_cpu_offset(cpu)))
#endif

#undef test_facility
#define test_facility		in_tree_facility
#define get_cpu_id		in_tree_cpu_id
#define register_external_irq	in_tree_listen
#define unregister_external_irq	in_tree_unlisten
#define misc_register		in_tree_misc_register
#define misc_deregister		in_tree_misc_deregister
#define debug_register		in_tree_debug_register
#define debug_unregister	in_tree_debug_unregister
#endif

#endif /* IN_TREE_CPUM_CF_MACHINE_H */
