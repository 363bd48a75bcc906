/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The ioctls of /dev/hwctr, for the kernel and for programs, on every
 * architecture.  Documentation/ABI/dev-hwctr describes them.
 */
#ifndef FWPMU_HWCTRSET_H
#define FWPMU_HWCTRSET_H

#include <linux/ioctl.h>
#include <linux/types.h>

/* s390's own header is there from Linux 5.13.  sparse cannot ask. */
#if defined(__s390__) && !defined(__CHECKER__)
#if __has_include("asm/hwctrset.h")
#include <asm/hwctrset.h>
#endif
#endif

#ifndef S390_HWCTR_DEVICE

#define S390_HWCTR_DEVICE		"hwctr"
#define S390_HWCTR_START_VERSION	1

struct s390_ctrset_start {
	__u64 version;
	__u64 data_bytes;	/* out: the most that a READ writes */
	__u64 cpumask_len;	/* in bytes */
	__u64 *cpumask;		/* CPU c is bit c % 64 of word c / 64 */
	__u64 counter_sets;	/* HWCTR_* */
};

/* A READ gives these three, nested and without gaps, in the CPU's byte order. */
struct s390_ctrset_setdata {
	__u32 set;		/* one of HWCTR_* */
	__u32 no_cnts;
	__u64 cv[];
};

struct s390_ctrset_cpudata {
	__u32 cpu_nr;
	__u32 no_sets;
	struct s390_ctrset_setdata data[];
};

struct s390_ctrset_read {
	__u64 no_cpus;
	struct s390_ctrset_cpudata data[];
};

#define S390_HWCTR_MAGIC	'C'
#define S390_HWCTR_START	_IOWR(S390_HWCTR_MAGIC, 1, struct s390_ctrset_start)
#define S390_HWCTR_STOP		_IO(S390_HWCTR_MAGIC, 2)
#define S390_HWCTR_READ		_IOWR(S390_HWCTR_MAGIC, 3, struct s390_ctrset_read)

#endif

/* The counter sets, which s390's own header leaves without names */
#define HWCTR_EXTENDED		0x01
#define HWCTR_BASIC		0x02
#define HWCTR_PROBLEM_STATE	0x04
#define HWCTR_CRYPTO		0x08
#define HWCTR_MT_DIAGNOSTIC	0x20
#define HWCTR_ALL		0x2f

#endif /* FWPMU_HWCTRSET_H */
