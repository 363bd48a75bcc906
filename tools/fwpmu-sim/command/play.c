// SPDX-License-Identifier: GPL-2.0
/* fwpmu sim play: a scenario, or a log, on the running simulator. */
#include "fwpmu-sim/model/shipped.h"
#include "fwpmu-sim/player.h"
#include "fwpmu-sim/replay.h"
#include "lib/command/command.h"
#include "lib/log/read.h"

/* A log is read more than once, which a pipe does not allow. */
static FILE *seekable(FILE *file, const char *name)
{
	char buffer[BUFSIZ];
	FILE *copy;
	size_t got;

	if (!ftello(file))
		return file;
	copy = tmpfile();
	while (copy && (got = fread(buffer, 1, sizeof(buffer), file)))
		if (fwrite(buffer, got, 1, copy) != 1)
			break;
	if (!copy || ferror(file) || ferror(copy) || fseeko(copy, 0, SEEK_SET))
		die("cannot keep a copy of %s: %s", name, strerror(errno));
	fclose(file);
	return copy;
}

static int sim_play(char **argv)
{
	char *shipped __autofree = NULL;
	char *name __autofree = NULL;
	struct log settings = {};
	const char *dates = NULL, *sums = NULL, *path = *parse_arguments(argv, (struct flag []){
		{ "dates", .value = &dates }, { "hex", .on = &settings.hex },
		{ "running-sums", .value = &sums }, {}
	}, 1, 1);
	FILE *file;

	log_settle(&settings, NULL, dates, sums);
	name = log_name(path);

	if (strcmp(path, "-") && !strchr(path, '/') && !file_exists("%s", path)) {
		char *problem __autofree = data_find("scenarios", path, &shipped);

		if (problem)
			die("there is no file of that name, and %s", problem);
	}
	file = seekable(open_log(shipped ?: path), name);
	if (!replay_log(&settings, file, name))
		scenario_play(file, name);
	fclose(file);
	return EXIT_SUCCESS;
}

const struct command sim_play_command = {
	.name = "sim play",
	.arguments = "FILE [OPTION]...",
	.help = "Play a scenario.  All its lines are checked first.  On a frozen machine its\n"
		"time passes at once, and gives the same counts on every run.  FILE may be '-',\n"
		"or one of busy-hour, data-loss, migration, nest-outage and noisy-neighbour.\n"
		"\n"
		"  0    workload memory\n"
		"  0    rate hv_24x7/PM_PAU_CYC,chip=0/ 7.8e6\n"
		"  10   stop 3                # a partition\n"
		"  +5   fail hv_24x7 3\n"
		"  1m   migrate lower\n"
		"  2m   end\n"
		"\n"
		"scenarios.md in fwpmu's documentation has all commands.\n"
		"\n"
		"FILE may also be a log that 'fwpmu report' reads.  Its counts are played at its\n"
		"own pace, and all else stands still.  --dates, --hex and --running-sums are as\n"
		"for 'report'.\n",
	.run = sim_play,
};
