// SPDX-License-Identifier: GPL-2.0
/*
 * A module runs only on the kernel release that it was built for.
 *
 * Linux accepts another release if the symbol versions match, but RHEL moves
 * fields of perf's structures in ways that are hidden from those.  Nothing
 * promises that an update within a minor release leaves them alone either.
 */
#include <linux/string.h>
#include <linux/utsname.h>

#include "internal.h"

/**
 * __fwpmu_check_release() - do the work of fwpmu_check_release()
 * @module: the module that is loading
 * @built_for: its own UTS_RELEASE, which need not be the core's
 *
 * Return: 0, or -ENOEXEC after fwpmu_load_error().
 */
int __fwpmu_check_release(struct module *module, const char *built_for)
{
	const char *running = init_utsname()->release;

	if (!strcmp(built_for, running))
		return 0;
	return fwpmu_load_error(module, -ENOEXEC,
				"built for Linux %s, but this is %s: rebuild it for this kernel",
				built_for, running);
}
EXPORT_SYMBOL_GPL(__fwpmu_check_release);
