/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Starting and ending a driver that was written to be built in.  Each module
 * includes this once.  See undo.h for the driver's side.
 */
#ifndef IN_TREE_MODULE_H
#define IN_TREE_MODULE_H

#include <linux/device.h>
#include <linux/module.h>
#include <linux/namei.h>
#include <fwpmu/backend.h>

#include "undo.h"

struct device *in_tree_device;
const struct fwpmu_backend *in_tree_backend;

/* perf answers a name that is taken with a stack dump. */
static inline bool in_tree_exists(const char *pmu)
{
	struct path path;
	char name[64];

	snprintf(name, sizeof(name), "/sys/bus/event_source/devices/%s", pmu);
	if (kern_path(name, 0, &path))
		return false;
	path_put(&path);
	return true;
}

static inline void in_tree_unload(void)
{
	root_device_unregister(in_tree_device);
	fwpmu_backend_put(in_tree_backend);
}

/* Each PMU is named like its seam. */
static inline int in_tree_load(const char *seam, int (*start)(void))
{
	int err;

	if (in_tree_exists(seam))
		return fwpmu_load_error(THIS_MODULE, -EBUSY,
					"the PMU name %s is taken: unload its driver", seam);

	in_tree_backend = fwpmu_backend_get(THIS_MODULE, seam, NULL, "a back end");
	if (IS_ERR(in_tree_backend))
		return PTR_ERR(in_tree_backend);

	/* Not the module's own device, whose link would pin it */
	in_tree_device = __root_device_register(KBUILD_MODNAME, NULL);
	if (IS_ERR(in_tree_device)) {
		fwpmu_backend_put(in_tree_backend);
		return PTR_ERR(in_tree_device);
	}

	err = start();
	if (!err)
		return 0;
	in_tree_unload();
	/* Some drivers return firmware's status, and modprobe hides EEXIST. */
	return fwpmu_load_error(THIS_MODULE, -ENODEV, "the driver's init function returned %d", err);
}

MODULE_LICENSE("GPL");

#endif /* IN_TREE_MODULE_H */
