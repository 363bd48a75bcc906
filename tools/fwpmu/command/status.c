// SPDX-License-Identifier: GPL-2.0
/* fwpmu status: which PMUs there are, how they fare, and why others are missing. */
#include "command/command.h"
#include "output/status.h"

static int run_status(int argc, char **argv)
{
	static const struct option options[] = {
		{ "json", no_argument, NULL, 'J' },
		{}
	};
	bool json = false;

	while (next_option(argc, argv, options) != -1)
		json = true;
	operands(0, 0);

	if (json)
		status_json();
	else
		status_print();
	return EXIT_SUCCESS;
}

const struct command status_command = {
	.name = "status",
	.arguments = "[--json]",
	.summary = "show each PMU, or why it is missing and what to do",
	.help = "Show each PMU: whose driver it has, whether it is real or simulated, and how\n"
		"its firmware calls fare.  For one that is missing or limited, say why and\n"
		"what to do next.  Needs no privilege.\n"
		"\n"
		"  CALLS      firmware calls since the driver was loaded\n"
		"  FAILURES   those that failed, and other failed reads\n"
		"  RESETS     times that a counter restarted under an event\n"
		"  GAPS       reads at a start or a stop that were given up\n"
		"\n"
		"  --json     print one JSON object, which lists every nest PMU\n",
	.run = run_status,
};
