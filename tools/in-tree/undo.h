/* SPDX-License-Identifier: GPL-2.0 */
/* What the sources of one module share. */
#ifndef IN_TREE_UNDO_H
#define IN_TREE_UNDO_H

#include <linux/device.h>
#include <linux/init.h>
#include <fwpmu/backend.h>

/* Its managed resources are what the driver has registered. */
extern struct device *in_tree_device;
extern const struct fwpmu_backend *in_tree_backend;

/* The driver's init function, and those that only some drivers have */
extern initcall_t in_tree_init, in_tree_early_init;
extern exitcall_t in_tree_exit;

/* Unless @err says that there is nothing to undo, call @undo at the unload. */
static inline int in_tree_undo(int err, void (*undo)(void *), void *what)
{
	return err < 0 ? err : devm_add_action_or_reset(in_tree_device, undo, what) ?: err;
}

#endif /* IN_TREE_UNDO_H */
