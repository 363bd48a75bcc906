// SPDX-License-Identifier: GPL-2.0
/*
 * fwpmu capture: save a machine's profile.  It needs only what the kernel shows
 * with the in-tree drivers too; a simulated machine has the same in the
 * simulator's files.
 */
#include <fcntl.h>
#include <sys/stat.h>

#include "catalog_file.h"
#include "command.h"
#include "profile.h"
#include "simfs.h"
#include "tree.h"

static const char *target;
/* Files and directories made so far, which a failure takes away again */
static struct strings made;

static void remove_made(void)
{
	for (size_t i = made.count; i--;)
		remove(made.item[i]);
}

static void make_directory(const char *path)
{
	if (mkdir(path, 0777))
		die("cannot create %s: %s", path, strerror(errno));
	strings_add(&made, path);
}

static void save(const char *dir, const char *file, const void *data, size_t size)
{
	char *path __autofree = xasprintf("%s/%s", dir, file);
	int err = file_write(O_CREAT | O_EXCL, data, size, "%s", path);

	if (err != -EEXIST)
		strings_add(&made, path);
	if (err)
		die("cannot write %s: %s", path, strerror(-err));
}

__printf(3, 4) static void save_text(const char *dir, const char *file, const char *fmt, ...)
{
	char *text __autofree = NULL;
	va_list args;

	va_start(args, fmt);
	text = xvasprintf(fmt, args);
	va_end(args);
	save(dir, file, text, strlen(text));
}

static void save_blob(const char *dir, const char *file, struct blob blob)
{
	save(dir, file, blob.data, blob.size);
	blob_free(&blob);
}

static void copy(const char *dir, const char *from, const char *file)
{
	struct blob blob;
	int err;

	err = file_read(&blob, "%s/%s", from, file);
	if (err)
		die("cannot read %s/%s: %s", from, file, strerror(-err));
	save_blob(dir, file, blob);
}

/* The hypercall's version follows from the real processor, whatever mode it runs in. */
static unsigned int interface_version(void)
{
	struct blob cpuinfo __autoblob = {};
	const char *pvr;
	unsigned long family;

	if (file_read(&cpuinfo, "%s/cpuinfo", procfs()))
		return 2;
	pvr = strstr(cpuinfo.data, "(pvr ");
	family = pvr ? strtoul(pvr + strlen("(pvr "), NULL, 16) : 0;
	return family >= 0x4b && family <= 0x4d ? 1 : 2;
}

static void capture_hv_24x7(const char *dir, bool simulated)
{
	char *interface __autofree = xasprintf("%s/interface", pmu_preferred(HV_24X7)->dir);
	char *catalog __autofree = xasprintf("%s/catalog", interface);

	save_blob(dir, "catalog", catalog_load(catalog));
	for (int i = 0; i < TOPOLOGY_LEVELS; i++) {
		/* Linux has had these files since 5.9. */
		if (file_exists("%s/%s", interface, topology_files[i]))
			copy(dir, interface, topology_files[i]);
		else
			save_text(dir, topology_files[i], "1\n");
	}
	if (simulated)
		save_blob(dir, "interface_version", sim_read(HV_24X7, "version"));
	else
		save_text(dir, "interface_version", "%u\n", interface_version());
}

static void capture_imc(const char *dir, bool simulated)
{
	char *chips __autofree = NULL;
	struct blob tree;

	if (simulated) {
		save_blob(dir, "fdt", sim_read(IMC, "dtb"));
		save_blob(dir, "chips", sim_read(IMC, "chips"));
		return;
	}

	tree = tree_capture();
	chips = tree_chips(&tree);
	save_blob(dir, "fdt", tree);
	if (chips)
		save_text(dir, "chips", "%s\n", chips);
}

static void capture_cpum_cf(const char *dir, bool simulated)
{
	struct blob machine __autoblob = {};
	struct facility facility;
	u64 type;

	if (!simulated) {
		copy(dir, procfs(), "service_levels");
		copy(dir, procfs(), "sysinfo");
		return;
	}

	machine = sim_read(CPUM_CF, "machine");
	if (!facility_find(&facility) || !parse_hex(trim(machine.data), &type))
		die("cannot make sense of the simulator's cpum_cf files");
	save_text(dir, "service_levels", FACILITY_LINE, facility.cfvn, facility.csvn,
		  facility.authorization);
	save_text(dir, "sysinfo", "Manufacturer:         IBM\nType:                 %04llx\n", type);
}

/* The tree and the facility are there to be read without any driver. */
static bool machine_has(enum family family)
{
	struct facility facility;

	return pmu_preferred(family) || (family == IMC && tree_present()) ||
	       (family == CPUM_CF && facility_find(&facility));
}

static void capture_family(enum family family)
{
	static void (*const capture[FAMILIES])(const char *, bool) = {
		[HV_24X7]	= capture_hv_24x7,
		[IMC]		= capture_imc,
		[CPUM_CF]	= capture_cpum_cf,
	};
	char *dir __autofree = xasprintf("%s/%s", target, families[family].name);
	const struct pmu *pmu = pmu_preferred(family);
	bool simulated = pmu && pmu->simulated;

	if (!capture[family])
		return;
	if (simulated)
		sim_require();
	make_directory(dir);
	capture[family](dir, simulated);
}

static void prepare_target(void)
{
	struct strings entries __autostrings = file_list("%s", target);

	if (entries.count)
		die("%s is not empty; name a new directory", target);
	atexit(remove_made);
	if (!file_exists("%s/.", target))
		make_directory(target);
}

static int run_capture(int argc, char **argv)
{
	char *names __autofree = NULL;
	char *lines __autofree = NULL;
	struct profile profile;

	next_option(argc, argv, no_options);
	target = operands(1, 1)[0];

	prepare_target();
	for_each_family(f) {
		if (!machine_has(f))
			continue;
		capture_family(f);
		append(&names, ", ", "%s", families[f].name);
		append(&lines, "\n", "%s", families[f].name);
	}
	if (!names)
		die("this machine has no firmware PMU to capture; 'fwpmu status' says why");
	save_text(target, "pmus", "%s\n", lines);
	save_text(target, "version", "%d\n", PROFILE_VERSION);

	/* Better to learn here than on the other machine that it cannot be read. */
	profile_load(&profile, target);
	profile_free(&profile);

	strings_free(&made);
	printf("Saved %s.\nPlay it with: fwpmu sim start --profile %s\n", names, target);
	return EXIT_SUCCESS;
}

const struct command capture_command = {
	.name = "capture",
	.arguments = "DIR",
	.summary = "save this machine's profile for the simulator",
	.help = "Save this machine's profile in DIR, which must be new or empty: the 24x7\n"
		"catalog and topology, the IMC device tree and the counter facility's versions.\n"
		"It works with the in-tree drivers too, and saves no counter's value.\n"
		"\n"
		"'fwpmu sim start --profile DIR' plays that machine on any other.\n",
	.run = run_capture,
};
