/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A seam is a table of the lowest operations that a driver needs: make this
 * hypercall, map this memory, execute this instruction.  A back end fills
 * one in.  Each seam has a header here whose table embeds a fwpmu_backend.
 */
#ifndef FWPMU_BACKEND_H
#define FWPMU_BACKEND_H

#include <generated/utsrelease.h>
#include <linux/compiler.h>
#include <linux/list.h>
#include <linux/module.h>

/**
 * struct fwpmu_backend - what all back ends have in common
 * @seam: name of the seam that it serves
 * @name: what users are told: "hardware" or "simulator"
 * @owner: its module; NULL for a driver's own real back end
 * @attach: optional; a driver is about to use it.  May sleep and refuse
 * @detach: optional; that driver is done
 * @node: private to the core
 */
struct fwpmu_backend {
	const char *seam;
	const char *name;
	struct module *owner;
	int (*attach)(void);
	void (*detach)(void);
	struct list_head node;
};

int fwpmu_backend_register(struct fwpmu_backend *backend);
void fwpmu_backend_unregister(struct fwpmu_backend *backend);
const struct fwpmu_backend *fwpmu_backend_get(struct module *driver, const char *seam,
					      const struct fwpmu_backend *real,
					      const char *hardware);
void fwpmu_backend_put(const struct fwpmu_backend *backend);

__printf(3, 4)
int fwpmu_load_error(struct module *module, int err, const char *fmt, ...);
int __fwpmu_check_release(struct module *module, const char *built_for);

/**
 * fwpmu_check_release() - refuse any kernel but the one that the caller was built for
 * @module: the module that is loading
 *
 * Inline, so that each module brings the release of its own build.
 *
 * Return: 0, or -ENOEXEC after fwpmu_load_error().
 */
static inline int fwpmu_check_release(struct module *module)
{
	return __fwpmu_check_release(module, UTS_RELEASE);
}

/**
 * fwpmu_no_memory() - fail a load for want of memory
 * @module: the module that is loading
 *
 * Return: -ENOMEM, after fwpmu_load_error().
 */
static inline int fwpmu_no_memory(struct module *module)
{
	return fwpmu_load_error(module, -ENOMEM, "out of memory");
}

#endif /* FWPMU_BACKEND_H */
