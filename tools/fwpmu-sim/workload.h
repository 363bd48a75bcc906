/* SPDX-License-Identifier: GPL-2.0 */
/* Laying a workload on the whole simulated machine. */
#ifndef SIM_WORKLOAD_H
#define SIM_WORKLOAD_H

/* Returns NULL, or why a part of the machine keeps its rates, as a string to free. */
char *workload_apply(const char *path);

#endif /* SIM_WORKLOAD_H */
