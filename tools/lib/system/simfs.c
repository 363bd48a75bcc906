// SPDX-License-Identifier: GPL-2.0
/* The simulator's files. */
#include <unistd.h>

#include "lib/system/simfs.h"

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

char *sim_path(const char *model, const char *file)
{
	return xasprintf("%s/%s/%s/%s", debugfs(), SIM_MODULE, model, file);
}

bool sim_has(const char *model)
{
	char *path __autofree = sim_path(model, "calls");

	return file_exists("%s", path);
}

struct blob sim_read(const char *model, const char *file)
{
	char *path __autofree = sim_path(model, file);

	return file_load(path);
}

void sim_write(const char *model, const char *file, const void *data, size_t size)
{
	char *path __autofree = sim_path(model, file);
	int err = file_write(0, data, size, "%s", path);

	if (err)
		die("the simulator refuses this %s %s: %s", model, file,
		    strerror(-err));
}

int sim_try_write(const char *model, const char *file, const char *line)
{
	char *path __autofree = sim_path(model, file);

	return file_write(0, line, strlen(line), "%s", path);
}

void sim_printf(const char *model, const char *file, const char *fmt, ...)
{
	char *line __autofree = formatted(fmt);
	int err;

	err = sim_try_write(model, file, line);
	if (err)
		die("the simulator refuses '%s' for %s/%s: %s", line, model, file,
		    strerror(-err));
}
