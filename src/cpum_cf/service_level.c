// SPDX-License-Identifier: GPL-2.0
/*
 * The line of /proc/service_levels from which lshwc, lscpumf and perf learn
 * the versions and the authorization.
 */
#include <linux/proc_fs.h>
#include <linux/seq_file.h>

#include "control.h"

static int cf_service_level_show(struct seq_file *m, void *unused)
{
	seq_printf(m, "CPU-MF: Counter facility: version=%u.%u authorization=%04x\n",
		   cf_facility.machine.cfvn, cf_facility.machine.csvn, cf_authorized(NULL));
	return 0;
}

#ifdef CONFIG_S390
#include <asm/cpu_mf.h>
#include <asm/sysinfo.h>

static void cf_service_level_print(struct seq_file *m, struct service_level *level)
{
	/* The kernel prints it if it sees the facility, and perf garbles two. */
	if (!cpum_cf_avail())
		cf_service_level_show(m, NULL);
}

static struct service_level cf_service_level = {
	.seq_print = cf_service_level_print,
};

static int cf_service_level_add(void)
{
	return register_service_level(&cf_service_level);
}

void cf_service_level_exit(void)
{
	unregister_service_level(&cf_service_level);
}
#else
static int cf_service_level_add(void)
{
	return proc_create_single("service_levels", 0444, NULL, cf_service_level_show) ? 0 : -ENOMEM;
}

void cf_service_level_exit(void)
{
	remove_proc_entry("service_levels", NULL);
}
#endif

int cf_service_level_init(void)
{
	int err = cf_service_level_add();

	return err ? fwpmu_load_error(THIS_MODULE, err, "cannot add to /proc/service_levels") : 0;
}
