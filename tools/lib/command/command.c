// SPDX-License-Identifier: GPL-2.0
/* What all command lines have in common. */
#include <ctype.h>
#include <err.h>
#include <getopt.h>

#include "lib/command/command.h"

#define FLAGS_MAX	24
/* getopt_long() gives this for the first long option, and so on. */
#define FIRST_FLAG	0x100

static const struct command *running;
static char **operands;

void usage_error(const char *fmt, ...)
{
	va_list args;

	va_start(args, fmt);
	vwarnx(fmt, args);
	va_end(args);
	fprintf(stderr, "Try 'fwpmu %s%s--help'.\n", running ? running->name : "", running ? " " : "");
	exit(EXIT_USAGE);
}

static void take_flag(const struct flag *flags, int option)
{
	const struct flag *flag = flags;

	while (option != flag->letter && option != FIRST_FLAG + flag - flags)
		flag++;
	if (flag->on)
		*flag->on = true;
	else if (flag->value)
		*flag->value = optarg;
	else if (flag->values)
		strings_add(flag->values, optarg);
	else
		flag->take(optarg);
}

char **parse_arguments(char **argv, const struct flag *flags, size_t least, size_t most)
{
	/* Operands in order, as option 1; ':' for a missing value */
	char *letters __autofree = xstrdup("-:");
	struct option options[FLAGS_MAX + 1] = {};
	int argc = 0, option = 0;
	size_t count = 0;

	for (int i = 0; flags && flags[i].name; i++) {
		options[i] = (struct option){ flags[i].name, !flags[i].on, NULL, FIRST_FLAG + i };
		if (flags[i].letter)
			append(&letters, "", "%c%s", flags[i].letter, flags[i].on ? "" : ":");
	}
	while (argv[argc])
		argc++;
	operands = xcalloc(argc, sizeof(*operands));
	while (optind < argc) {
		char *word = argv[optind];

		if (option == -1 || (word[0] == '-' && isdigit((unsigned char)word[1]))) {
			operands[count++] = argv[optind++];
			continue;
		}
		option = getopt_long(argc, argv, letters, options, NULL);
		if (option == ':' || option == '?')
			usage_error(option == ':' ? "%s needs a value" : "bad option %s", word);
		if (option == 1)
			operands[count++] = optarg;
		else if (option != -1)
			take_flag(flags, option);
	}
	if (count < least)
		usage_error("usage: fwpmu %s %s", running->name, running->arguments);
	if (count > most)
		usage_error("unexpected argument '%s'", operands[most]);
	return operands;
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
	running = command;
	for (char **word = argv; *word && strcmp(*word, "--"); word++)
		help |= is_help(*word);
	if (!help)
		return command->run(argv);
	printf("Usage: fwpmu %s%s%s\n\n%s", command->name, *command->arguments ? " " : "",
	       command->arguments, command->help);
	return EXIT_SUCCESS;
}
