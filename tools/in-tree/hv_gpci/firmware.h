/* SPDX-License-Identifier: GPL-2.0 */
/* Comes before any other header, which then declare these names for the glue to define. */
#ifndef IN_TREE_HV_GPCI_FIRMWARE_H
#define IN_TREE_HV_GPCI_FIRMWARE_H

#define plpar_hcall_norets	in_tree_hcall

#include <linux/io.h>
#include <linux/perf_event.h>
#include <asm/firmware.h>
#include <asm/hvcall.h>

extern unsigned long in_tree_pvr;

/* Hands the driver's PMU to perf, once its init function has returned. */
int in_tree_register_late(void);

/* The glue needs the address itself. */
#undef virt_to_phys
#define virt_to_phys(address)	((unsigned long)(address))

#endif /* IN_TREE_HV_GPCI_FIRMWARE_H */
