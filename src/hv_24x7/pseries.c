// SPDX-License-Identifier: GPL-2.0
/* The real back end. */
#include <linux/io.h>
#include <linux/of.h>
#include <asm/cputhreads.h>
#include <asm/firmware.h>
#include <asm/hvcall.h>
#include <asm/rtas.h>

#include "driver.h"

#define RTAS_STATUS_UNSUPPORTED	(-3)

static atomic_t migrations;

static long pseries_catalog_page(void *page, u64 version, u64 index)
{
	return plpar_hcall_norets(H_GET_24X7_CATALOG_PAGE, virt_to_phys(page), version, index);
}

static long pseries_data(const void *request, size_t request_size, void *result,
			 size_t result_size)
{
	return plpar_hcall_norets(H_GET_24X7_DATA, __pa(request), request_size,
				  __pa(result), result_size);
}

static long pseries_counter_info(void *buf, size_t size)
{
	return plpar_hcall_norets(H_GET_PERF_COUNTER_INFO, virt_to_phys(buf), size);
}

/* RTAS takes 32-bit addresses, and its shared buffer is all that modules get. */
static long pseries_system_parameter(u32 token, void *buf, size_t size)
{
	int function = rtas_token("ibm,get-system-parameter"), status;

	if (function == RTAS_UNKNOWN_SERVICE)
		return RTAS_STATUS_UNSUPPORTED;
	size = min_t(size_t, size, RTAS_DATA_BUF_SIZE);

	spin_lock(&rtas_data_buf_lock);
	memcpy(rtas_data_buf, buf, size);
	status = rtas_call(function, 3, 1, NULL, token, (u32)__pa(rtas_data_buf), (u32)size);
	if (!status)
		memcpy(buf, rtas_data_buf, size);
	spin_unlock(&rtas_data_buf_lock);
	return status;
}

/* The register, since the kernel's own idea may be a compatibility mode. */
static unsigned int pseries_processor(void)
{
	return PVR_VER(mfspr(SPRN_PVR));
}

static unsigned int pseries_threads(void)
{
	return threads_per_core;
}

static unsigned int pseries_migrations(void)
{
	return atomic_read(&migrations);
}

/*
 * Modules are not told of a migration.  But the device tree is brought up to
 * date afterwards, and its root names the machine.
 */
static int tree_changed(struct notifier_block *block, unsigned long action, void *arg)
{
	const struct of_reconfig_data *change = arg;

	if (action == OF_RECONFIG_UPDATE_PROPERTY && of_node_is_root(change->dn) &&
	    !strcmp(change->prop->name, "system-id"))
		atomic_inc(&migrations);
	return NOTIFY_DONE;
}

static struct notifier_block tree_notifier = { .notifier_call = tree_changed };

static int pseries_attach(void)
{
	return of_reconfig_notifier_register(&tree_notifier);
}

static void pseries_detach(void)
{
	of_reconfig_notifier_unregister(&tree_notifier);
}

static const struct fwpmu_hv_24x7_seam pseries_seam = {
	.backend = {
		.seam = FWPMU_SEAM_HV_24X7,
		.name = "hardware",
		.attach = pseries_attach,
		.detach = pseries_detach,
	},
	.catalog_page = pseries_catalog_page,
	.data = pseries_data,
	.counter_info = pseries_counter_info,
	.system_parameter = pseries_system_parameter,
	.processor = pseries_processor,
	.threads = pseries_threads,
	.moves = pseries_migrations,
};

const struct fwpmu_backend *hv24x7_real_backend(void)
{
	return firmware_has_feature(FW_FEATURE_LPAR) ? &pseries_seam.backend : NULL;
}
