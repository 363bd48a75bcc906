// SPDX-License-Identifier: GPL-2.0
/* The simulator's files. */
#include <unistd.h>

#include "simfs.h"

void sim_require(void)
{
	char *dir __autofree = xasprintf("%s/%s", debugfs(), SIM_MODULE);

	if (!module_loaded(SIM_MODULE))
		die("the simulator is not running; start it with 'fwpmu sim start'");
	if (!access(dir, R_OK | X_OK))
		return;
	if (errno == ENOENT)
		die("the simulator's files are in debugfs; run 'mount -t debugfs none %s'",
		    debugfs());
	die("%s: %s; only root may use the simulator's files", dir, strerror(errno));
}

char *sim_path(enum family family, const char *file)
{
	return xasprintf("%s/%s/%s/%s", debugfs(), SIM_MODULE, families[family].name, file);
}

bool sim_has(enum family family)
{
	char *path __autofree = sim_path(family, "calls");

	return file_exists("%s", path);
}

struct blob sim_read(enum family family, const char *file)
{
	char *path __autofree = sim_path(family, file);
	struct blob blob;
	int err;

	err = file_read(&blob, "%s", path);
	if (err)
		die("cannot read %s: %s", path, strerror(-err));
	return blob;
}

void sim_write(enum family family, const char *file, const void *data, size_t size)
{
	char *path __autofree = sim_path(family, file);
	int err = file_write(0, data, size, "%s", path);

	if (err)
		die("the simulator refuses this %s %s: %s", families[family].name, file,
		    strerror(-err));
}

int sim_try_write(enum family family, const char *file, const char *line)
{
	char *path __autofree = sim_path(family, file);

	return file_write(0, line, strlen(line), "%s", path);
}

void sim_printf(enum family family, const char *file, const char *fmt, ...)
{
	char *line __autofree = NULL;
	va_list args;
	int err;

	va_start(args, fmt);
	line = xvasprintf(fmt, args);
	va_end(args);

	err = sim_try_write(family, file, line);
	if (err)
		die("the simulator refuses '%s' for %s/%s: %s", line, families[family].name, file,
		    strerror(-err));
}
