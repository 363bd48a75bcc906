// SPDX-License-Identifier: GPL-2.0
/* fwpmu: find the command, and handle what all command lines have in common. */
#include <ctype.h>
#include <err.h>
#include <stdarg.h>

#include "command.h"

static const struct command *const commands[] = {
	&status_command,
	&catalog_command,
	&watch_command,
	&capture_command,
	&selftest_command,
	&sim_start_command,
	&sim_set_command,
	&sim_add_command,
	&sim_fail_command,
	&sim_calls_command,
	&sim_stop_command,
};

const struct option no_options[] = { {} };

static const struct command *running;
static char **operand;
static size_t operand_count;

void usage_error(const char *fmt, ...)
{
	va_list args;

	va_start(args, fmt);
	vwarnx(fmt, args);
	va_end(args);
	if (running)
		fprintf(stderr, "Try 'fwpmu %s --help'.\n", running->name);
	else
		fputs("Try 'fwpmu --help'.\n", stderr);
	exit(EXIT_USAGE);
}

static void short_options(const struct option *option, char *letters)
{
	/* Operands in order, as option 1; ':' for a missing value */
	letters = stpcpy(letters, "-:");
	for (; option->name; option++) {
		if (!islower(option->val))
			continue;
		*letters++ = option->val;
		if (option->has_arg)
			*letters++ = ':';
	}
	*letters = '\0';
}

static bool is_negative_number(const char *word)
{
	return word[0] == '-' && isdigit((unsigned char)word[1]);
}

int next_option(int argc, char **argv, const struct option *options)
{
	char letters[64];

	short_options(options, letters);
	while (optind < argc) {
		char *word = argv[optind];
		int option;

		if (is_negative_number(word)) {
			operand[operand_count++] = argv[optind++];
			continue;
		}
		option = getopt_long(argc, argv, letters, options, NULL);
		if (option == ':')
			usage_error("%s needs a value", word);
		if (option == '?')
			usage_error("bad option %s", word);
		if (option == -1)
			break;
		if (option != 1)
			return option;
		operand[operand_count++] = optarg;
	}
	while (optind < argc)
		operand[operand_count++] = argv[optind++];
	return -1;
}

char **operands(size_t least, size_t most)
{
	if (operand_count < least)
		usage_error("usage: fwpmu %s %s", running->name, running->arguments);
	if (operand_count > most)
		usage_error("unexpected argument '%s'", operand[most]);
	return operand;
}

u64 number_argument(const char *what, const char *text, u64 least, u64 most)
{
	u64 value;

	if (!parse_u64(text, &value) || value < least || value > most)
		usage_error("%s must be a whole number from %llu to %llu, not '%s'",
			    what, least, most, text);
	return value;
}

double seconds_argument(const char *what, const char *text)
{
	char *end;
	double seconds = strtod(text, &end);

	if (*end || !(seconds >= 0.01 && seconds <= 86400))
		usage_error("%s must be a number of seconds from 0.01 to 86400, not '%s'", what, text);
	return seconds;
}

static void list_commands(FILE *out, const char *group)
{
	fprintf(out, "Usage: fwpmu %sCOMMAND [ARGUMENT]...\n\n%s\n\n", group,
		*group ? "Run and steer the firmware simulator.  These commands need root." :
			 "Performance counters of IBM Power and Z firmware.");
	for (size_t i = 0; i < ARRAY_SIZE(commands); i++)
		if (starts_with(commands[i]->name, group))
			fprintf(out, "  %-11s %s\n", commands[i]->name + strlen(group),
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

static bool is_help(const char *word)
{
	return !strcmp(word, "--help") || !strcmp(word, "-h");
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
	int argc;

	help |= take_word(&argv, "help");
	if (!*argv || is_help(*argv)) {
		help |= !!*argv;
		list_commands(help ? stdout : stderr, group);
		return help ? EXIT_SUCCESS : EXIT_USAGE;
	}

	running = find_command(group, *argv);
	for (argc = 0; argv[argc]; argc++)
		help |= is_help(argv[argc]);
	if (help) {
		printf("Usage: fwpmu %s%s%s\n\n%s", running->name,
		       *running->arguments ? " " : "", running->arguments, running->help);
		return EXIT_SUCCESS;
	}

	operand = xcalloc(argc, sizeof(*operand));
	return running->run(argc, argv);
}

int main(int argc, char **argv)
{
	int status = EXIT_SUCCESS;

	if (argc == 2 && !strcmp(argv[1], "--version"))
		puts("fwpmu " FWPMU_VERSION);
	else
		status = dispatch(argv + (argc > 0));
	flush_output();
	return status;
}
