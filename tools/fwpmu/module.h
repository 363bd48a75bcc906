/* SPDX-License-Identifier: GPL-2.0 */
/* Loading and unloading kernel modules, through modprobe and rmmod. */
#ifndef MODULE_H
#define MODULE_H

#include "util.h"

/* Each returns NULL, or why not as a string to free. */
char *module_load(const char *module, const char *parameters);
char *module_unload(const char *module);
/* Whether the module could be unloaded now.  Waits a moment for its users. */
char *module_busy(const char *module);

#endif /* MODULE_H */
