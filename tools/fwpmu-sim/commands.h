/* SPDX-License-Identifier: GPL-2.0 */
/* This program's commands. */
#ifndef SIM_COMMANDS_H
#define SIM_COMMANDS_H

#include "lib/base/command.h"

extern const struct command sim_machines_command, sim_start_command, sim_exec_command,
	sim_play_command, sim_set_command, sim_add_command, sim_rate_command, sim_fail_command,
	sim_calls_command, sim_stop_command;

#endif /* SIM_COMMANDS_H */
