// SPDX-License-Identifier: GPL-2.0
/* fwpmu-sim: the commands of "fwpmu sim". */
#include "lib/command/dispatch.h"

extern const struct command sim_machines_command, sim_start_command,
	sim_exec_command, sim_play_command, sim_set_command, sim_add_command,
	sim_rate_command, sim_fail_command, sim_calls_command, sim_stop_command;

int main(int argc, char **argv)
{
	static const struct command *const commands[] = {
		&sim_machines_command, &sim_start_command, &sim_exec_command, &sim_play_command,
		&sim_set_command, &sim_add_command, &sim_rate_command, &sim_fail_command,
		&sim_calls_command, &sim_stop_command, NULL
	};

	return dispatch("sim", commands, argv);
}
