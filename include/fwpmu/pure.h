/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The only system header of code that also runs outside the kernel: parsers,
 * the planner and the delta arithmetic.  Such code works on its caller's
 * buffers, and so compiles into a module, a unit test, a fuzzer and the
 * fwpmu command alike.
 */
#ifndef FWPMU_PURE_H
#define FWPMU_PURE_H

#ifdef __KERNEL__
#include <linux/bitops.h>
#include <linux/bits.h>
#include <linux/build_bug.h>
#include <linux/errno.h>
#include <linux/kernel.h>
#include <linux/overflow.h>
#include <linux/sort.h>
#include <linux/string.h>
#include <linux/types.h>
#include <fwpmu/compat.h>
#else
#include <fwpmu_host.h>
#endif

#endif /* FWPMU_PURE_H */
