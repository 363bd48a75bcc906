// SPDX-License-Identifier: GPL-2.0
/* fwpmu sim start and stop: the simulator and the drivers on top of it. */
#include <signal.h>
#include <fwpmu/text.h>

#include "fwpmu-sim/model/rules.h"
#include "fwpmu-sim/model/shipped.h"
#include "fwpmu-sim/pmu/simulation.h"
#include "fwpmu-sim/workload.h"
#include "lib/command/command.h"
#include "lib/profile/profile.h"
#include "lib/system/simfs.h"

struct start_options {
	const char *catalog[FAMILIES_MAX];	/* by the family's index */
	const char *profile;
	const char *machine;
	const char *workload;
	const char *prefix;
	u64 cores;
	bool frozen;
	bool ours, theirs;			/* which drivers */
	struct strings in_tree;			/* the families that get Linux's own */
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

static void parse_drivers(const char *drivers, struct start_options *start)
{
	bool both = !strcasecmp(drivers, "both");

	start->ours = both || !strcasecmp(drivers, "fwpmu");
	start->theirs = both || !strcasecmp(drivers, "in-tree");
	if (!start->ours && !start->theirs)
		usage_error("--drivers takes fwpmu, in-tree or both, not '%s'", drivers);
	if (!start->ours && start->prefix)
		usage_error("the in-tree drivers take no --prefix");
	if (both && !start->prefix)
		start->prefix = "fw_";
}

static void parse_options(char **argv, struct start_options *start)
{
	const char *cores = NULL, *drivers = "fwpmu";
	struct flag flags[8 + FAMILIES_MAX] = {
		{ "frozen", .on = &start->frozen }, { "cores", .value = &cores },
		{ "profile", .value = &start->profile }, { "machine", .value = &start->machine },
		{ "workload", .value = &start->workload }, { "prefix", .value = &start->prefix },
		{ "drivers", .value = &drivers },
	}, *more = flags;

	for (size_t i = 0; families[i]; i++) {
		while (more->name)
			more++;
		*more = (struct flag){ simulation_of(families[i])->catalog_option,
				       .value = &start->catalog[i] };
	}
	parse_arguments(argv, flags, 0, 0);
	parse_drivers(drivers, start);
	start->cores = cores ? number_argument("--cores", cores, 1, 2048) : 0;
	if (start->prefix && !fwpmu_name_ok(start->prefix, strlen(start->prefix)))
		usage_error("'%s' cannot begin a PMU's name; try fw_", start->prefix);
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
	for_each_family(f)
		profile_part(machine, f)->make_catalog = simulation_of(f)->make_catalog;
	if (path || start->profile)
		profile_load(machine, path ?: start->profile);
	else
		for_each_family(f)
			profile_part(machine, f)->present = true;

	for (size_t i = 0; families[i]; i++)
		if (start->catalog[i])
			simulation_of(families[i])->use_catalog(profile_part(machine, families[i]),
								start->catalog[i]);
}

/* Only the lab builds them, and each for its own architecture. */
static void choose_in_tree(struct start_options *start, struct profile *machine)
{
	char *lacking __autofree = NULL;

	for_each_family(f) {
		const struct simulation *simulation = simulation_of(f);
		struct part *part = profile_part(machine, f);

		if (!part->present || !f->in_tree)
			continue;
		if (module_not_installed(f->in_tree)) {
			append(&lacking, ", ", "%s (%s)", f->name, simulation->in_tree_needs);
			part->present = start->ours;
			continue;
		}
		strings_add(&start->in_tree, f->name);
		if (simulation->fit_built_in)
			simulation->fit_built_in(part);
		else if (pmu_preferred(f))
			die("the name %s is taken by a driver that runs on this machine's hardware",
			    f->name);
	}
	if (!start->in_tree.count)
		die("no in-tree driver was built for this machine; boot with 'tools/lab run --in-tree' and the options for %s",
		    lacking);
	/* Without a machine's name, it goes without saying that the others are missing. */
	if (lacking && (start->machine || start->profile))
		note("this guest has no in-tree %s", lacking);
}

/* The kernel would refuse these too, but only after a lot had been loaded. */
static void check_room(struct start_options *start, struct profile *machine)
{
	if (module_loaded(SIM_MODULE))
		die("the simulator is already running; 'fwpmu sim stop' ends it");
	if (start->theirs)
		choose_in_tree(start, machine);

	for_each_family(f) {
		const char *module = f->module;

		if (!profile_part(machine, f)->present)
			continue;
		if (module_loaded(module))
			die("%s is running on this machine's hardware; first run 'rmmod %s'",
			    module, module);
		if (!start->ours || !pmu_preferred(f) || (start->prefix && f->shares))
			continue;
		if (f->shares)
			die("the in-tree driver has the name %s; add '--prefix fw_' to run beside it",
			    pmu_preferred(f)->name);
		note("skipping %s, which cannot run beside its in-tree driver", f->name);
		profile_part(machine, f)->present = false;
	}
}

static void part_play(const struct part *part, const char *model)
{
	for (size_t i = 0; i < part->count; i++) {
		const struct setting *setting = &part->settings[i];
		struct strings lines __autostrings = {};

		if (setting->text)
			lines = strings_split(setting->data.data, "\n");
		else
			sim_write(model, setting->file, setting->data.data, setting->data.size);
		for (size_t n = 0; n < lines.count; n++)
			sim_printf(model, setting->file, "%s", lines.item[n]);
	}
}

static void start_drivers(const struct start_options *start, const struct family *family,
			  const struct part *part)
{
	char *parameters __autofree = NULL;
	bool theirs = strings_has(&start->in_tree, family->name);

	if (!sim_has(family->name)) {
		note("skipping %s, of which the simulator has no model", family->name);
		return;
	}
	part_play(part, family->name);
	if (theirs)
		must_load(family->in_tree, "");
	if (start->prefix && family->shares)
		parameters = xasprintf("prefix=%s", start->prefix);
	if (start->ours && theirs && !family->shares)
		note("skipping our %s, which cannot run beside its in-tree driver", family->name);
	else if (start->ours)
		must_load(family->module, parameters ?: "");
}

static int sim_start(char **argv)
{
	char *parameters __autofree = NULL;
	char *workload __autofree = NULL;
	struct start_options start = {};
	static struct profile machine;
	sigset_t signals;

	parse_options(argv, &start);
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
			start_drivers(&start, f, profile_part(&machine, f));
	if (workload)
		start_workload(&start, workload);

	strings_free(&start.in_tree);
	strings_free(&loaded);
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
	problem = module_busy(module, NULL) ?: module_unload(module);
	if (problem)
		die("cannot unload %s: %s", module, problem);
}

/* Look before unloading, so that a refusal leaves the machine whole. */
static void add_idle(struct strings *drivers, const char *module, const char *device)
{
	char *problem __autofree = NULL;

	if (!module || !module_loaded(module))
		return;
	problem = module_busy(module, device);
	if (problem)
		die("cannot unload %s: %s", module, problem);
	strings_add(drivers, module);
}

static int sim_stop(char **argv)
{
	struct strings drivers __autostrings = {};
	bool core_needed = false;

	parse_arguments(argv, NULL, 0, 0);
	if (!module_loaded(SIM_MODULE)) {
		note("the simulator is not running");
		return EXIT_SUCCESS;
	}

	for_each_family(f) {
		core_needed |= runs_on_hardware(f);
		add_idle(&drivers, f->in_tree, f->device);
		if (!runs_on_hardware(f))
			add_idle(&drivers, f->module, f->device);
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
	.help = "Load the simulator, and the drivers on top of it.  If anything fails,\n"
		"nothing stays loaded.  Needs root.\n"
		"\n"
		"  --machine NAME   play one of 'fwpmu sim machines'\n"
		"  --workload NAME  idle, mixed, compute, memory, noisy-neighbour, starved,\n"
		"                   crowded, still, or a file's path.  A machine or profile\n"
		"                   has mixed by default\n"
		"  --frozen         counters move only when told to\n"
		"  --catalog FILE   use this 24x7 catalog\n"
		"  --imc-dtb FILE   use this IMC catalog, as dtc compiles it\n"
		"  --cores N        simulate this many cores\n"
		"  --profile DIR    play the machine that 'fwpmu capture' saved there\n"
		"  --drivers WHICH  fwpmu (the default), in-tree, or both with ours as fw_.\n"
		"                   'tools/lab run --in-tree' builds Linux's own\n"
		"  --prefix TEXT    put TEXT before the PMUs' names, to run beside in-tree\n"
		"                   drivers (cpum_cf keeps its name)\n",
	.run = sim_start,
};

const struct command sim_stop_command = {
	.name = "sim stop",
	.arguments = "",
	.help = "Unload the simulator and the drivers that run on it.  While one of them has\n"
		"events open, nothing is unloaded.  Needs root.\n",
	.run = sim_stop,
};
