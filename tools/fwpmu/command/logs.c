// SPDX-License-Identifier: GPL-2.0
/* What the commands that read logs have in common. */
#include <sys/stat.h>

#include "command/command.h"
#include "command/logs.h"
#include "command/metrics.h"
#include "system/progress.h"

void log_option(struct log *log, int option)
{
	if (option == 'Z')
		log->machine = machine_argument(optarg);
	if (option == 'D' && strcmp(optarg, "dmy") && strcmp(optarg, "mdy"))
		usage_error("--dates takes dmy or mdy, not '%s'", optarg);
	if (option == 'D')
		log->dates = *optarg == 'd' ? DAY_FIRST : MONTH_FIRST;
	log->hex |= option == 'X';
}

char *log_name(const char *path)
{
	return strcmp(path, "-") ? clean_copy(path, strlen(path)) : xstrdup("standard input");
}

static void show_progress(FILE *file, u64 bytes)
{
	struct stat status;

	if (!fstat(fileno(file), &status) && status.st_size > 0)
		progress("reading the log: %llu%%", bytes * 100 / status.st_size);
	else
		progress("reading the log: %llu MB", bytes / 1000000);
}

FILE *open_log(const char *path)
{
	FILE *file = strcmp(path, "-") ? fopen(path, "re") : stdin;

	if (!file)
		die("cannot read %s: %s", path, strerror(errno));
	return file;
}

void read_log_file(struct log *log, const char *path)
{
	char *name __autofree = log_name(path);
	FILE *file = open_log(path);
	char *fault;

	log->progress = show_progress;
	fault = log_read(log, file);
	progress_end();
	if (fault)
		die("%s: %s", name, fault);
	if (file != stdin)
		fclose(file);
}
