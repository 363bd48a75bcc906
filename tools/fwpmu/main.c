// SPDX-License-Identifier: GPL-2.0
/* fwpmu: the commands for a server, and the way to the other two programs. */
#include "fwpmu/commands.h"

static const struct command report_command = {
	.name = "report",
	.summary = "turn logs of lshwc, perf stat or watch into a report",
};

static const struct command sim_command = {
	.name = "sim",
	.summary = "start, steer and stop the firmware simulator",
};

int main(int argc, char **argv)
{
	static const struct command *const commands[] = {
		&status_command, &catalog_command, &watch_command, &metrics_command,
		&report_command, &capture_command, &selftest_command, &sim_command, NULL
	};

	return command_main("", "Performance counters of IBM Power and Z firmware.",
			    commands, argv);
}
