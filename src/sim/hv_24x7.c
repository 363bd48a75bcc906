// SPDX-License-Identifier: GPL-2.0
/* A simulated PowerVM: its counters, and its side of the hv_24x7 seam. */
#include <linux/delay.h>
#include <linux/math64.h>
#include <linux/mm.h>
#include <linux/sizes.h>
#include <linux/slab.h>
#include <fwpmu/seam_hv_24x7.h>

#include "hv_24x7.h"
#include "sim.h"

#define RTAS_UNSUPPORTED	(-3)
#define RTAS_BAD_PARAMETER	(-9999)

static DEFINE_MUTEX(catalog_lock);	/* guards the three below, unless attached */
static struct sim_blob blob = { .limit = SZ_32M, .lock = &catalog_lock };
static u8 *own_catalog;
static unsigned int attached;

static struct sim_store added;
static atomic64_t bytes_returned;
static atomic64_t calls_irqs_off;

u64 pvm_now_us(const struct pvm_machine *machine)
{
	u64 now = div_u64(sim_clock_ns(), NSEC_PER_USEC);

	return machine->refresh_us ? div_u64(now, machine->refresh_us) * machine->refresh_us : now;
}

static u64 counter_id(const struct pvm_counter *counter)
{
	return (u64)counter->domain << 56 | (u64)counter->lpar << 40 |
	       (u64)counter->index << 24 | counter->offset;
}

/* Counts a millisecond */
static u32 counter_rate(const struct pvm_counter *counter, u16 random)
{
	/* A virtual CPU has a part of a core, and mostly runs close to home. */
	u32 share = counter->domain > 2 ? 2 * (counter->domain - 2) : 0;

	if (counter->domain == 1) {
		if (counter->offset == PVM_CHIP_BUS_CYCLES)
			return 8000;
		if (counter->offset - PVM_CHIP_READS < 32)
			return 100 + random % 100;
		if (counter->offset - PVM_CHIP_WRITES < 32)
			return 40 + random % 50;
	} else if (counter->offset == PVM_CORE_CYCLES) {
		return (3400000 + random) >> share;
	} else if (counter->offset == PVM_CORE_INSTRUCTIONS) {
		return (2000000 + 40 * random) >> share;
	} else if (counter->offset == PVM_CORE_32MHZ) {
		return 32000 >> share;
	}
	return (1000 + random) >> share;
}

u64 pvm_value(const struct pvm_machine *machine, const struct pvm_counter *counter, u64 now_us)
{
	u64 id = counter_id(counter), random = sim_mix(id);

	return BIT_ULL(52) + (random >> 24) + machine->shift + sim_store_get(&added, id) +
	       mul_u64_u32_div(now_us, counter_rate(counter, random & U16_MAX), USEC_PER_MSEC);
}

static int find_counter(const struct pvm_machine *machine, const struct sim_counter *name,
			struct pvm_counter *counter)
{
	counter->domain = name->config & 0xffff;
	counter->index = (name->config >> 16) & 0xffff;
	counter->offset = name->config >> 32;
	counter->lpar = name->config1;

	if (counter->domain <= 2)
		counter->lpar = 0;
	else if (!counter->lpar || counter->lpar == PVM_CALLER)
		counter->lpar = PVM_OWN_LPAR;

	if (!counter->domain || counter->domain > PVM_DOMAINS || name->config1 > U16_MAX ||
	    counter->lpar > machine->partitions ||
	    counter->index >= pvm_indexes(machine, counter->domain) ||
	    counter->offset % 8 || counter->offset >= PVM_DOMAIN_SIZE)
		return -EINVAL;
	return 0;
}

static int pvm_counter_get(const struct sim_counter *name, u64 *value)
{
	struct pvm_machine machine;
	struct pvm_counter counter;
	int err;

	pvm_machine_get(&machine);
	err = find_counter(&machine, name, &counter);
	if (!err)
		*value = pvm_value(&machine, &counter, pvm_now_us(&machine));
	return err;
}

static int pvm_counter_add(const struct sim_counter *name, u64 delta)
{
	struct pvm_machine machine;
	struct pvm_counter counter;

	pvm_machine_get(&machine);
	return find_counter(&machine, name, &counter) ?:
	       sim_store_add(&added, counter_id(&counter), delta);
}

/* What every call begins with.  True if it has to fail, with *status. */
static bool enter(struct pvm_machine *machine, long *status)
{
	pvm_machine_get(machine);
	if (irqs_disabled())
		atomic64_inc(&calls_irqs_off);
	if (machine->latency_us)
		udelay(machine->latency_us);
	return sim_call_fails(&sim_hv_24x7, status);
}

/* Firmware takes real addresses, and a buffer must stay within its page. */
static bool addressable(const void *buf, size_t size)
{
	return virt_addr_valid(buf) && size <= PVM_PAGE - (unsigned long)buf % PVM_PAGE;
}

static const u8 *catalog_in_force(size_t *size)
{
	*size = blob.size ?: PVM_CATALOG_SIZE;
	return blob.size ? blob.data : own_catalog;
}

/* Whatever a user gave us goes out as it is: judging it is the driver's job. */
static long pvm_catalog_page(void *page, u64 version, u64 index)
{
	struct pvm_machine machine;
	const u8 *catalog;
	long status;
	size_t size;

	if (enter(&machine, &status))
		return status;
	if (!addressable(page, PVM_PAGE))
		return FWPMU_H_PARAMETER;
	if (version != machine.catalog_version && (index || version))
		return FWPMU_H_P3;

	catalog = catalog_in_force(&size);
	if (index >= DIV_ROUND_UP(size, PVM_PAGE))
		return FWPMU_H_PARAMETER;

	size = min_t(size_t, size - index * PVM_PAGE, PVM_PAGE);
	memcpy_and_pad(page, PVM_PAGE, catalog + index * PVM_PAGE, size, 0);
	if (!index)
		put_unaligned_be64(machine.catalog_version, page + 8);
	atomic64_add(PVM_PAGE, &bytes_returned);
	return FWPMU_H_SUCCESS;
}

static long pvm_data(const void *request, size_t request_size, void *result, size_t result_size)
{
	struct pvm_machine machine;
	size_t used = 0;
	long status;
	bool fails = enter(&machine, &status);

	if (!addressable(request, request_size) || request_size < 16 ||
	    !addressable(result, result_size) || result_size < 32)
		return FWPMU_H_PARAMETER;

	if (!fails) {
		status = pvm_get_data(&machine, request, request_size, result, result_size, &used);
	} else if (status == FWPMU_H_PARAMETER) {
		u32 random = sim_mix(atomic64_read(&sim_hv_24x7.calls));

		pvm_blame(&machine, result, random % (((const u8 *)request)[1] ?: 1));
	}
	atomic64_add(used, &bytes_returned);
	return status;
}

static long pvm_counter_info(void *buf, size_t size)
{
	struct pvm_machine machine;
	u8 *info = buf;
	long status;

	if (enter(&machine, &status))
		return status;
	if (!virt_addr_valid(buf) || (unsigned long)buf % 8 || size < 32 ||
	    get_unaligned_be32(info) != 0x40 || get_unaligned_be32(info + 4) != U32_MAX)
		return FWPMU_H_PARAMETER;
	if (size < 48) {
		put_unaligned_be32(0x1b, info + 12);
		return FWPMU_H_PARAMETER;
	}

	memset(info + 8, 0, 40);
	put_unaligned_be16(1, info + 10);
	put_unaligned_be16(16, info + 16);
	info[19] = 8;
	info[32] = machine.privileged;
	info[33] = 0x80;
	atomic64_add(48, &bytes_returned);
	return FWPMU_H_SUCCESS;
}

static long pvm_system_parameter(u32 token, void *buf, size_t size)
{
	struct pvm_machine machine;
	long status;

	if (enter(&machine, &status))
		return status;
	if (token != 43 || pvm_has(&machine, PVM_NO_TOPOLOGY))
		return RTAS_UNSUPPORTED;
	if (size < 10)
		return RTAS_BAD_PARAMETER;

	put_unaligned_be16(8, buf);
	put_unaligned_be16(1, buf + 2);
	put_unaligned_be16(machine.sockets, buf + 4);
	put_unaligned_be16(machine.chips_per_socket, buf + 6);
	put_unaligned_be16(machine.cores_per_chip, buf + 8);
	atomic64_add(10, &bytes_returned);
	return 0;
}

static int pvm_attach(void)
{
	const u8 *catalog;
	size_t size;

	mutex_lock(&catalog_lock);
	catalog = catalog_in_force(&size);
	pvm_set_catalog_version(size >= 16 ? get_unaligned_be64(catalog + 8) : 0);
	attached++;
	blob.busy = true;
	mutex_unlock(&catalog_lock);
	return 0;
}

static void pvm_detach(void)
{
	mutex_lock(&catalog_lock);
	blob.busy = --attached;
	mutex_unlock(&catalog_lock);
}

static struct fwpmu_hv_24x7_seam pvm_seam = {
	.backend = {
		SIM_BACKEND(FWPMU_SEAM_HV_24X7),
		.attach = pvm_attach,
		.detach = pvm_detach,
	},
	.catalog_page = pvm_catalog_page,
	.data = pvm_data,
	.counter_info = pvm_counter_info,
	.system_parameter = pvm_system_parameter,
	.processor = pvm_processor,
	.threads = pvm_threads,
	.moves = pvm_moves,
};

static int tally_get(void *tally, u64 *value)
{
	*value = atomic64_read(tally);
	return 0;
}

DEFINE_DEBUGFS_ATTRIBUTE(tally_fops, tally_get, NULL, "%llu\n");

static int pvm_init(struct sim_model *model)
{
	own_catalog = kvzalloc(PVM_CATALOG_SIZE, GFP_KERNEL);
	if (!own_catalog)
		return -ENOMEM;
	pvm_build_catalog(own_catalog);

	pvm_machine_init(model->dir);
	sim_blob_create_file("catalog", model->dir, &blob);
	debugfs_create_file_unsafe("bytes", 0400, model->dir, &bytes_returned, &tally_fops);
	debugfs_create_file_unsafe("calls_irqs_off", 0400, model->dir, &calls_irqs_off,
				   &tally_fops);
	return 0;
}

static void pvm_exit(struct sim_model *model)
{
	sim_store_free(&added);
	sim_blob_free(&blob);
	kvfree(own_catalog);
}

struct sim_model sim_hv_24x7 = {
	.name = "hv_24x7",
	.backend = &pvm_seam.backend,
	.failure = FWPMU_H_HARDWARE,
	.init = pvm_init,
	.exit = pvm_exit,
	.get = pvm_counter_get,
	.add = pvm_counter_add,
};
