// SPDX-License-Identifier: GPL-2.0
/* What all command lines have in common. */
#include <ctype.h>
#include <err.h>
#include <sys/auxv.h>
#include <unistd.h>

#include "lib/base/command.h"
#include "lib/base/program.h"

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

static bool is_help(const char *word)
{
	return !strcmp(word, "--help") || !strcmp(word, "-h");
}

/* As git does: the one beside this program, or else one on the path.  Returns only a failure. */
static int hand_over(const char *name, char **argv, bool help)
{
	char *program __autofree = xasprintf("fwpmu-%s", name);
	char *dir __autofree = program_directory();
	char *beside __autofree = xasprintf("%s/%s", dir ?: "", program);
	char *for_help[] = { program, argv[1] ?: "--help", "--help", NULL };

	argv[0] = program;
	execvp(dir && !access(beside, F_OK) ? beside : program, help ? for_help : argv);
	if (errno == ENOENT)
		note("'fwpmu %s' is not installed; install the package %s, or fwpmu-tools for all commands",
		     name, program);
	else
		note("cannot run %s: %s", program, strerror(errno));
	return EXIT_FAILURE;
}

static int command_run(const struct command *command, char **argv, bool help)
{
	bool options = true;
	int argc;

	if (!command->run)
		return hand_over(command->name, argv, help);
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

/* Take @word off the front of the command line, if it is there. */
static bool take_word(char ***argv, const char *word)
{
	if (!**argv || strcmp(**argv, word))
		return false;
	++*argv;
	return true;
}

static int list_commands(const char *group, const char *purpose,
			 const struct command *const *commands, bool asked)
{
	FILE *out = asked ? stdout : stderr;

	fprintf(out, "Usage: fwpmu %sCOMMAND [ARGUMENT]...\n\n%s\n\n", group, purpose);
	for (; *commands; commands++)
		fprintf(out, "  %-13s %s\n", (*commands)->name + strlen(group), (*commands)->summary);
	fprintf(out, "\n'fwpmu %sCOMMAND --help' and 'man fwpmu' tell more.\n", group);
	return asked ? EXIT_SUCCESS : EXIT_USAGE;
}

static int dispatch(const char *group, const char *purpose, const struct command *const *commands,
		    char **argv)
{
	struct strings names __autostrings = {};
	char *name __autofree = NULL;
	bool help = take_word(&argv, "help");

	help |= take_word(&argv, "help");
	if (!*argv || is_help(*argv))
		return list_commands(group, purpose, commands, help || *argv);
	name = xasprintf("%s%s", group, *argv);
	for (; *commands; commands++) {
		if (!strcmp((*commands)->name, name))
			return command_run(*commands, argv, help);
		strings_add(&names, (*commands)->name);
	}
	usage_error("unknown command '%s'%s", name, strings_suggest(&names, name));
}

int command_main(const char *group, const char *purpose, const struct command *const *commands,
		 char **argv)
{
	int status = EXIT_SUCCESS;

	/* To users, the three programs are one command. */
	program_invocation_short_name = "fwpmu";
	/* Left to itself, jansson reads /dev/urandom, which takes seconds early in a boot. */
	json_object_seed(get_unaligned_be32((void *)getauxval(AT_RANDOM)));
	if (!*argv)
		usage_error("the command line is empty");
	if (argv[1] && !strcmp(argv[1], "--version") && !argv[2])
		puts("fwpmu " FWPMU_VERSION);
	else
		status = purpose ? dispatch(group, purpose, commands, argv + 1) :
				   command_run(*commands, argv, false);
	flush_output();
	return status;
}
