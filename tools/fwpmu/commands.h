/* SPDX-License-Identifier: GPL-2.0 */
/* This program's commands. */
#ifndef FWPMU_COMMANDS_H
#define FWPMU_COMMANDS_H

#include "lib/base/command.h"

extern const struct command status_command, catalog_command, watch_command, metrics_command,
	capture_command, selftest_command;

#endif /* FWPMU_COMMANDS_H */
