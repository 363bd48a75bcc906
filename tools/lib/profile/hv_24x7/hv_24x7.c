// SPDX-License-Identifier: GPL-2.0
/* 24x7's part of a profile. */
#include <hv_24x7/catalog.h>
#include <libgen.h>

#include "lib/base/words.h"
#include "lib/pmu/list.h"
#include "lib/profile/hv_24x7/hv_24x7.h"
#include "lib/profile/processor.h"
#include "lib/profile/save.h"
#include "lib/system/simfs.h"

/* In a profile, and in the PMU's interface/ directory */
static const char *const topology_files[] = { "sockets", "chipspersocket", "coresperchip" };

static unsigned int interface_version(unsigned int processor)
{
	return is_power8(processor) ? 1 : 2;
}

/* Save a file of the simulator, unless it holds what a profile without it stands for. */
static void save_unusual(const char *dir, const char *name, const char *file, const char *usual)
{
	struct blob text = sim_read(HV_24X7_MODEL, file);

	if (strcmp(text.data, usual))
		save_blob(dir, name, text);
	else
		blob_free(&text);
}

/* The simulator numbers them from 1, and runs in the first. */
static void capture_partitions(const char *dir, const struct pmu *pmu)
{
	char *lines __autofree = NULL;
	struct spots roll = {};
	u64 own = U64_MAX;
	size_t count = 0;

	free(powervm_identify(pmu, &own));
	partitions_roll(pmu, true, &roll);
	for (int ours = 1; ours >= 0; ours--)
		for_each(spot, roll.item, roll.count)
			if ((spot->number == own) == ours && count < PVM_MAX_LPARS)
				append(&lines, "\n", "%zu %u  # partition %s", ++count,
				       min_t(u32, spot->listed, PVM_MAX_VCPUS), spot->id);
	if (lines)
		save_text(dir, "partitions", "%s\n", lines);
	free(roll.item);
}

static void capture_simulated(const char *dir)
{
	save_blob(dir, "interface_version", sim_read(HV_24X7_MODEL, "version"));
	save_unusual(dir, "threads", "threads", "4\n");
	save_unusual(dir, "partitions", "vcpus", "1-3 0\n");
}

static void hv_24x7_capture(const char *dir, const struct pmu *pmu)
{
	char *interface __autofree = xasprintf("%s/interface", pmu->dir);
	char *catalog __autofree = xasprintf("%s/catalog", interface);

	save_blob(dir, "catalog", catalog_load(catalog));
	for (size_t i = 0; i < ARRAY_SIZE(topology_files); i++) {
		/* Linux has had these files since 5.9. */
		if (file_exists("%s/%s", interface, topology_files[i]))
			save_copy(dir, interface, topology_files[i]);
		else
			save_text(dir, topology_files[i], "1\n");
	}
	if (pmu->simulated) {
		capture_simulated(dir);
		return;
	}
	save_text(dir, "interface_version", "%u\n", interface_version(processor_real()));
	capture_partitions(dir, pmu);
}

void hv_24x7_use_catalog(struct part *part, const char *path)
{
	part_set(part, "catalog", catalog_load(path));
}

static void read_topology(struct part *part, const char *dir)
{
	char *problem __autofree = NULL;
	u64 count[ARRAY_SIZE(topology_files)];

	for (size_t i = 0; i < ARRAY_SIZE(topology_files); i++)
		count[i] = read_number(dir, topology_files[i], 1, U16_MAX);
	problem = topology_problem(count[0], count[1], count[2]);
	if (problem)
		die("%s: %s", dir, problem);
	part_printf(part, "topology", "%llu %llu %llu", count[0], count[1], count[2]);
}

/* The driver chooses its version by the processor, so the two must agree. */
static void read_version(struct part *part, const char *dir)
{
	char *top __autofree = xstrdup(dir);
	unsigned int processor = processor_of_profile(dirname(top));
	unsigned int version = processor ? interface_version(processor) : 0;

	if (file_exists("%s/interface_version", dir))
		version = read_number(dir, "interface_version", version ?: 1, version ?: 2);
	if (version)
		part_printf(part, "version", "%u", version);
}

static void read_partitions(struct part *part, const char *path)
{
	char *lines __autofree = NULL;
	struct partitions partitions;
	unsigned int first = 1;

	partitions_read(&partitions, path);
	for (unsigned int lpar = 1; lpar <= partitions.count; lpar++) {
		if (lpar < partitions.count && partitions.vcpus[lpar + 1] == partitions.vcpus[lpar])
			continue;
		append(&lines, "\n", "%u-%u %u", first, lpar, partitions.vcpus[lpar]);
		first = lpar + 1;
	}
	part_printf(part, "partitions", "%u", partitions.count);
	part_printf(part, "vcpus", "%s", lines);
}

static void hv_24x7_read_profile(struct part *part, const char *dir)
{
	char *catalog __autofree = xasprintf("%s/catalog", dir);
	char *events __autofree = xasprintf("%s/events", dir);
	char *partitions __autofree = xasprintf("%s/partitions", dir);

	if (part->make_catalog && !file_exists("%s", catalog) && file_exists("%s", events))
		part_set(part, "catalog", part->make_catalog(events));
	else
		hv_24x7_use_catalog(part, catalog);
	read_topology(part, dir);
	read_version(part, dir);
	if (file_exists("%s/threads", dir))
		part_printf(part, "threads", "%llu", read_number(dir, "threads", 1, 8));
	if (file_exists("%s", partitions))
		read_partitions(part, partitions);
}

const struct profile_format hv_24x7_format = {
	&hv_24x7_family, .capture = hv_24x7_capture, .read = hv_24x7_read_profile
};

struct blob catalog_load(const char *path)
{
	struct hv24x7_header header;
	const char *problem;
	struct blob blob = file_load(path);
	size_t size;

	if (!blob.size)
		die("%s is not a 24x7 catalog: it is empty", path);
	if (!starts_with(blob.data, "24x7"))
		die("%s is not a 24x7 catalog: it does not begin with '24x7'.  If it is compressed, unpack it.  If it is an IMC catalog, which is a device tree, run 'fwpmu sim start --imc-dtb FILE' and then 'perf list'",
		    path);
	problem = hv24x7_parse_header(blob.data, blob.size, &header);
	if (problem)
		die("%s is a damaged 24x7 catalog: %s", path, problem);

	size = (size_t)header.pages * HV24X7_PAGE_SIZE;
	if (blob.size < size)
		die("%s is truncated: it has %zu of %zu bytes", path, blob.size, size);
	blob.size = size;
	return blob;
}
