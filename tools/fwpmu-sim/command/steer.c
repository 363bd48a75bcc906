// SPDX-License-Identifier: GPL-2.0
/* fwpmu sim set, add, rate, fail and calls: steering a running simulator. */
#include <limits.h>

#include "fwpmu-sim/counter.h"
#include "fwpmu-sim/model/control.h"
#include "lib/command/command.h"
#include "lib/system/simfs.h"

static const char *model_of(const char *name)
{
	char *problem __autofree = NULL;
	const struct family *family;

	sim_require();
	problem = model_find(&family, name);
	if (problem)
		die("%s", problem);
	return family->name;
}

static int change_counter(char **argv, enum counter_verb verb, const char *what)
{
	char *problem __autofree = NULL;
	const char *cpu_text = "0";
	char **args = parse_arguments(argv, (struct flag []){ { "cpu", .value = &cpu_text }, {} },
				      2, 2);
	u64 cpu = number_argument("--cpu", cpu_text, 0, INT_MAX), value;
	struct model_counter counter;

	if (verb != COUNTER_RATE)
		value = number_argument(what, args[1], 0, U64_MAX);
	else if (!parse_rate(args[1], &value))
		usage_error("%s must be " RATE_EXAMPLE ", not '%s'", what, args[1]);

	sim_require();
	problem = counter_find(&counter, args[0], cpu) ?: counter_change(&counter, verb, value);
	if (problem)
		die("%s: %s", args[0], problem);
	return EXIT_SUCCESS;
}

static int sim_set(char **argv)
{
	return change_counter(argv, COUNTER_SET, "VALUE");
}

static int sim_add(char **argv)
{
	return change_counter(argv, COUNTER_ADD, "DELTA");
}

static int sim_rate(char **argv)
{
	return change_counter(argv, COUNTER_RATE, "PER_SECOND");
}

static int sim_fail(char **argv)
{
	long code = 0;
	char **args;
	u64 count;

	args = parse_arguments(argv, NULL, 2, 3);
	count = number_argument("N", args[1], 0, U64_MAX);
	if (args[2] && !parse_status(args[2], &code))
		usage_error("CODE must be a firmware status, such as -1 or 9900, not '%s'", args[2]);
	sim_printf(model_of(args[0]), "fail", "%llu %ld", count, code);
	return EXIT_SUCCESS;
}

static int sim_calls(char **argv)
{
	struct blob calls __autoblob = {};

	calls = sim_read(model_of(parse_arguments(argv, NULL, 1, 1)[0]), "calls");
	puts(trim(calls.data));
	return EXIT_SUCCESS;
}

#define COUNTER_HELP								\
	"EVENT is in perf's syntax.  Numbers are decimal, or hexadecimal after 0x,\n" \
	"and raw: perf multiplies them by the event's scale, if it has one.\n"	\
	"\n"									\
	"  --cpu N   the CPU whose counter, or whose chip's counter, is meant\n" \
	"            (default 0)\n"						\
	"\n"

#define PMU_HELP "PMU is kvm-hv, hv_24x7, hv_gpci, imc, cpum_cf, or any PMU of theirs by name.\n"

const struct command sim_set_command = {
	.name = "sim set",
	.arguments = "[--cpu N] EVENT VALUE",
	.help = "Give a simulated counter or level a value.\n\n" COUNTER_HELP
		"Example: fwpmu sim set kvm-hv/host_heap/ 4096\n",
	.run = sim_set,
};

const struct command sim_add_command = {
	.name = "sim add",
	.arguments = "[--cpu N] EVENT DELTA",
	.help = "Add to a simulated counter, modulo 2^64.\n\n" COUNTER_HELP
		"Example: fwpmu sim add hv_24x7/domain=2,offset=8,core=0/ 1000\n",
	.run = sim_add,
};

const struct command sim_rate_command = {
	.name = "sim rate",
	.arguments = "[--cpu N] EVENT PER_SECOND",
	.help = "Let a simulated counter go on at so many counts a second, until the next\n"
		"workload.  PER_SECOND may have three decimals, or an exponent.\n\n" COUNTER_HELP
		"Example: fwpmu sim rate cpum_cf/CPU_CYCLES/ 2.5e9\n",
	.run = sim_rate,
};

const struct command sim_fail_command = {
	.name = "sim fail",
	.arguments = "PMU N [CODE]",
	.help = "Make the next N firmware calls of a PMU fail.  N = 0 calls that off.\n\n" PMU_HELP
		"CODE is the status that firmware answers, such as -1 (H_HARDWARE) or\n"
		"1 (H_BUSY).  The default is that firmware's usual error.\n",
	.run = sim_fail,
};

const struct command sim_calls_command = {
	.name = "sim calls",
	.arguments = "PMU",
	.help = "Print how many firmware calls the simulator has had for a PMU.\n\n" PMU_HELP,
	.run = sim_calls,
};
