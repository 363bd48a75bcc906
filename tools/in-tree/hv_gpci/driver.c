// SPDX-License-Identifier: GPL-2.0
#include "firmware.h"
#include "built_in.h"

/* The machine is the simulated one, whatever QEMU plays. */
#undef mfspr
#undef firmware_has_feature
#define mfspr(reg)			({ BUILD_BUG_ON((reg) != SPRN_PVR); in_tree_pvr; })
#define firmware_has_feature(feature)	((feature) == FW_FEATURE_LPAR)

static struct pmu *waiting;
static const char *waiting_name;
static int waiting_type;

/* The driver adds its tables after it has registered, which at boot is before sysfs looks. */
#undef perf_pmu_register
#define perf_pmu_register(pmu, name, type)	({ waiting = (pmu); waiting_name = (name); waiting_type = (type); 0; })

int in_tree_register_late(void)
{
	return in_tree_pmu_register(waiting, waiting_name, waiting_type);
}

#undef pr_fmt
#include "perf/hv-gpci.c"
