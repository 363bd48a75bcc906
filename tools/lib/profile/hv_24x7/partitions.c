// SPDX-License-Identifier: GPL-2.0
/* The shape of a simulated PowerVM machine. */
#include "lib/base/script.h"
#include "lib/profile/hv_24x7/hv_24x7.h"
#include "lib/system/simfs.h"

char *lpars_parse(struct numbers *lpars, const char *list, unsigned int last)
{
	bool good = numbers_parse(lpars, list);

	for (size_t i = 0; i < lpars->count; i++)
		good &= lpars->item[i] >= 1 && lpars->item[i] <= last;
	return good ? NULL : xasprintf("'%.40s' is not a list of partitions from 1 to %u, such as 1,2-3",
				       list, last);
}

char *topology_problem(u64 sockets, u64 chips, u64 cores)
{
	if (sockets * chips * cores <= U16_MAX)
		return NULL;
	return xasprintf("sockets x chipspersocket x coresperchip must be from 1 to %d, not %llu",
			 U16_MAX, sockets * chips * cores);
}

void partitions_read(struct partitions *partitions, const char *path)
{
	bool listed[PVM_MAX_LPARS + 1] = {};
	struct script script;
	char *line;

	*partitions = (struct partitions){};
	script_open(&script, path);
	while ((line = script_next(&script))) {
		struct strings words __autostrings = script_words(line);
		struct numbers lpars __autonumbers = {};
		u64 vcpus;

		if (words.count != 2)
			script_die(&script, "a line is a list of partitions, and their virtual CPUs");
		script_check(&script, lpars_parse(&lpars, words.item[0], PVM_MAX_LPARS));
		if (!parse_u64(words.item[1], &vcpus) || vcpus > PVM_MAX_VCPUS)
			script_die(&script, "'%.40s' is not a whole number from 0 to %d", words.item[1],
				   PVM_MAX_VCPUS);
		for (size_t i = 0; i < lpars.count; i++) {
			listed[lpars.item[i]] = true;
			partitions->vcpus[lpars.item[i]] = vcpus;
			partitions->count = max_t(u64, partitions->count, lpars.item[i]);
		}
	}
	fclose(script.file);

	for (unsigned int lpar = 1; lpar <= max(partitions->count, 1U); lpar++)
		if (!listed[lpar])
			die("%s leaves out partition %u; they are numbered from 1 on", path, lpar);
}

void partitions_simulated(struct partitions *partitions)
{
	char *path __autofree = sim_path(HV_24X7_MODEL, "vcpus");

	partitions_read(partitions, path);
}

struct topology topology_simulated(void)
{
	struct blob text __autoblob = sim_read(HV_24X7_MODEL, "topology");
	u64 sockets, chips, cores;

	if (sscanf(text.data, "%llu %llu %llu", &sockets, &chips, &cores) != 3 || !sockets || !chips)
		die("cannot make sense of the simulator's hv_24x7/topology");
	return (struct topology){ sockets * chips, cores };
}
