/* SPDX-License-Identifier: GPL-2.0 */
/* PAPR hypercall statuses, on every architecture. */
#ifndef FWPMU_HCALL_H
#define FWPMU_HCALL_H

#include <linux/types.h>

#define FWPMU_H_SUCCESS			0
#define FWPMU_H_BUSY			1
#define FWPMU_H_NOT_AVAILABLE		3
#define FWPMU_H_LONG_BUSY_1_MSEC	9900
#define FWPMU_H_LONG_BUSY_100_SEC	9905
#define FWPMU_H_HARDWARE		(-1)
#define FWPMU_H_FUNCTION		(-2)
#define FWPMU_H_PRIVILEGE		(-3)
#define FWPMU_H_PARAMETER		(-4)
#define FWPMU_H_AUTHORITY		(-10)
#define FWPMU_H_P2			(-55)
#define FWPMU_H_P3			(-56)
#define FWPMU_H_INVALID_ELEMENT_ID	(-79)
#define FWPMU_H_INVALID_ELEMENT_SIZE	(-80)
#define FWPMU_H_INVALID_ELEMENT_VALUE	(-81)

int fwpmu_hcall_errno(long status);
bool fwpmu_hcall_wait(long status, unsigned int *waited_ms);

#endif /* FWPMU_HCALL_H */
