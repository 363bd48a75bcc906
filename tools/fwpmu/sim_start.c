// SPDX-License-Identifier: GPL-2.0
/* fwpmu sim start and stop: the simulator and the drivers on top of it. */
#include <signal.h>
#include <fwpmu/text.h>

#include "catalog_file.h"
#include "command.h"
#include "module.h"
#include "profile.h"
#include "simfs.h"
#include "tree.h"

struct start_options {
	const char *catalog;
	const char *tree;
	const char *profile;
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
	static const struct option options[] = {
		{ "frozen", no_argument, NULL, 'F' },
		{ "catalog", required_argument, NULL, 'C' },
		{ "imc-dtb", required_argument, NULL, 'I' },
		{ "cores", required_argument, NULL, 'N' },
		{ "profile", required_argument, NULL, 'P' },
		{ "prefix", required_argument, NULL, 'X' },
		{}
	};
	int option;

	while ((option = next_option(argc, argv, options)) != -1) {
		switch (option) {
		case 'F':
			start->frozen = true;
			break;
		case 'C':
			start->catalog = optarg;
			break;
		case 'I':
			start->tree = optarg;
			break;
		case 'N':
			start->cores = number_argument("--cores", optarg, 1, 2048);
			break;
		case 'P':
			start->profile = optarg;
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
		usage_error("a profile has its own cores; edit hv_24x7/coresperchip in it");
}

static void describe_machine(const struct start_options *start, struct profile *machine)
{
	if (start->profile)
		profile_load(machine, start->profile);
	else
		for_each_family(f)
			machine->has[f] = true;

	if (start->catalog) {
		blob_free(&machine->catalog);
		machine->catalog = catalog_load(start->catalog);
		machine->has[HV_24X7] = true;
	}
	if (start->tree) {
		blob_free(&machine->tree);
		machine->tree = tree_load(start->tree);
		machine->chips = machine->chips ?: tree_chips(&machine->tree);
		machine->has[IMC] = true;
	}
}

/* The kernel would refuse these too, but only after a lot had been loaded. */
static void check_room(const struct start_options *start, struct profile *machine)
{
	if (module_loaded(SIM_MODULE))
		die("the simulator is already running; 'fwpmu sim stop' ends it");

	for_each_family(f) {
		const char *module = families[f].module;

		if (!machine->has[f])
			continue;
		if (module_loaded(module))
			die("%s is running on this machine's hardware; first run 'rmmod %s'",
			    module, module);
		if (!pmu_preferred(f) || (start->prefix && families[f].shares))
			continue;
		if (families[f].shares)
			die("the in-tree driver has the name %s; add '--prefix fw_' to run beside it",
			    pmu_preferred(f)->name);
		note("skipping %s, which cannot run beside its in-tree driver", families[f].name);
		machine->has[f] = false;
	}
}

static void configure_hv_24x7(const struct profile *machine)
{
	const u64 *topology = machine->topology;

	if (machine->catalog.size)
		sim_write(HV_24X7, "catalog", machine->catalog.data, machine->catalog.size);
	if (topology[SOCKETS])
		sim_printf(HV_24X7, "topology", "%llu %llu %llu", topology[SOCKETS],
			   topology[CHIPS_PER_SOCKET], topology[CORES_PER_CHIP]);
	if (machine->interface_version)
		sim_printf(HV_24X7, "version", "%llu", machine->interface_version);
}

static void configure_imc(const struct profile *machine)
{
	if (machine->tree.size)
		sim_write(IMC, "dtb", machine->tree.data, machine->tree.size);
	if (machine->chips)
		sim_printf(IMC, "chips", "%s", machine->chips);
}

static void configure_cpum_cf(const struct profile *machine)
{
	const struct facility *facility = &machine->facility;

	if (!machine->has_facility)
		return;
	sim_printf(CPUM_CF, "version", "%u.%u", facility->cfvn, facility->csvn);
	sim_printf(CPUM_CF, "authorization", "0x%x", facility->authorization);
	sim_printf(CPUM_CF, "machine", "0x%x", machine->machine_type);
}

static void start_driver(enum family family, const struct profile *machine, const char *prefix)
{
	static void (*const configure[FAMILIES])(const struct profile *) = {
		[HV_24X7]	= configure_hv_24x7,
		[IMC]		= configure_imc,
		[CPUM_CF]	= configure_cpum_cf,
	};
	char *parameters __autofree = NULL;

	if (!sim_has(family)) {
		note("skipping %s, of which the simulator has no model", families[family].name);
		return;
	}
	if (configure[family])
		configure[family](machine);
	if (prefix && families[family].shares)
		parameters = xasprintf("prefix=%s", prefix);
	must_load(families[family].module, parameters ?: "");
}

static int sim_start(int argc, char **argv)
{
	char *parameters __autofree = NULL;
	struct start_options start = {};
	struct profile machine = {};
	sigset_t signals;

	parse_options(argc, argv, &start);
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
	for_each_family(f)
		if (machine.has[f])
			start_driver(f, &machine, start.prefix);

	strings_free(&loaded);
	profile_free(&machine);
	return EXIT_SUCCESS;
}

static bool runs_on_hardware(enum family family)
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
		else if (module_loaded(families[f].module))
			strings_add(&drivers, families[f].module);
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
