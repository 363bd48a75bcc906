/* SPDX-License-Identifier: GPL-2.0 */
/* What "fwpmu status" prints. */
#ifndef FWPMU_STATUS_H
#define FWPMU_STATUS_H

void status_print(void);

#endif /* FWPMU_STATUS_H */
