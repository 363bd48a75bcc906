// SPDX-License-Identifier: GPL-2.0
/*
 * fwpmu capture: save a machine's profile.  It needs only what the kernel shows
 * with the in-tree drivers too; a simulated machine has the same in the
 * simulator's files.
 */
#include "lib/command/command.h"
#include "lib/profile/processor.h"
#include "lib/profile/profile.h"
#include "lib/profile/save.h"
#include "lib/system/simfs.h"

static void capture_family(const char *target, const struct family *family)
{
	char *dir __autofree = xasprintf("%s/%s", target, family->name);
	const struct pmu *pmu = pmu_preferred(family);

	if (!format_of(family)->capture)
		return;
	if (pmu && pmu->simulated)
		sim_require();
	save_directory(dir);
	format_of(family)->capture(dir, pmu);
}

static int run_capture(char **argv)
{
	char *names __autofree = NULL;
	char *lines __autofree = NULL;
	static struct profile profile;
	const char *target;

	target = parse_arguments(argv, NULL, 1, 1)[0];

	save_begin(target);
	for_each_family(f) {
		if (!pmu_preferred(f) && !(format_of(f)->detect && format_of(f)->detect()))
			continue;
		capture_family(target, f);
		append(&names, ", ", "%s", f->name);
		append(&lines, "\n", "%s", f->name);
	}
	if (!names)
		die("this machine has no firmware PMU to capture; 'fwpmu status' says why");
	processor_save(target, module_loaded(SIM_MODULE) ? processor_simulated() : processor_real());
	save_text(target, "pmus", "%s\n", lines);
	save_text(target, "version", "%d\n", PROFILE_VERSION);

	/* Better to learn here than on the other machine that it cannot be read. */
	profile_load(&profile, target);

	save_done();
	printf("Saved %s.\n%sPlay it with: fwpmu sim start --profile %s\n", names,
	       module_loaded(SIM_MODULE) ? "The simulator is running, so that is its machine.\n" : "",
	       target);
	return EXIT_SUCCESS;
}

const struct command capture_command = {
	.name = "capture",
	.arguments = "DIR",
	.help = "Save this machine's profile in DIR, which must be new or empty: the 24x7\n"
		"catalog and topology, the IMC device tree and the counter facility's versions.\n"
		"It works with the in-tree drivers too, and saves no counter's value.\n"
		"\n"
		"'fwpmu sim start --profile DIR' plays that machine on any other.\n",
	.run = run_capture,
};
