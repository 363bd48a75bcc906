// SPDX-License-Identifier: GPL-2.0
/* fwpmu sim machines: the profiles that come with fwpmu. */
#include "fwpmu-sim/commands.h"
#include "fwpmu-sim/machine.h"
#include "fwpmu-sim/model/shipped.h"
#include "lib/base/table.h"

static void add_machine(struct table *table, const char *dir, const char *name)
{
	char *path __autofree = xasprintf("%s/%s", dir, name);
	struct blob text __autoblob = {};
	char *names __autofree = NULL;
	struct profile profile = {};
	char *comment = "";

	machine_load(&profile, path);
	for_each_family(f)
		if (profile_part(&profile, f)->present)
			append(&names, ",", "%s", f->name);
	profile_free(&profile);

	/* A comment on the first line of its "pmus" describes a machine. */
	if (!file_read(&text, "%s/pmus", path) && *text.data == '#') {
		text.data[strcspn(text.data, "\n")] = '\0';
		comment = trim(text.data + 1);
	}
	table_cell(table, "%s", name);
	table_cell(table, "%s", names);
	table_cell(table, "%s", comment);
}

static int sim_machines(int argc, char **argv)
{
	struct strings names __autostrings = {}, lines __autostrings = {};
	struct table table __autotable = {};
	char *dir __autofree = NULL;

	next_option(argc, argv, no_options);
	operands(0, 0);
	dir = data_directory("machines");
	names = file_list("%s", dir);
	for (int i = 0; i < 3; i++)
		table_left(&table, 0, "%s", "");
	for (size_t i = 0; i < names.count; i++)
		add_machine(&table, dir, names.item[i]);
	/* No headings: scripts take each line for a machine. */
	lines = table_lines(&table);
	for (size_t i = 1; i < lines.count; i++)
		puts(lines.item[i]);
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
