// SPDX-License-Identifier: GPL-2.0
/* What all command lines have in common. */
#include <ctype.h>
#include <err.h>

#include "command/command.h"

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
		if (option->val < SHORT(0) && !islower(option->val))
			continue;
		*letters++ = option->val & ~SHORT(0);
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

bool is_help(const char *word)
{
	return !strcmp(word, "--help") || !strcmp(word, "-h");
}

int command_run(const struct command *command, char **argv, bool help)
{
	bool options = true;
	int argc;

	running = command;
	for (argc = 0; argv[argc]; argc++) {
		options &= !!strcmp(argv[argc], "--");
		help |= options && is_help(argv[argc]);
	}
	if (help) {
		printf("Usage: fwpmu %s%s%s\n\n%s", running->name,
		       *running->arguments ? " " : "", running->arguments, running->help);
		return EXIT_SUCCESS;
	}

	operand = xcalloc(argc, sizeof(*operand));
	return running->run(argc, argv);
}
