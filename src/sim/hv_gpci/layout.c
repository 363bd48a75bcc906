// SPDX-License-Identifier: GPL-2.0
/*
 * The fields of an element that are no counters: which core is whose, and where
 * each virtual CPU is at home.  A chip is a primary domain, and a socket a secondary.
 */
#include "totals.h"

#define STATE_SHARED	4
#define STATE_DEDICATED	6
#define UNOWNED		0xffff
#define DOMAINS_MAX	4
#define MEMORY_BLOCK	(256 << 20)
#define BLOCKS_OF_CHIP	1024

static bool is_customers(const struct pvm_machine *machine, u32 lpar)
{
	return lpar && lpar <= machine->partitions;
}

static u32 owner_of(const struct pvm_machine *machine, const struct info_firmware *firmware, u32 core)
{
	u32 pool = machine->cores, lpar;

	for (lpar = 1; lpar <= machine->partitions; lpar++)
		if (info_take_cores(&firmware->lpars[lpar], pvm_indexes(machine, 3, lpar), &pool) &&
		    core >= pool)
			return lpar;
	return UNOWNED;
}

static u32 home_of(const struct pvm_machine *machine, const struct info_firmware *firmware,
		   u32 wanted, u32 vcpu)
{
	u32 pool = machine->cores, before = 0, lpar;

	for (lpar = 1; lpar <= machine->partitions; lpar++) {
		u32 vcpus = pvm_indexes(machine, 3, lpar);

		if (!info_take_cores(&firmware->lpars[lpar], vcpus, &pool))
			before += lpar < wanted ? vcpus : 0;
		else if (lpar == wanted)
			return pool + vcpu;
	}
	return (before + vcpu + (info_has(firmware, INFO_WANDERING) ? firmware->turn : 0)) % pool;
}

static u32 chip_of(const struct pvm_machine *machine, u32 core)
{
	return core / machine->cores_per_chip;
}

static u32 socket_of(const struct pvm_machine *machine, u32 chip)
{
	return chip / machine->chips_per_socket;
}

/* The entries that request 0xb1 has for a partition */
u32 info_domains_of(const struct pvm_machine *machine, u32 lpar)
{
	u32 vcpus = is_customers(machine, lpar) ? pvm_indexes(machine, 3, lpar) : 1;
	u32 chips = min_t(u32, pvm_indexes(machine, 1, 0), DOMAINS_MAX);

	return min_t(u32, DIV_ROUND_UP(vcpus, machine->cores_per_chip), chips);
}

static void put_processor(const struct pvm_machine *machine, const struct info_firmware *firmware,
			  u32 request, u32 core, u8 *element)
{
	u32 owner = owner_of(machine, firmware, core), chip = chip_of(machine, core);
	u8 state = owner == UNOWNED ? STATE_SHARED : STATE_DEDICATED;

	if (request == 0x10) {
		put_unaligned_be32(core, element + 0x08);
		put_unaligned_be16(owner, element + 0x0c);
		element[0x0e] = state;
		put_unaligned_be32(chip, element + 0x10);
		put_unaligned_be32(socket_of(machine, chip), element + 0x14);
		put_unaligned_be32(chip, element + 0x18);
		put_unaligned_be32(socket_of(machine, chip), element + 0x1c);
		put_unaligned_be16(core, element + 0x24);
	} else {
		put_unaligned_be32(socket_of(machine, chip), element + 12);
		put_unaligned_be32(chip, element + 16);
		put_unaligned_be32(core, element + 20);
		element[28] = state;
		put_unaligned_be16(owner, element + 30);
	}
}

static void put_placement(const struct pvm_machine *machine, const struct info_firmware *firmware,
			  u32 lpar, u8 *element)
{
	u32 first = chip_of(machine, home_of(machine, firmware, lpar, 0));
	u32 domains = info_domains_of(machine, lpar), i;
	u8 *entry = element + 16;

	put_unaligned_be16(lpar, element + 8);
	element[10] = domains == 1 ? 1 : 3;
	element[11] = 100 - 10 * (domains - 1);
	put_unaligned_be16(domains, element + 12);
	put_unaligned_be16(INFO_ENTRY_SIZE, element + 14);
	for (i = 0; i < domains; i++, entry += INFO_ENTRY_SIZE) {
		u32 chip = (first + i) % pvm_indexes(machine, 1, 0);

		put_unaligned_be16(chip, entry);
		put_unaligned_be16(socket_of(machine, chip), entry + 2);
	}
}

void info_describe(const struct pvm_machine *machine, const struct info_firmware *firmware,
		  u32 request, u32 index, u8 *element)
{
	u32 core;

	switch (request) {
	case 0x10:
	case 0x90:
		put_processor(machine, firmware, request, index, element);
		break;
	case 0x40:
		element[0] = machine->privileged;
		element[1] = 0xc0 | (info_has(firmware, INFO_LAB) ? 0x20 : 0);
		break;
	case 0x91:
		put_unaligned_be32(3900, element + 16);
		put_unaligned_be32(3900, element + 20);
		fallthrough;
	case 0x94:
		put_unaligned_be32(index, element + 4);
		break;
	case 0xa0:
		core = home_of(machine, firmware, index >> 16, index & U16_MAX);
		put_unaligned_be16(core, element + 16);
		put_unaligned_be16(chip_of(machine, core), element + 18);
		put_unaligned_be16(socket_of(machine, chip_of(machine, core)), element + 20);
		break;
	case 0xb0:
		put_unaligned_be16(socket_of(machine, index), element + 2);
		put_unaligned_be32(machine->cores_per_chip * INFO_UNITS *
				   (info_has(firmware, INFO_UNITS_THOUSANDTHS) ? 10 : 1), element + 4);
		put_unaligned_be32(BLOCKS_OF_CHIP, element + 16);
		break;
	case 0xb1:
		put_placement(machine, firmware, index, element);
		break;
	case 0xc0:
		put_unaligned_be64(MEMORY_BLOCK, element);
		break;
	case 0xd0:
		put_unaligned_be32(index, element + 8);
		break;
	}
}
