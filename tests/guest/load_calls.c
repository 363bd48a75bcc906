// SPDX-License-Identifier: GPL-2.0
/* Each firmware call of each driver's load fails in turn. */
#include <stdio.h>

#include "guest.h"
#include "modules.h"

#define H_BUSY	1

/* From the call after @skip on, firmware answers @code.  True if the load met that. */
static bool load_meets_failure(const struct driver_names *driver, int skip, long code,
			       int *leftovers)
{
	uint64_t calls = sim_calls(driver->model);
	char path[128];
	int err;

	snprintf(path, sizeof(path), SIM_DIR "/%s/fail", driver->model);
	file_write(path, "1000000 %ld %d", code, skip);
	log_mark();
	err = module_load(driver->module);
	calls = sim_calls(driver->model) - calls;
	sim_fail(driver->model, 0, 0);

	if (err && log_count(driver->module) != 1) {
		diag("call %d failed the load without exactly one line", skip + 1);
		++*leftovers;
	}
	if (!err && module_unload(driver->module))
		bail("cannot unload %s", driver->module);
	*leftovers += !module_left_nothing(driver->module);
	return calls > (uint64_t)skip;
}

int main(void)
{
	const struct driver_names *driver;
	int skip, leftovers;

	must("modprobe fwpmu_sim frozen=1");
	module_note_state();

	for (driver = driver_names; driver < driver_names + DRIVERS; driver++) {
		leftovers = 0;
		for (skip = 0; load_meets_failure(driver, skip, 0, &leftovers); skip++)
			;
		load_meets_failure(driver, 0, H_BUSY, &leftovers);
		is(leftovers, 0, "%s: failing each of %d calls leaves nothing", driver->module, skip);
		ok(!module_load(driver->module) && !module_unload(driver->module),
		   "... and it loads afterwards");
	}
	return done_testing();
}
