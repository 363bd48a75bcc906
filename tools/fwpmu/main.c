// SPDX-License-Identifier: GPL-2.0
/* fwpmu: the commands for a server. */
#include "lib/command/dispatch.h"

extern const struct command status_command, catalog_command, watch_command,
	metrics_command, capture_command, selftest_command;

int main(int argc, char **argv)
{
	static const struct command *const commands[] = {
		&status_command, &catalog_command, &watch_command, &metrics_command,
		&capture_command, &selftest_command, NULL
	};

	return dispatch(NULL, commands, argv);
}
