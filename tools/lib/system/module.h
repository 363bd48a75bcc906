/* SPDX-License-Identifier: GPL-2.0 */
/* Loading and unloading kernel modules, through modprobe and rmmod. */
#ifndef SYSTEM_MODULE_H
#define SYSTEM_MODULE_H

#include "lib/base/list.h"

#define REBUILD	"rebuild the modules for this kernel, as install.md of the manual describes"
#define UNSUPPORTED "modprobe refuses %s, as it does every module that SUSE does not support"

bool module_loaded(const char *module);
/* Why the module's last load failed, as a line to show and free; or NULL. */
char *module_load_error(const char *module);
/* The same as a positive errno; 0 if the core does not tell. */
int module_load_errno(const char *module);
/* This kernel is known to have no such module. */
bool module_not_installed(const char *module);
/* If it or the core was built for another kernel, a line on that to free; else NULL. */
char *module_other_kernel(const char *module);
/* If modprobe refuses the installed module as unsupported, the way out to free; else NULL. */
char *module_unsupported(const char *module);
/* The kernel enforces signatures, and the installed module has none. */
bool module_lacks_signature(const char *module);

/* Each returns NULL, or why not as a string to free. */
char *module_load(const char *module, const char *parameters);
char *module_unload(const char *module);
/* Whether the module, with any @device, could be unloaded now.  Waits a moment for its users. */
char *module_busy(const char *module, const char *device);

#endif /* SYSTEM_MODULE_H */
