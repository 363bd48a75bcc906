// SPDX-License-Identifier: GPL-2.0
/* The list of commands, and finding the program that has the one that is meant. */
#include <sys/auxv.h>
#include <unistd.h>

#include "lib/base/program.h"
#include "lib/base/table.h"
#include "lib/command/dispatch.h"

static const struct {
	const char *name, *summary;
} all[] = {
	{ "status", "show each PMU, or why it is missing and what to do" },
	{ "catalog", "list, search and show the events of a 24x7 catalog" },
	{ "watch", "show views, metrics and events at an interval" },
	{ "metrics", "list the metrics and views, with their formulas" },
	{ "report", "turn logs of lshwc, perf stat or watch into a report" },
	{ "capture", "save this machine's profile for the simulator" },
	{ "selftest", "check the PMUs, and print a report for a bug" },
	{ "sim machines", "list the machines that the simulator can play" },
	{ "sim start", "load the simulator and the drivers" },
	{ "sim exec", "run a command that takes the simulated machine for its own" },
	{ "sim play", "play a scenario of rates and failures, or a log" },
	{ "sim set", "give a simulated counter or level a value" },
	{ "sim add", "add to a simulated counter" },
	{ "sim rate", "set how fast a simulated counter runs" },
	{ "sim fail", "make the next N firmware calls fail" },
	{ "sim calls", "print the number of firmware calls so far" },
	{ "sim stop", "unload the simulator and its drivers" },
};

static int list_commands(const char *group, bool asked)
{
	struct strings lines __autostrings = {};
	struct table table __autotable = {};
	FILE *out = asked ? stdout : stderr;

	table_left(&table, 13, "%s", "");
	table_left(&table, 0, "%s", "");
	for (size_t i = 0; i < ARRAY_SIZE(all); i++) {
		if (starts_with(all[i].name, group)) {
			table_cell(&table, "%s", all[i].name + strlen(group));
			table_cell(&table, "%s", all[i].summary);
		}
	}
	lines = table_lines(&table);
	fprintf(out, "Usage: fwpmu %sCOMMAND [ARGUMENT]...\n\n%s\n\n", group,
		*group ? "Run and steer the firmware simulator.  These commands need root." :
			 "Performance counters of IBM Power and Z firmware.");
	for (size_t i = 1; i < lines.count; i++)
		fprintf(out, "  %s\n", lines.item[i]);
	fprintf(out, "\n'fwpmu %sCOMMAND --help' and 'man fwpmu' tell more.\n", group);
	return asked ? EXIT_SUCCESS : EXIT_USAGE;
}

/* As git does: the one beside this program, or else one on the path.  Returns only a failure. */
static int hand_over(const char *name, char **argv)
{
	char *program __autofree = xasprintf("fwpmu-%.*s", (int)strcspn(name, " "), name);
	char *dir __autofree = program_directory();
	char *beside __autofree = xasprintf("%s/%s", dir ?: "", program);

	argv[0] = program;
	execvp(dir && !access(beside, F_OK) ? beside : program, argv);
	if (errno == ENOENT)
		note("'fwpmu %s' is not installed; install the package %s, or fwpmu-tools for all commands",
		     name, program);
	else
		note("cannot run %s: %s", program, strerror(errno));
	return EXIT_FAILURE;
}

/* Take @word off the front of the command line, if it is there. */
static bool take_word(char ***argv, const char *word)
{
	if (!**argv || strcmp(**argv, word))
		return false;
	++*argv;
	return true;
}

/* @argv has all words after "fwpmu". */
static int run_command(const struct command *const *commands, char **argv, bool may_hand_over)
{
	bool help = take_word(&argv, "help"), sim = take_word(&argv, "sim");
	struct strings names __autostrings = {};
	char *name __autofree = NULL;

	help |= take_word(&argv, "help");
	if (!sim && *argv && starts_with(*argv, "sim ")) {
		*argv += strlen("sim ");
		sim = true;
	}
	if (!*argv || is_help(*argv))
		return list_commands(sim ? "sim " : "", help || *argv);
	name = xasprintf("%s%s", sim ? "sim " : "", *argv);
	for (; *commands; commands++)
		if (!strcmp((*commands)->name, name))
			return command_run(*commands, argv, help);
	for (size_t i = 0; i < ARRAY_SIZE(all); i++)
		strings_add(&names, all[i].name);
	if (!may_hand_over || !strings_has(&names, name))
		usage_error("unknown command '%s'%s", name, strings_suggest(&names, name));
	/* The other program's name takes the place of the command's first word. */
	if (help)
		return hand_over(name, (char *[]){ NULL, sim ? *argv : "--help", "--help", NULL });
	return hand_over(name, sim ? argv - 1 : argv);
}

int dispatch(const char *program, const struct command *const *commands, char **argv)
{
	int status = EXIT_SUCCESS;

	program_invocation_short_name = "fwpmu";
	/* Left to itself, jansson reads /dev/urandom, which takes seconds early in a boot. */
	json_object_seed(get_unaligned_be32((void *)getauxval(AT_RANDOM)));
	if (program && *argv)
		argv[0] = (char *)program;
	if (*argv && argv[1] && !strcmp(argv[1], "--version") && !argv[2])
		puts("fwpmu " FWPMU_VERSION);
	else
		status = run_command(commands, argv + (*argv && !program), !program);
	flush_output();
	return status;
}
