/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A tracepoint, a kprobe or a BPF program can read an event at any line of the
 * kernel, so also under a lock that the read itself needs.  Such a read must
 * find its CPU marked as busy, and then gives the last count.
 *
 * The core marks the CPU around a driver's fetch.  Whoever else takes a lock
 * that a fetch takes, be it in a driver or a back end, uses fwpmu_lock().  A
 * read can come under any other lock too, so nothing but another lock of this
 * kind may be taken under it: no timer is armed there, and no work is queued.
 */
#ifndef FWPMU_LOCK_H
#define FWPMU_LOCK_H

#include <linux/percpu.h>
#include <linux/spinlock.h>

DECLARE_PER_CPU(unsigned int, fwpmu_busy);

/* These two nest, and need interrupts off. */
static inline void fwpmu_enter(void)
{
	raw_cpu_inc(fwpmu_busy);
	barrier();
}

static inline void fwpmu_exit(void)
{
	barrier();
	raw_cpu_dec(fwpmu_busy);
}

/**
 * fwpmu_lock() - take a lock that a fetch takes too, and switch interrupts off
 * @lock: the lock
 *
 * Return: the flags for fwpmu_unlock().
 */
static inline unsigned long fwpmu_lock(raw_spinlock_t *lock)
	__acquires(lock)
{
	unsigned long flags;

	local_irq_save(flags);
	fwpmu_enter();
	raw_spin_lock(lock);
	return flags;
}

static inline void fwpmu_unlock(raw_spinlock_t *lock, unsigned long flags)
	__releases(lock)
{
	raw_spin_unlock(lock);
	fwpmu_exit();
	local_irq_restore(flags);
}

#endif /* FWPMU_LOCK_H */
