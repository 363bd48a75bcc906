/* SPDX-License-Identifier: GPL-2.0 */
/* The kernel's vocabulary that <fwpmu/pure.h> promises, for user space. */
#ifndef FWPMU_HOST_H
#define FWPMU_HOST_H

#include <assert.h>
#include <endian.h>
#include <errno.h>
#include <limits.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <linux/types.h>

typedef __u8 u8;
typedef __u16 u16;
typedef __u32 u32;
typedef __u64 u64;
typedef __s32 s32;
typedef __s64 s64;

#define U8_MAX			UINT8_MAX
#define U16_MAX			UINT16_MAX
#define U32_MAX			UINT32_MAX
#define U64_MAX			(~0ULL)

#define __packed		__attribute__((__packed__))
#define __printf(a, b)		__attribute__((__format__(printf, a, b)))
#define fallthrough		__attribute__((__fallthrough__))
#define noinline		__attribute__((__noinline__))
#define likely(x)		__builtin_expect(!!(x), 1)
#define unlikely(x)		__builtin_expect(!!(x), 0)
#define READ_ONCE(x)		__atomic_load_n(&(x), __ATOMIC_RELAXED)
#define WRITE_ONCE(x, value)	__atomic_store_n(&(x), value, __ATOMIC_RELAXED)

#define BIT(n)			(1UL << (n))
#define BIT_ULL(n)		(1ULL << (n))
#define __ffs64(x)		__builtin_ctzll(x)
#define ARRAY_SIZE(a)		(sizeof(a) / sizeof(*(a)))
#define struct_size(p, tail, n)	(sizeof(*(p)) + (n) * sizeof(*(p)->tail))
#define DIV_ROUND_UP(n, d)	(((n) + (d) - 1) / (d))
#define min(a, b)		({ typeof(a) a_ = (a); typeof(b) b_ = (b); a_ < b_ ? a_ : b_; })
#define max(a, b)		({ typeof(a) c_ = (a); typeof(b) d_ = (b); c_ > d_ ? c_ : d_; })
#define min_t(type, a, b)	min((type)(a), (type)(b))
#define max_t(type, a, b)	max((type)(a), (type)(b))

#define be16_to_cpu(x)		be16toh(x)
#define be32_to_cpu(x)		be32toh(x)
#define be64_to_cpu(x)		be64toh(x)
#define cpu_to_be16(x)		htobe16(x)
#define cpu_to_be32(x)		htobe32(x)
#define cpu_to_be64(x)		htobe64(x)
#define cpu_to_be64s(p)		(*(p) = cpu_to_be64(*(p)))

#define FWPMU_UNALIGNED(bits)						\
static inline u##bits get_unaligned_be##bits(const void *p)		\
{									\
	u##bits raw;							\
									\
	memcpy(&raw, p, sizeof(raw));					\
	return be##bits##toh(raw);					\
}									\
static inline void put_unaligned_be##bits(u##bits value, void *p)	\
{									\
	u##bits raw = htobe##bits(value);				\
									\
	memcpy(p, &raw, sizeof(raw));					\
}

FWPMU_UNALIGNED(16)
FWPMU_UNALIGNED(32)
FWPMU_UNALIGNED(64)

static inline const void *memchr_inv(const void *start, int c, size_t bytes)
{
	const u8 *p;

	for (p = start; bytes; bytes--, p++)
		if (*p != (u8)c)
			return p;
	return NULL;
}

static inline void sort(void *base, size_t num, size_t size,
			int (*cmp)(const void *, const void *),
			void (*swap)(void *, void *, int))
{
	assert(!swap);
	if (num)
		qsort(base, num, size, cmp);
}

#endif /* FWPMU_HOST_H */
