/* SPDX-License-Identifier: GPL-2.0 */
/* What Linux 6.12's driver needs in order to build as a module. */
#ifndef PEER_CPUM_CF_GLUE_H
#define PEER_CPUM_CF_GLUE_H

#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/perf_event.h>

/* The driver defines its own, as if it came first. */
#undef pr_fmt

/* These put the module's prefix= before the names. */
int peer_pmu_register(struct pmu *pmu, const char *name, int type);
int peer_misc_register(struct miscdevice *device);

/* Linux 6.1, where the point is to see the same driver under an older perf core */
#if !__has_include("asm/ctlreg.h")
#include <asm/ctl_reg.h>

#define CR0_CPUMF_EXTRACTION_AUTH_BIT	48
#define system_ctl_clear_bit		ctl_clear_bit

static inline void perf_sample_save_raw_data(struct perf_sample_data *data,
					     struct perf_event *event,
					     struct perf_raw_record *raw)
{
	data->raw = raw;
	data->sample_flags |= PERF_SAMPLE_RAW;
}
#endif

#endif /* PEER_CPUM_CF_GLUE_H */
