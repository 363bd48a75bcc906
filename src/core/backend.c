// SPDX-License-Identifier: GPL-2.0
/* Back ends that other modules offer to the drivers. */
#include <linux/err.h>
#include <linux/mutex.h>
#include <linux/string.h>

#include "internal.h"

static LIST_HEAD(backends);
static DEFINE_MUTEX(backends_lock);	/* guards backends */

static struct fwpmu_backend *find_backend(const char *seam)
{
	struct fwpmu_backend *backend;

	list_for_each_entry(backend, &backends, node)
		if (!strcmp(backend->seam, seam))
			return backend;
	return NULL;
}

/**
 * fwpmu_backend_register() - offer a back end to drivers that load later
 * @backend: the back end, with its owner set
 *
 * Return: 0, or -EEXIST if its seam is served already.
 */
int fwpmu_backend_register(struct fwpmu_backend *backend)
{
	int err = 0;

	mutex_lock(&backends_lock);
	if (find_backend(backend->seam))
		err = -EEXIST;
	else
		list_add(&backend->node, &backends);
	mutex_unlock(&backends_lock);

	if (!err)
		fwpmu_load_error_clear(backend->owner);
	return err;
}
EXPORT_SYMBOL_GPL(fwpmu_backend_register);

/**
 * fwpmu_backend_unregister() - withdraw a back end as its owner unloads
 * @backend: a registered back end
 */
void fwpmu_backend_unregister(struct fwpmu_backend *backend)
{
	mutex_lock(&backends_lock);
	list_del(&backend->node);
	mutex_unlock(&backends_lock);
}
EXPORT_SYMBOL_GPL(fwpmu_backend_unregister);

/* An owner that is still loading may yet fail, whoever holds a reference. */
static bool pin_owner(struct module *owner)
{
	return READ_ONCE(owner->state) == MODULE_STATE_LIVE && try_module_get(owner);
}

/**
 * fwpmu_backend_get() - choose a driver's back end and pin it
 * @driver: the driver's module
 * @seam: name of the seam
 * @real: the driver's own back end, or NULL if this machine lacks the hardware
 * @hardware: what the machine then lacks, such as "a Power hypervisor"
 *
 * Return: the registered back end if there is one, else @real.  Otherwise an
 * ERR_PTR() after fwpmu_load_error(): -ENODEV if there is neither.
 */
const struct fwpmu_backend *fwpmu_backend_get(struct module *driver, const char *seam,
					      const struct fwpmu_backend *real,
					      const char *hardware)
{
	const struct fwpmu_backend *backend;
	int err;

	mutex_lock(&backends_lock);
	backend = find_backend(seam);
	if (!backend || !pin_owner(backend->owner))
		backend = real;
	mutex_unlock(&backends_lock);
	if (!backend)
		return ERR_PTR(fwpmu_load_error(driver, -ENODEV,
						"needs %s, or the simulator fwpmu_sim", hardware));

	err = backend->attach ? backend->attach() : 0;
	if (err) {
		fwpmu_load_error(driver, err, "cannot attach to the %s (%pe)", backend->name,
				 ERR_PTR(err));
		module_put(backend->owner);
		return ERR_PTR(err);
	}
	return backend;
}
EXPORT_SYMBOL_GPL(fwpmu_backend_get);

/**
 * fwpmu_backend_put() - undo fwpmu_backend_get()
 * @backend: what it returned
 */
void fwpmu_backend_put(const struct fwpmu_backend *backend)
{
	if (backend->detach)
		backend->detach();
	module_put(backend->owner);
}
EXPORT_SYMBOL_GPL(fwpmu_backend_put);
