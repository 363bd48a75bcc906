/* SPDX-License-Identifier: GPL-2.0 */
/* Comes before any other header, which then declare these names for the glue to define. */
#ifndef IN_TREE_HV_24X7_FIRMWARE_H
#define IN_TREE_HV_24X7_FIRMWARE_H

#define plpar_hcall_norets	in_tree_hcall
#define threads_per_core	in_tree_threads
#define rtas_call		in_tree_rtas_call
#define rtas_data_buf		in_tree_rtas_buf
#define rtas_data_buf_lock	in_tree_rtas_lock

#include <linux/io.h>
#include <asm/cputhreads.h>
#include <asm/firmware.h>
#include <asm/hvcall.h>
#include <asm/rtas.h>

extern unsigned long in_tree_pvr;

/* The glue needs the address itself, and its __va() leaves one of the linear map alone. */
#undef virt_to_phys
#define virt_to_phys(address)	((unsigned long)(address))

#endif /* IN_TREE_HV_24X7_FIRMWARE_H */
