// SPDX-License-Identifier: GPL-2.0
// kernel: debug
// lab: --smp 1 --timeout 1800 --append initcall_debug
/*
 * Each allocation of each module's load fails in turn, and all modules come
 * and go 200 times.  The runner's kmemleak scan judges the memory.
 */
#include <string.h>
#include <sys/klog.h>

#include "guest.h"
#include "modules.h"

#define CYCLES			200
#define PLENTY			1000000
#define SYSLOG_READ_CLEAR	4

/* With initcall_debug, the kernel logs each init function that it calls. */
static bool init_was_called(void)
{
	static char text[1 << 16];
	int len = klogctl(SYSLOG_READ_CLEAR, text, sizeof(text) - 1);

	text[len > 0 ? len : 0] = '\0';
	return strstr(text, "calling ");
}

/*
 * From the last allocation back to the start of the init function.  Those
 * before it are the loader's, which itself WARNs when some of them fail.
 */
static void fail_each_allocation(const char *module)
{
	int nth, tried = 0, refused = 0, leftovers = 0, left, err;

	module_note_state();
	if (module_load_failing(module, PLENTY, &left) || module_unload(module))
		bail("cannot load and unload %s", module);

	for (nth = PLENTY - left; nth > 0; nth--, tried++) {
		init_was_called();
		err = module_load_failing(module, nth, &left);
		if (!err && module_unload(module))
			bail("cannot unload %s", module);
		leftovers += !module_left_nothing(module);
		if (err && !init_was_called())
			break;
		refused += !!err;
	}

	ok(refused, "%s: %d allocations, %d of them needed", module, tried, refused);
	is(leftovers, 0, "... and failing any leaves nothing");
}

static int cycle(void)
{
	int i, failures = !!module_load("fwpmu_core") + !!module_load("fwpmu_sim");

	for (i = 0; i < DRIVERS; i++)
		failures += !!module_load(driver_names[i].module);
	while (i--)
		failures += !!module_unload(driver_names[i].module);
	return failures + !!module_unload("fwpmu_sim") + !!module_unload("fwpmu_core");
}

int main(void)
{
	int i, failures = 0;

	must("echo N >/sys/kernel/debug/failslab/ignore-gfp-wait");
	must("echo N >/sys/kernel/debug/fail_page_alloc/ignore-gfp-wait");
	must("echo 0 >/sys/kernel/debug/fail_page_alloc/min-order");

	fail_each_allocation("fwpmu_core");
	must("modprobe fwpmu_core");
	fail_each_allocation("fwpmu_sim");
	must("modprobe fwpmu_sim frozen=1");
	for (i = 0; i < DRIVERS; i++)
		fail_each_allocation(driver_names[i].module);
	must("rmmod fwpmu_sim fwpmu_core");

	module_note_state();
	for (i = 0; i < CYCLES; i++)
		failures += cycle();
	is(failures, 0, "all modules load and unload %d times", CYCLES);
	ok(module_left_nothing("fwpmu_core"), "... and leave nothing");
	return done_testing();
}
