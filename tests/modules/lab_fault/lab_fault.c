// SPDX-License-Identifier: GPL-2.0
/* Misbehaves on purpose, to show that the lab and the debug kernel notice. */
#include <linux/delay.h>
#include <linux/module.h>
#include <linux/slab.h>
#include <linux/spinlock.h>

static char *kind = "";
module_param(kind, charp, 0);
MODULE_PARM_DESC(kind, "warn, overflow, shift, sleep, deadlock or leak");

static DEFINE_SPINLOCK(first);	/* guards nothing */
static DEFINE_SPINLOCK(second);	/* guards nothing */
static char *block;
/* A variable, so that the compiler cannot see what is wrong. */
static int size = 64;

static void lock_both(spinlock_t *outer, spinlock_t *inner)
{
	spin_lock(outer);
	spin_lock(inner);
	spin_unlock(inner);
	spin_unlock(outer);
}

static int __init lab_fault_init(void)
{
	WARN_ON(!strcmp(kind, "warn"));
	if (!strcmp(kind, "shift"))
		pr_info("%d\n", 1 << READ_ONCE(size));
	if (!strcmp(kind, "sleep")) {
		preempt_disable();
		might_sleep();
		preempt_enable();
	}
	if (!strcmp(kind, "deadlock")) {
		lock_both(&first, &second);
		lock_both(&second, &first);
	}
	if (!strcmp(kind, "overflow")) {
		WRITE_ONCE(block, kzalloc(size, GFP_KERNEL));
		if (block)
			pr_info("%d\n", READ_ONCE(block)[READ_ONCE(size)]);
		kfree(block);
	}
	/* Many, since a stale copy of a pointer hides a block from kmemleak. */
	for (int i = 0; i < 32 && !strcmp(kind, "leak"); i++)
		WRITE_ONCE(block, kzalloc(size, GFP_KERNEL));
	return 0;
}
module_init(lab_fault_init);

static void __exit lab_fault_exit(void)
{
}
module_exit(lab_fault_exit);

MODULE_DESCRIPTION("Faults for testing fwpmu's lab");
MODULE_LICENSE("GPL");
