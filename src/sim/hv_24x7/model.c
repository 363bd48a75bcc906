// SPDX-License-Identifier: GPL-2.0
/* A simulated PowerVM: its side of the hv_24x7 seam. */
#include <linux/delay.h>
#include <linux/mm.h>
#include <linux/sizes.h>
#include <linux/slab.h>
#include <fwpmu/seam_hv_24x7.h>

#include "powervm.h"
#include "../sim.h"

#define RTAS_UNSUPPORTED	(-3)
#define RTAS_BAD_PARAMETER	(-9999)

static DEFINE_MUTEX(catalog_lock);	/* guards the three below, unless attached */
static struct sim_blob blob = { .limit = SZ_32M, .lock = &catalog_lock };
static u8 *own_catalog;
static unsigned int attached;

static atomic64_t bytes_returned;
static atomic64_t calls_irqs_off;

/* What every call begins with.  True if it has to fail, with *status. */
static bool enter(long *status)
{
	unsigned int latency_us = pvm_latency_us();

	if (irqs_disabled())
		atomic64_inc(&calls_irqs_off);
	if (latency_us)
		udelay(latency_us);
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
	unsigned long flags;
	const u8 *catalog;
	u64 in_force;
	long status;
	size_t size;

	if (enter(&status))
		return status;
	if (!addressable(page, PVM_PAGE))
		return FWPMU_H_PARAMETER;

	in_force = pvm_lock(&flags)->catalog_version;
	pvm_unlock(flags);
	if (version != in_force && (index || version))
		return FWPMU_H_P3;

	catalog = catalog_in_force(&size);
	if (index >= DIV_ROUND_UP(size, PVM_PAGE))
		return FWPMU_H_PARAMETER;

	size = min_t(size_t, size - index * PVM_PAGE, PVM_PAGE);
	memcpy_and_pad(page, PVM_PAGE, catalog + index * PVM_PAGE, size, 0);
	if (!index)
		put_unaligned_be64(in_force, page + 8);
	atomic64_add(PVM_PAGE, &bytes_returned);
	return FWPMU_H_SUCCESS;
}

static long pvm_data(const void *request, size_t request_size, void *result, size_t result_size)
{
	const struct pvm_machine *machine;
	unsigned long flags;
	size_t used = 0;
	long status;
	bool fails = enter(&status);

	if (!addressable(request, request_size) || request_size < 16 ||
	    !addressable(result, result_size) || result_size < 32)
		return FWPMU_H_PARAMETER;

	machine = pvm_lock(&flags);
	if (!fails) {
		status = pvm_get_data(machine, request, request_size, result, result_size, &used);
	} else if (status == FWPMU_H_PARAMETER) {
		u32 random = sim_mix(atomic64_read(&sim_hv_24x7.calls));

		pvm_blame(machine, result, random % (((const u8 *)request)[1] ?: 1));
	}
	pvm_unlock(flags);
	atomic64_add(used, &bytes_returned);
	return status;
}

static long pvm_capabilities(void *buf, size_t size)
{
	long status;

	if (enter(&status))
		return status;
	status = pvm_counter_info(buf, size);
	if (!status)
		atomic64_add(size, &bytes_returned);
	return status;
}

static long put_topology(const struct pvm_machine *machine, void *buf, size_t size)
{
	if (pvm_has(machine, PVM_NO_TOPOLOGY))
		return RTAS_UNSUPPORTED;
	if (size < 10)
		return RTAS_BAD_PARAMETER;

	put_unaligned_be16(8, buf);
	put_unaligned_be16(1, buf + 2);
	put_unaligned_be16(machine->sockets, buf + 4);
	put_unaligned_be16(machine->chips_per_socket, buf + 6);
	put_unaligned_be16(machine->cores_per_chip, buf + 8);
	atomic64_add(10, &bytes_returned);
	return 0;
}

static long pvm_system_parameter(u32 token, void *buf, size_t size)
{
	unsigned long flags;
	long status;

	if (enter(&status))
		return status;
	if (token != 43)
		return RTAS_UNSUPPORTED;

	status = put_topology(pvm_lock(&flags), buf, size);
	pvm_unlock(flags);
	return status;
}

static int pvm_attach(void)
{
	struct pvm_machine *machine;
	unsigned long flags;
	const u8 *catalog;
	size_t size;

	mutex_lock(&catalog_lock);
	machine = pvm_lock(&flags);
	if (!attached++)
		pvm_default_catalog(own_catalog, pvm_has(machine, PVM_ODD_CATALOG_ENTRY));
	catalog = catalog_in_force(&size);
	machine->catalog_version = machine->catalog_updates +
				   (size >= 16 ? get_unaligned_be64(catalog + 8) : 0);
	pvm_unlock(flags);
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
	.counter_info = pvm_capabilities,
	.system_parameter = pvm_system_parameter,
	.processor = pvm_processor,
	.threads = pvm_threads,
	.moves = pvm_migrations,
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
	if (!own_catalog || pvm_counters_init()) {
		kvfree(own_catalog);
		return -ENOMEM;
	}

	pvm_machine_init(model->dir);
	sim_blob_create_file("catalog", model->dir, &blob);
	debugfs_create_file_unsafe("bytes", 0400, model->dir, &bytes_returned, &tally_fops);
	debugfs_create_file_unsafe("calls_irqs_off", 0400, model->dir, &calls_irqs_off,
				   &tally_fops);
	return 0;
}

static void pvm_exit(struct sim_model *model)
{
	pvm_counters_exit();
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
	.set_rate = pvm_counter_set_rate,
};
