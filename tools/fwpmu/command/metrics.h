/* SPDX-License-Identifier: GPL-2.0 */
#ifndef COMMAND_METRICS_H
#define COMMAND_METRICS_H

/* The value of --machine: a Z model such as "z16", or NULL for a Power machine. */
const char *machine_argument(const char *text);

#endif /* COMMAND_METRICS_H */
