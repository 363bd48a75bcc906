// SPDX-License-Identifier: GPL-2.0
/* What the real back ends of a Power partition have in common. */
#include <linux/export.h>
#include <linux/io.h>
#include <linux/mutex.h>
#include <linux/notifier.h>
#include <linux/of.h>
#include <asm/hvcall.h>
#include <asm/reg.h>
#include <fwpmu/pseries.h>

static DEFINE_MUTEX(users_lock);	/* guards users */
static unsigned int users;
static atomic_t migrations;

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

/**
 * fwpmu_pseries_attach() - begin to count migrations, as &fwpmu_backend.attach
 *
 * Return: 0 or a negative errno.
 */
int fwpmu_pseries_attach(void)
{
	int err;

	mutex_lock(&users_lock);
	err = users ? 0 : of_reconfig_notifier_register(&tree_notifier);
	users += !err;
	mutex_unlock(&users_lock);
	return err;
}
EXPORT_SYMBOL_GPL(fwpmu_pseries_attach);

/**
 * fwpmu_pseries_detach() - undo fwpmu_pseries_attach()
 */
void fwpmu_pseries_detach(void)
{
	mutex_lock(&users_lock);
	if (!--users)
		of_reconfig_notifier_unregister(&tree_notifier);
	mutex_unlock(&users_lock);
}
EXPORT_SYMBOL_GPL(fwpmu_pseries_detach);

/**
 * fwpmu_pseries_moves() - count the partition's migrations, though perhaps late
 *
 * Return: a number that changes with each, while somebody is attached.
 */
unsigned int fwpmu_pseries_moves(void)
{
	return atomic_read(&migrations);
}
EXPORT_SYMBOL_GPL(fwpmu_pseries_moves);

/**
 * fwpmu_pseries_processor() - the real processor, whatever mode the kernel runs it in
 *
 * Return: the upper half of its version register.
 */
unsigned int fwpmu_pseries_processor(void)
{
	return PVR_VER(mfspr(SPRN_PVR));
}
EXPORT_SYMBOL_GPL(fwpmu_pseries_processor);

/**
 * fwpmu_pseries_counter_info() - H_GET_PERF_COUNTER_INFO
 * @buf: the request, and then the reply; in the linear map
 * @size: its length
 *
 * Return: firmware's status.
 */
long fwpmu_pseries_counter_info(void *buf, size_t size)
{
	return plpar_hcall_norets(H_GET_PERF_COUNTER_INFO, virt_to_phys(buf), size);
}
EXPORT_SYMBOL_GPL(fwpmu_pseries_counter_info);
