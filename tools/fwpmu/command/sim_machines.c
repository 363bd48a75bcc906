// SPDX-License-Identifier: GPL-2.0
/* fwpmu sim machines: the profiles that come with fwpmu. */
#include "command/command.h"
#include "family/profile.h"
#include "system/data.h"

static int by_version(const void *a, const void *b)
{
	return strverscmp(*(char *const *)a, *(char *const *)b);
}

static void print_machine(const char *dir, const char *name)
{
	char *path __autofree = xasprintf("%s/%s", dir, name);
	struct blob text __autoblob = {};
	char *names __autofree = NULL;
	struct profile profile;
	char *comment = "";

	profile_load(&profile, path);
	for_each_family(f)
		if (profile_part(&profile, f)->present)
			append(&names, ",", "%s", f->name);
	profile_free(&profile);

	/* A comment on the first line of its "pmus" describes a machine. */
	if (!file_read(&text, "%s/pmus", path) && *text.data == '#') {
		text.data[strcspn(text.data, "\n")] = '\0';
		comment = trim(text.data + 1);
	}
	printf("%-10s %-15s %s\n", name, names, comment);
}

static int sim_machines(int argc, char **argv)
{
	struct strings names __autostrings = {};
	char *dir __autofree = NULL;

	next_option(argc, argv, no_options);
	operands(0, 0);
	dir = data_directory("machines");
	names = file_list("%s", dir);
	if (names.count)
		qsort(names.item, names.count, sizeof(*names.item), by_version);
	for (size_t i = 0; i < names.count; i++)
		print_machine(dir, names.item[i]);
	return EXIT_SUCCESS;
}

const struct command sim_machines_command = {
	.name = "sim machines",
	.arguments = "",
	.summary = "list the machines that the simulator can play",
	.help = "List the machines for 'fwpmu sim start --machine', each with its drivers.\n"
		"Needs no root.\n",
	.run = sim_machines,
};
