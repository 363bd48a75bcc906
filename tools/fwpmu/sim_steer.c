// SPDX-License-Identifier: GPL-2.0
/* fwpmu sim set, add, fail and calls: steering a running simulator. */
#include <limits.h>

#include "command.h"
#include "event.h"
#include "simfs.h"

static void require_model(enum family family)
{
	if (!sim_has(family))
		die("the simulator has no model of %s", families[family].name);
}

static enum family model_of(const char *name)
{
	struct strings names __autostrings = {};
	enum family family = family_find(name);

	sim_require();
	for_each_family(f)
		strings_add(&names, families[f].name);
	if (family == FAMILIES || (strcmp(name, families[family].name) && !pmu_find(name)))
		die("there is no PMU '%s'%s; name kvm-hv, hv_24x7, imc or cpum_cf",
		    name, strings_suggest(&names, name));
	require_model(family);
	return family;
}

static int change_counter(int argc, char **argv, const char *verb, const char *what)
{
	static const struct option options[] = {
		{ "cpu", required_argument, NULL, 'C' },
		{}
	};
	char *problem __autofree = NULL;
	char *line __autofree = NULL;
	u64 cpu = 0, value;
	struct event event;
	char **args;
	int err;

	while (next_option(argc, argv, options) != -1)
		cpu = number_argument("--cpu", optarg, 0, INT_MAX);
	args = operands(2, 2);
	value = number_argument(what, args[1], 0, U64_MAX);

	sim_require();
	problem = event_parse(&event, args[0]);
	if (problem)
		die("%s: %s", args[0], problem);
	if (event.pmu->ours && !event.pmu->simulated)
		die("%s runs on hardware, not on the simulator", event.pmu->name);
	require_model(event.pmu->family);

	line = xasprintf("%s %#llx %#llx %llu %llu", verb, event.config[0], event.config[1],
			 cpu, value);
	err = event.config[2] ? -EINVAL : sim_try_write(event.pmu->family, "counter", line);
	if (err && !file_exists("%s/devices/system/cpu/cpu%llu", sysfs(), cpu))
		die("there is no CPU %llu", cpu);
	if (err == -EINVAL)
		die("%s: the simulated machine has no such counter", args[0]);
	if (err)
		die("%s: cannot %s: %s", args[0], verb, strerror(-err));
	return EXIT_SUCCESS;
}

static int sim_set(int argc, char **argv)
{
	return change_counter(argc, argv, "set", "VALUE");
}

static int sim_add(int argc, char **argv)
{
	return change_counter(argc, argv, "add", "DELTA");
}

static long status_argument(const char *text)
{
	bool negative = *text == '-';
	u64 value;

	if (!parse_u64(text + negative, &value) || value > INT_MAX)
		usage_error("CODE must be a firmware status, such as -1 or 9900, not '%s'", text);
	return negative ? -(long)value : (long)value;
}

static int sim_fail(int argc, char **argv)
{
	char **args;
	u64 count;
	long code;

	next_option(argc, argv, no_options);
	args = operands(2, 3);
	count = number_argument("N", args[1], 0, U64_MAX);
	code = args[2] ? status_argument(args[2]) : 0;
	sim_printf(model_of(args[0]), "fail", "%llu %ld", count, code);
	return EXIT_SUCCESS;
}

static int sim_calls(int argc, char **argv)
{
	struct blob calls __autoblob = {};

	next_option(argc, argv, no_options);
	calls = sim_read(model_of(operands(1, 1)[0]), "calls");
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

#define PMU_HELP "PMU is kvm-hv, hv_24x7, imc, cpum_cf, or the name of any of their PMUs.\n"

const struct command sim_set_command = {
	.name = "sim set",
	.arguments = "[--cpu N] EVENT VALUE",
	.summary = "give a simulated counter or level a value",
	.help = "Give a simulated counter or level a value.\n\n" COUNTER_HELP
		"Example: fwpmu sim set kvm-hv/host_heap/ 4096\n",
	.run = sim_set,
};

const struct command sim_add_command = {
	.name = "sim add",
	.arguments = "[--cpu N] EVENT DELTA",
	.summary = "add to a simulated counter",
	.help = "Add to a simulated counter, modulo 2^64.\n\n" COUNTER_HELP
		"Example: fwpmu sim add hv_24x7/domain=2,offset=8,core=0/ 1000\n",
	.run = sim_add,
};

const struct command sim_fail_command = {
	.name = "sim fail",
	.arguments = "PMU N [CODE]",
	.summary = "make the next N firmware calls fail",
	.help = "Make the next N firmware calls of a PMU fail.  N = 0 calls that off.\n\n" PMU_HELP
		"CODE is the status that firmware answers, such as -1 (H_HARDWARE) or\n"
		"1 (H_BUSY).  The default is that firmware's usual error.\n",
	.run = sim_fail,
};

const struct command sim_calls_command = {
	.name = "sim calls",
	.arguments = "PMU",
	.summary = "print the number of firmware calls so far",
	.help = "Print how many firmware calls the simulator has had for a PMU.\n\n" PMU_HELP,
	.run = sim_calls,
};
