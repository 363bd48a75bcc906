// SPDX-License-Identifier: GPL-2.0
/* fwpmu sim machines: the profiles that come with fwpmu. */
#include "fwpmu-sim/model/shipped.h"
#include "lib/base/table.h"
#include "lib/base/words.h"
#include "lib/command/command.h"

/* A comment on the first line of its "pmus" describes a machine. */
static void add_machine(struct table *table, const char *dir, const char *name)
{
	char *path __autofree = xasprintf("%s/%s/pmus", dir, name);
	struct strings families __autostrings = read_words(path);
	struct strings lines __autostrings = file_lines("%s", path);

	table_cell(table, "%s", name);
	table_take(table, strings_join(&families, ","));
	table_cell(table, "%s", *lines.item[0] == '#' ? trim(lines.item[0] + 1) : "");
}

static int sim_machines(char **argv)
{
	struct strings names __autostrings = {}, lines __autostrings = {};
	struct table table __autotable = {};
	char *dir __autofree = NULL;

	parse_arguments(argv, NULL, 0, 0);
	dir = data_directory("machines");
	names = file_list("%s", dir);
	for (int i = 0; i < 3; i++)
		table_left(&table, i ? 15 : 10, "%s", "");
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
	.help = "List the machines for 'fwpmu sim start --machine', each with its drivers.\n"
		"Needs no root.\n",
	.run = sim_machines,
};
