// SPDX-License-Identifier: GPL-2.0
/* Giving a file other contents, for this process and its children alone. */
#include <sched.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <unistd.h>

#include "fwpmu-sim/model/cover.h"
#include "lib/base/memory.h"

void cover_file(const char *path, const char *text)
{
	char *copy __autofree = xasprintf("%s/fwpmu-XXXXXX", getenv("TMPDIR") ?: "/tmp");
	int fd, err = 0;

	/* As a slave, the namespace sees the system's new mounts, and shows it none. */
	if (unshare(CLONE_NEWNS) || mount(NULL, "/", NULL, MS_REC | MS_SLAVE, NULL))
		die("cannot make a mount namespace for %s: %s", path, strerror(errno));

	fd = mkstemp(copy);
	if (fd < 0)
		die("cannot create %s: %s", copy, strerror(errno));
	if (dprintf(fd, "%s", text) < 0 || fchmod(fd, 0444) || close(fd) ||
	    mount(copy, path, NULL, MS_BIND, NULL))
		err = errno;
	unlink(copy);
	if (err)
		die("cannot cover %s: %s", path, strerror(err));
}
