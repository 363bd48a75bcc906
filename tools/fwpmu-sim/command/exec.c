// SPDX-License-Identifier: GPL-2.0
/* fwpmu sim exec: a command that takes the simulated machine for the one it runs on. */
#include <unistd.h>

#include "fwpmu-sim/pmu/simulation.h"
#include "lib/command/command.h"
#include "lib/pmu/list.h"
#include "lib/system/simfs.h"

#define ARGUMENTS	"-- COMMAND [ARGUMENT]..."
/* As a shell has them */
#define EXIT_CANNOT_RUN	126
#define EXIT_NOT_FOUND	127

static int sim_exec(char **argv)
{
	char **command = argv + 1;
	int err;

	if (*command && !strcmp(*command, "--"))
		command++;
	else if (*command && **command == '-')
		usage_error("bad option %s", *command);
	if (!*command)
		usage_error("usage: fwpmu sim exec " ARGUMENTS);

	sim_require();
	unsetenv("PERF_CPUID");
	for_each_family(f) {
		const struct pmu *pmu = pmu_preferred(f);

		if (pmu && pmu->simulated && simulation_of(f)->disguise)
			simulation_of(f)->disguise(pmu);
	}

	execvp(*command, command);
	err = errno;
	note("cannot run %s: %s", *command, strerror(err));
	return err == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN;
}

const struct command sim_exec_command = {
	.name = "sim exec",
	.arguments = ARGUMENTS,
	.help = "Run a command so that perf, lscpumf and lshwc take the simulated machine for\n"
		"the one they run on.  It gets PERF_CPUID, and for Z its own /proc/sysinfo.\n"
		"Nothing outside it is affected.  The exit status is the command's.\n"
		"\n"
		"Those tools know only their own architecture, so on another the command\n"
		"just runs.\n"
		"\n"
		"Example: fwpmu sim exec -- perf stat -a -M Memory_RD_BW_Chip sleep 1\n",
	.run = sim_exec,
};
