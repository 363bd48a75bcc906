// SPDX-License-Identifier: GPL-2.0
/*
 * The nest driver is built in, reads physical memory and sends its commands
 * through OPAL.  This lets the simulated microcode work there.
 */
#include <linux/io.h>
#include <linux/module.h>
#include <linux/sizes.h>
#include <asm/machdep.h>
#include <fwpmu/backend.h>

#include "sim/imc/host.h"

#define CHIPS		2
/* The lab reserves this memory for the windows. */
#define WINDOWS		0x38000000UL
/* QEMU's own HOMER of each chip lies outside RAM, and has OPAL's control block. */
#define HOMERS		0x203ffd800000UL
#define HOMER_SIZE	SZ_4M
#define CONTROL		0x1bfc00

static __be64 *controls[CHIPS];

static __be64 *window(u64 address, size_t size)
{
	u64 at = address - WINDOWS;

	return at < CHIPS * HOMER_SIZE && size <= CHIPS * HOMER_SIZE - at ? __va(address) : NULL;
}

static __be64 *control(u32 chip)
{
	return chip < CHIPS ? controls[chip] : NULL;
}

static const struct sim_imc_host host = { window, control };

static void unmap(void)
{
	unsigned int chip;

	for (chip = 0; chip < CHIPS; chip++)
		memunmap(controls[chip]);
}

static int __init in_tree_imc_init(void)
{
	unsigned int chip;
	int err;

	if (!machine_is(powernv))
		return fwpmu_load_error(THIS_MODULE, -ENODEV, "needs the lab's PowerNV machine");

	for (chip = 0; chip < CHIPS; chip++)
		controls[chip] = memremap(HOMERS + chip * HOMER_SIZE + CONTROL, 16, MEMREMAP_WB);
	err = fwpmu_sim_imc_enter(&host);
	if (!err)
		return 0;
	unmap();
	return fwpmu_load_error(THIS_MODULE, err, "%s", err == -EBUSY ?
				"has to be loaded before fwpmu_imc" :
				"the simulator's chips and windows are not those that Linux booted with");
}

static void __exit in_tree_imc_exit(void)
{
	fwpmu_sim_imc_leave();
	unmap();
}

module_init(in_tree_imc_init);
module_exit(in_tree_imc_exit);

MODULE_DESCRIPTION("Simulated microcode under Linux's own nest IMC driver");
MODULE_LICENSE("GPL");
