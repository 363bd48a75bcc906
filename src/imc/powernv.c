// SPDX-License-Identifier: GPL-2.0
/* The real back end: the tree that OPAL booted us with, and physical memory. */
#include <linux/io.h>
#include <linux/ioport.h>
#include <linux/mm.h>
#include <linux/of.h>
#include <linux/smp.h>
#include <asm/machdep.h>

#include "imc.h"

/* PowerNV never removes a node of its boot tree, so we keep no references. */
static const void *imc_of_unheld(struct device_node *node)
{
	of_node_put(node);
	return node;
}

static const void *imc_of_root(const struct fwpmu_tree *tree)
{
	return of_root;
}

static const void *imc_of_next_child(const void *node, const void *prev)
{
	return imc_of_unheld(of_get_next_child(node, of_node_get((struct device_node *)prev)));
}

static const char *imc_of_name(const void *node)
{
	return kbasename(of_node_full_name(node));
}

static const void *imc_of_property(const void *node, const char *name, size_t *len)
{
	int length = 0;
	const void *value = of_get_property(node, name, &length);

	*len = length;
	return value;
}

static const void *imc_of_by_phandle(const struct fwpmu_tree *tree, u32 handle)
{
	return imc_of_unheld(of_find_node_by_phandle(handle));
}

static const struct fwpmu_tree *imc_powernv_tree(const char **fault)
{
	static const struct fwpmu_tree tree = {
		.root		= imc_of_root,
		.next_child	= imc_of_next_child,
		.name		= imc_of_name,
		.property	= imc_of_property,
		.by_phandle	= imc_of_by_phandle,
	};

	return &tree;
}

static int imc_powernv_cpu_chip(unsigned int cpu)
{
	return cpu_to_chip_id(cpu);
}

/* Events read this memory and commands write it: it must not be Linux's own. */
static bool imc_is_firmware_memory(u64 address, size_t size)
{
	unsigned long pfn;

	if ((address + size - 1) >> MAX_PHYSMEM_BITS)
		return false;
	if (region_intersects(address, size, IORESOURCE_SYSTEM_RAM,
			      IORES_DESC_NONE) == REGION_DISJOINT)
		return true;

	for (pfn = PHYS_PFN(address); pfn <= PHYS_PFN(address + size - 1); pfn++)
		if (!page_is_ram(pfn) || !pfn_valid(pfn) || !PageReserved(pfn_to_page(pfn)))
			return false;

	/* memremap() warns of a range that is partly something else. */
	return region_intersects(address, size, IORESOURCE_SYSTEM_RAM,
				 IORES_DESC_NONE) == REGION_INTERSECTS;
}

static __be64 *imc_powernv_map(u64 address, size_t size)
{
	if (!imc_is_firmware_memory(address, size))
		return ERR_PTR(-ENXIO);
	return memremap(address, size, MEMREMAP_WB) ?: ERR_PTR(-ENOMEM);
}

static void imc_powernv_unmap(__be64 *words)
{
	memunmap(words);
}

static void imc_powernv_store(__be64 *word, __be64 value)
{
	WRITE_ONCE(*word, value);
	/* The microcode must be able to see it before we look for an answer. */
	mb();
}

static const struct fwpmu_imc_backend imc_powernv = {
	.backend	= { .seam = FWPMU_SEAM_IMC, .name = "hardware" },
	.tree		= imc_powernv_tree,
	.cpu_chip	= imc_powernv_cpu_chip,
	.map		= imc_powernv_map,
	.unmap		= imc_powernv_unmap,
	.store		= imc_powernv_store,
};

const struct fwpmu_backend *imc_powernv_backend(void)
{
	return machine_is(powernv) ? &imc_powernv.backend : NULL;
}
