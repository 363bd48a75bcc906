// SPDX-License-Identifier: GPL-2.0
#include <linux/io.h>
#include <linux/module.h>
#include <linux/perf_event.h>

#include "glue.h"

/* The glue starts the driver, once it has firmware for it. */
#undef device_initcall
#define device_initcall(function) initcall_t peer_24x7_start __initdata = function

/* The processor is the simulated machine's, and no other register is wanted. */
#undef mfspr
#define mfspr(reg) ({ BUILD_BUG_ON((reg) != SPRN_PVR); peer_24x7_pvr; })

/* The glue needs the address itself, and its __va() leaves one of the linear map alone. */
#undef virt_to_phys
#define virt_to_phys(address) ((unsigned long)(address))

#undef pr_fmt
#include "hv-24x7.c"
