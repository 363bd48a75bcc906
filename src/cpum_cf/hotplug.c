// SPDX-License-Identifier: GPL-2.0
/* CPUs that come and go. */
#include <linux/cpuhotplug.h>

#include "control.h"

static enum cpuhp_state cf_hotplug_state;

static int cf_cpu_online(unsigned int cpu)
{
	unsigned int budget = CF_BUDGET;

	local_irq_disable();
	cf_hwctr_cpu_up();
	/* It may have been reset, and has missed any alert. */
	cf_sets_recheck(&budget);
	local_irq_enable();
	return 0;
}

/* perf removes its events after this, and they hold their sets until then. */
static int cf_cpu_offline(unsigned int cpu)
{
	unsigned int budget = CF_BUDGET;

	local_irq_disable();
	cf_hwctr_cpu_down();
	cf_sets_commit(&budget);
	local_irq_enable();
	return 0;
}

int cf_hotplug_init(void)
{
	int state = cpuhp_setup_state_nocalls(CPUHP_AP_ONLINE_DYN, "perf/fwpmu/cpum_cf:online",
					      cf_cpu_online, cf_cpu_offline);

	if (state < 0)
		return fwpmu_load_error(THIS_MODULE, state, "cannot follow CPU hotplug");
	cf_hotplug_state = state;
	return 0;
}

void cf_hotplug_exit(void)
{
	cpuhp_remove_state_nocalls(cf_hotplug_state);
}
