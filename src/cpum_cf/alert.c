// SPDX-License-Identifier: GPL-2.0
/* Measurement alerts: a CPU has lost counter data, or authorization has changed. */
#include <linux/smp.h>

#include "control.h"

#define CF_ALERT_MT_DATA_LOST	0x8000
#define CF_ALERT_AUTH_CHANGED	0x0080
#define CF_ALERT_DATA_LOST	0x0040

static void cf_data_lost(struct cf_cpu *cpu, u16 sets)
{
	cf_new_epoch(cpu, sets);
	if (sets & cpu->enabled)
		fwpmu_account_failure(cf_facility.pmu, -ENODATA,
				      "CPU %d lost the counter data of sets %#x",
				      smp_processor_id(), sets & cpu->enabled);
}

static void cf_authorization_changed(struct cf_cpu *cpu)
{
	unsigned int budget = CF_BUDGET;
	u16 in_use = cpu->enabled;

	cf_sets_recheck(&budget);
	if (in_use & ~cpu->authorized)
		fwpmu_account_failure(cf_facility.pmu, -EACCES,
				      "sets %#x lost their authorization while in use",
				      in_use & ~cpu->authorized);
}

static void cf_alert(u32 alerts)
{
	struct cf_cpu *cpu = cf_this_cpu();

	if (alerts & CF_ALERT_DATA_LOST)
		cf_data_lost(cpu, HWCTR_ALL & ~HWCTR_MT_DIAGNOSTIC);
	if (alerts & CF_ALERT_MT_DATA_LOST)
		cf_data_lost(cpu, HWCTR_MT_DIAGNOSTIC);
	if (alerts & CF_ALERT_AUTH_CHANGED)
		cf_authorization_changed(cpu);
}

int cf_alerts_init(void)
{
	int err = cf_facility.backend->listen(cf_alert);

	return err ? fwpmu_load_error(THIS_MODULE, err, "cannot receive measurement alerts") : 0;
}

void cf_alerts_exit(void)
{
	cf_facility.backend->unlisten();
}
