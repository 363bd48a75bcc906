// SPDX-License-Identifier: GPL-2.0
#include "firmware.h"
#include "built_in.h"

/* The machine is the simulated one, whatever QEMU plays. */
#undef mfspr
#undef firmware_has_feature
#define mfspr(reg)			({ BUILD_BUG_ON((reg) != SPRN_PVR); in_tree_pvr; })
#define firmware_has_feature(feature)	((feature) == FW_FEATURE_LPAR)

static void undo_cache(void *cache)
{
	kmem_cache_destroy(cache);
}

static struct kmem_cache *cache_create(const char *name, unsigned int size, unsigned int align,
				       slab_flags_t flags, void (*constructor)(void *))
{
	struct kmem_cache *cache = kmem_cache_create(name, size, align, flags, constructor);

	return in_tree_undo(0, undo_cache, cache) ? NULL : cache;
}

#undef kmem_cache_create
#define kmem_cache_create		cache_create
#define kmem_cache_destroy(cache)	devm_release_action(in_tree_device, undo_cache, cache)

#undef pr_fmt
#include "perf/hv-24x7.c"
