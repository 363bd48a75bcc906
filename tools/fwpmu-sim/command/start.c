// SPDX-License-Identifier: GPL-2.0
/* fwpmu sim start and stop: the simulator and the drivers on top of it. */
#include <signal.h>
#include <fwpmu/text.h>

#include "fwpmu-sim/commands.h"
#include "fwpmu-sim/machine.h"
#include "fwpmu-sim/model/rules.h"
#include "fwpmu-sim/model/shipped.h"
#include "fwpmu-sim/pmu/list.h"
#include "fwpmu-sim/workload.h"
#include "lib/system/simfs.h"

struct start_options {
	const char *catalog[FAMILIES_MAX];	/* by the family's index */
	const char *profile;
	const char *machine;
	const char *workload;
	const char *prefix;
	u64 cores;
	bool frozen;
};

/* What a start that is under way has loaded, or tried to */
static struct strings loaded;

static void roll_back(void)
{
	for (size_t i = loaded.count; i--;) {
		char *problem __autofree = NULL;

		if (module_loaded(loaded.item[i]))
			problem = module_unload(loaded.item[i]);
		if (problem)
			note("cannot unload %s again: %s", loaded.item[i], problem);
	}
}

static void must_load(const char *module, const char *parameters)
{
	char *problem __autofree = NULL;

	strings_add(&loaded, module);
	problem = module_load(module, parameters);
	if (problem)
		die("cannot load %s: %s", module, problem);
}

static void parse_options(int argc, char **argv, struct start_options *start)
{
	struct option options[7 + FAMILIES_MAX] = {
		{ "frozen", no_argument, NULL, 'F' },
		{ "cores", required_argument, NULL, 'N' },
		{ "profile", required_argument, NULL, 'P' },
		{ "machine", required_argument, NULL, 'M' },
		{ "workload", required_argument, NULL, 'W' },
		{ "prefix", required_argument, NULL, 'X' },
	}, *more = options;
	int option;

	while (more->name)
		more++;
	for (int i = 0; families[i]; i++)
		if (simulation_of(families[i])->catalog_option)
			*more++ = (struct option){
				simulation_of(families[i])->catalog_option, required_argument, NULL, '0' + i
			};
	while ((option = next_option(argc, argv, options)) != -1) {
		switch (option) {
		case 'F':
			start->frozen = true;
			break;
		case '0' ... '0' + FAMILIES_MAX - 1:
			start->catalog[option - '0'] = optarg;
			break;
		case 'N':
			start->cores = number_argument("--cores", optarg, 1, 2048);
			break;
		case 'P':
			start->profile = optarg;
			break;
		case 'M':
			start->machine = optarg;
			break;
		case 'W':
			start->workload = optarg;
			break;
		case 'X':
			if (!fwpmu_name_ok(optarg, strlen(optarg)))
				usage_error("'%s' cannot begin a PMU's name; try fw_", optarg);
			start->prefix = optarg;
			break;
		}
	}
	operands(0, 0);
	if (start->cores && start->profile)
		usage_error("a profile has its own cores; edit its file coresperchip");
	if (start->machine && (start->profile || start->cores))
		usage_error("--machine is a whole profile, so it does not go with --%s",
			    start->profile ? "profile" : "cores");
}

/* The path of the workload, or NULL for the rates that the simulator comes with */
static char *choose_workload(const struct start_options *start)
{
	char *problem __autofree = NULL;
	char *path = NULL;

	if (!start->workload && !start->machine && !start->profile)
		return NULL;
	problem = workload_find(start->workload ?: DEFAULT_WORKLOAD, &path);
	if (problem)
		usage_error("%s", problem);
	workload_check(path);
	return path;
}

static void start_workload(const struct start_options *start, const char *path)
{
	char *problem __autofree = NULL;

	pmus_rescan();
	problem = workload_apply(path);
	if (problem && start->workload)
		die("%s", problem);
	if (problem)
		note("%s", problem);
}

static void describe_machine(const struct start_options *start, struct profile *machine)
{
	char *path __autofree = NULL;
	char *problem __autofree = start->machine ? data_find("machines", start->machine, &path) : NULL;

	if (problem)
		usage_error("%s", problem);
	if (path || start->profile)
		machine_load(machine, path ?: start->profile);
	else
		for_each_family(f)
			profile_part(machine, f)->present = true;

	for (size_t i = 0; families[i]; i++)
		if (start->catalog[i])
			simulation_of(families[i])->use_catalog(profile_part(machine, families[i]),
								start->catalog[i]);
}

/* The kernel would refuse these too, but only after a lot had been loaded. */
static void check_room(const struct start_options *start, struct profile *machine)
{
	if (module_loaded(SIM_MODULE))
		die("the simulator is already running; 'fwpmu sim stop' ends it");

	for_each_family(f) {
		const char *module = f->module;

		if (!profile_part(machine, f)->present)
			continue;
		if (module_loaded(module))
			die("%s is running on this machine's hardware; first run 'rmmod %s'",
			    module, module);
		if (!pmu_preferred(f) || (start->prefix && f->shares))
			continue;
		if (f->shares)
			die("the in-tree driver has the name %s; add '--prefix fw_' to run beside it",
			    pmu_preferred(f)->name);
		note("skipping %s, which cannot run beside its in-tree driver", f->name);
		profile_part(machine, f)->present = false;
	}
}

static void start_driver(const struct family *family, const struct part *part, const char *prefix)
{
	char *parameters __autofree = NULL;

	if (!sim_has(family->name)) {
		note("skipping %s, of which the simulator has no model", family->name);
		return;
	}
	part_play(part, family->name);
	if (prefix && family->shares)
		parameters = xasprintf("prefix=%s", prefix);
	must_load(family->module, parameters ?: "");
}

static int sim_start(int argc, char **argv)
{
	char *parameters __autofree = NULL;
	char *workload __autofree = NULL;
	struct start_options start = {};
	struct profile machine = {};
	sigset_t signals;

	parse_options(argc, argv, &start);
	workload = choose_workload(&start);
	describe_machine(&start, &machine);
	check_room(&start, &machine);

	/* From here on it is all or nothing. */
	sigemptyset(&signals);
	sigaddset(&signals, SIGINT);
	sigaddset(&signals, SIGPIPE);
	sigprocmask(SIG_BLOCK, &signals, NULL);
	atexit(roll_back);

	if (!module_loaded(CORE_MODULE))
		strings_add(&loaded, CORE_MODULE);
	if (start.frozen)
		append(&parameters, " ", "frozen=1");
	if (start.cores)
		append(&parameters, " ", "cores=%llu", start.cores);
	must_load(SIM_MODULE, parameters ?: "");
	sim_require();
	if (machine.processor)
		sim_printf(SIM_TOP, "processor", "%u", machine.processor);
	for_each_family(f)
		if (profile_part(&machine, f)->present)
			start_driver(f, profile_part(&machine, f), start.prefix);
	if (workload)
		start_workload(&start, workload);

	strings_free(&loaded);
	profile_free(&machine);
	return EXIT_SUCCESS;
}

static bool runs_on_hardware(const struct family *family)
{
	const struct pmu *pmu = pmu_preferred(family);

	return pmu && pmu->ours && !pmu->simulated;
}

static void must_unload(const char *module)
{
	struct strings holders __autostrings = file_list("%s/module/%s/holders", sysfs(), module);
	char *problem __autofree = NULL;

	if (holders.count)
		die("cannot unload %s, which %s uses; first run 'rmmod %s'", module,
		    holders.item[0], holders.item[0]);
	problem = module_busy(module) ?: module_unload(module);
	if (problem)
		die("cannot unload %s: %s", module, problem);
}

static int sim_stop(int argc, char **argv)
{
	struct strings drivers __autostrings = {};
	bool core_needed = false;

	next_option(argc, argv, no_options);
	operands(0, 0);
	if (!module_loaded(SIM_MODULE)) {
		note("the simulator is not running");
		return EXIT_SUCCESS;
	}

	for_each_family(f) {
		if (runs_on_hardware(f))
			core_needed = true;
		else if (module_loaded(f->module))
			strings_add(&drivers, f->module);
	}
	/* Look before unloading, so that a refusal leaves the machine whole. */
	for (size_t i = 0; i < drivers.count; i++) {
		char *problem __autofree = module_busy(drivers.item[i]);

		if (problem)
			die("cannot unload %s: %s", drivers.item[i], problem);
	}

	for (size_t i = drivers.count; i--;)
		must_unload(drivers.item[i]);
	must_unload(SIM_MODULE);
	if (!core_needed)
		must_unload(CORE_MODULE);
	return EXIT_SUCCESS;
}

const struct command sim_start_command = {
	.name = "sim start",
	.arguments = "[OPTION]...",
	.summary = "load the simulator and the drivers",
	.help = "Load the simulator, and the drivers on top of it.  If anything fails,\n"
		"nothing stays loaded.  Needs root.\n"
		"\n"
		"  --machine NAME   play one of 'fwpmu sim machines'\n"
		"  --workload NAME  idle, mixed, compute, memory, noisy-neighbour, still, or a\n"
		"                   file's path.  A machine or profile has mixed by default\n"
		"  --frozen         counters move only when told to\n"
		"  --catalog FILE   use this 24x7 catalog\n"
		"  --imc-dtb FILE   use this IMC catalog, as dtc compiles it\n"
		"  --cores N        simulate this many cores\n"
		"  --profile DIR    play the machine that 'fwpmu capture' saved there\n"
		"  --prefix TEXT    put TEXT before the PMUs' names, to run beside in-tree\n"
		"                   drivers (cpum_cf keeps its name)\n",
	.run = sim_start,
};

const struct command sim_stop_command = {
	.name = "sim stop",
	.arguments = "",
	.summary = "unload the simulator and its drivers",
	.help = "Unload the simulator and the drivers that run on it.  While one of them has\n"
		"events open, nothing is unloaded.  Needs root.\n",
	.run = sim_stop,
};
