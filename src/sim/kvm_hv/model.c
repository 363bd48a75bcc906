// SPDX-License-Identifier: GPL-2.0
/* A level 0 hypervisor that answers H_GUEST_GET_STATE for host-wide state. */
#include <linux/mm.h>
#include <linux/sizes.h>
#include <fwpmu/hcall.h>
#include <fwpmu/seam_kvm_hv.h>

#include "../sim.h"

#define HOST_WIDE		BIT_ULL(62)
#define FIRST_ID		0x0800

enum { HEAP, HEAP_MAX, PAGETABLE, PAGETABLE_MAX, RECLAIM, LEVELS };

/* Ways to spoil a reply that reports success. */
enum { INTACT, DAMAGE_COUNT, DAMAGE_ID, DAMAGE_SIZE, DAMAGE_NO_VALUES };

static DEFINE_RAW_SPINLOCK(levels_lock);	/* guards the three below */
static u64 added[LEVELS];
static u64 rates[LEVELS];
static bool has_rate[LEVELS];

static u32 damage;

/* Up for half of @period_s and down again, in pages of 64 KiB. */
static u64 swell(u64 ms, unsigned int period_s, u64 height)
{
	u64 half = period_s * 500, phase = ms % (2 * half);

	return round_down(height / half * min(phase, 2 * half - phase), SZ_64K);
}

static u64 own_level(unsigned int which, u64 us)
{
	u64 ms = us / USEC_PER_MSEC;
	const u64 levels[LEVELS] = {
		[HEAP]		= 384ULL * SZ_1M + swell(ms, 40, SZ_2G),
		[HEAP_MAX]	= 10ULL * SZ_1G,
		[PAGETABLE]	= 48ULL * SZ_1M + swell(ms, 26, SZ_512M),
		[PAGETABLE_MAX]	= SZ_2G,
		[RECLAIM]	= SZ_1M + ms / 2000 * SZ_64K,
	};

	return levels[which];
}

static u64 level_at(unsigned int which, u64 us)
{
	lockdep_assert_held(&levels_lock);
	return added[which] + (has_rate[which] ? sim_counted(rates[which], us) : own_level(which, us));
}

static u64 level(unsigned int which)
{
	unsigned long flags;
	u64 value;

	flags = fwpmu_lock(&levels_lock);
	value = level_at(which, sim_clock_us());
	fwpmu_unlock(&levels_lock, flags);
	return value;
}

static void spoil(u8 *buf, size_t last)
{
	switch (READ_ONCE(damage)) {
	case DAMAGE_COUNT:
		put_unaligned_be32(get_unaligned_be32(buf) - 1, buf);
		break;
	case DAMAGE_ID:
		buf[last] ^= 0x40;
		break;
	case DAMAGE_SIZE:
		buf[last + 2] = 0xff;
		break;
	}
}

/* Check all elements, and fill them in if @answer. */
static long walk(u8 *buf, size_t size, bool answer, u64 *bad_element)
{
	u32 i, count = get_unaligned_be32(buf);
	size_t at = 4, last = 0;
	u16 id, len;

	for (i = 0; i < count; i++, at += 4 + len) {
		if (size - at < 4)
			return FWPMU_H_P3;
		id = get_unaligned_be16(buf + at);
		len = get_unaligned_be16(buf + at + 2);
		if (size - at - 4 < len)
			return FWPMU_H_P3;
		if (!id)
			continue;

		*bad_element = i;
		if (id < FIRST_ID || id >= FIRST_ID + LEVELS)
			return FWPMU_H_INVALID_ELEMENT_ID;
		if (len != 8)
			return FWPMU_H_INVALID_ELEMENT_SIZE;
		if (answer && READ_ONCE(damage) != DAMAGE_NO_VALUES)
			put_unaligned_be64(level(id - FIRST_ID), buf + at + 4);
		last = at;
	}

	if (answer && last)
		spoil(buf, last);
	return FWPMU_H_SUCCESS;
}

static long get_state(u64 flags, u64 guest, u64 vcpu, void *buf, size_t size, u64 *bad_element)
{
	long status;

	*bad_element = 0;
	if (sim_call_fails(&sim_kvm_hv, &status))
		return status;

	/* There are no guests. */
	if (!flags || flags == BIT_ULL(63))
		return FWPMU_H_P2;
	if (flags != HOST_WIDE)
		return FWPMU_H_PARAMETER;
	if (size < 4 || size > SZ_1M || !virt_addr_valid(buf))
		return FWPMU_H_P3;

	return walk(buf, size, false, bad_element) ?: walk(buf, size, true, bad_element);
}

static int kvm_get(const struct sim_counter *counter, u64 *value)
{
	if (counter->config >= LEVELS)
		return -EINVAL;
	*value = level(counter->config);
	return 0;
}

static int kvm_add(const struct sim_counter *counter, u64 delta)
{
	unsigned long flags;

	if (counter->config >= LEVELS)
		return -EINVAL;
	flags = fwpmu_lock(&levels_lock);
	added[counter->config] += delta;
	fwpmu_unlock(&levels_lock, flags);
	return 0;
}

/* The level stops swelling and shrinking, and only rises. */
static int kvm_set_rate(const struct sim_counter *counter, u64 rate)
{
	u64 which = counter->config, us;
	unsigned long flags;

	if (which >= LEVELS)
		return -EINVAL;
	flags = fwpmu_lock(&levels_lock);
	us = sim_clock_us();
	added[which] = level_at(which, us) - sim_counted(rate, us);
	rates[which] = rate;
	has_rate[which] = true;
	fwpmu_unlock(&levels_lock, flags);
	return 0;
}

static int kvm_init(struct sim_model *model)
{
	debugfs_create_u32("damage", 0600, model->dir, &damage);
	return 0;
}

static struct fwpmu_kvm_hv_seam seam = {
	.backend = { SIM_BACKEND(FWPMU_SEAM_KVM_HV) },
	.get_state = get_state,
};

struct sim_model sim_kvm_hv = {
	.name = "kvm-hv",
	.backend = &seam.backend,
	.failure = FWPMU_H_HARDWARE,
	.init = kvm_init,
	.get = kvm_get,
	.add = kvm_add,
	.set_rate = kvm_set_rate,
};
