// SPDX-License-Identifier: GPL-2.0
/* fwpmu: the table of commands, and finding the one that is meant. */
#include <sys/auxv.h>

#include "command/command.h"

static const struct command *const commands[] = {
	&status_command,
	&catalog_command,
	&watch_command,
	&metrics_command,
	&report_command,
	&capture_command,
	&selftest_command,
	&sim_machines_command,
	&sim_start_command,
	&sim_exec_command,
	&sim_play_command,
	&sim_set_command,
	&sim_add_command,
	&sim_rate_command,
	&sim_fail_command,
	&sim_calls_command,
	&sim_stop_command,
};

static void list_commands(FILE *out, const char *group)
{
	fprintf(out, "Usage: fwpmu %sCOMMAND [ARGUMENT]...\n\n%s\n\n", group,
		*group ? "Run and steer the firmware simulator.  These commands need root." :
			 "Performance counters of IBM Power and Z firmware.");
	for (size_t i = 0; i < ARRAY_SIZE(commands); i++)
		if (starts_with(commands[i]->name, group))
			fprintf(out, "  %-13s %s\n", commands[i]->name + strlen(group),
				commands[i]->summary);
	fprintf(out, "\n'fwpmu %sCOMMAND --help' and 'man fwpmu' tell more.\n", group);
}

static const struct command *find_command(const char *group, const char *word)
{
	char *name __autofree = xasprintf("%s%s", group, word);
	struct strings names __autostrings = {};

	for (size_t i = 0; i < ARRAY_SIZE(commands); i++) {
		if (!strcmp(commands[i]->name, name))
			return commands[i];
		strings_add(&names, commands[i]->name);
	}
	usage_error("unknown command '%s'%s", name, strings_suggest(&names, name));
}

/* Take @word off the front of the command line, if it is there. */
static bool take_word(char ***argv, const char *word)
{
	if (!**argv || strcmp(**argv, word))
		return false;
	++*argv;
	return true;
}

static int dispatch(char **argv)
{
	bool help = take_word(&argv, "help");
	const char *group = take_word(&argv, "sim") ? "sim " : "";

	help |= take_word(&argv, "help");
	if (!*argv || is_help(*argv)) {
		help |= !!*argv;
		list_commands(help ? stdout : stderr, group);
		return help ? EXIT_SUCCESS : EXIT_USAGE;
	}

	return command_run(find_command(group, *argv), argv, help);
}

int main(int argc, char **argv)
{
	int status = EXIT_SUCCESS;

	/* Left to itself, jansson reads /dev/urandom, which takes seconds early in a boot. */
	json_object_seed(get_unaligned_be32((void *)getauxval(AT_RANDOM)));
	if (argc == 2 && !strcmp(argv[1], "--version"))
		puts("fwpmu " FWPMU_VERSION);
	else
		status = dispatch(argv + (argc > 0));
	flush_output();
	return status;
}
