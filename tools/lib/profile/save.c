// SPDX-License-Identifier: GPL-2.0
/* A tree of new files: all, or none. */
#include <fcntl.h>
#include <sys/stat.h>

#include "lib/profile/save.h"

/* Files and directories made so far, which a failure takes away again */
static struct strings made;

static void remove_made(void)
{
	for (size_t i = made.count; i--;)
		remove(made.item[i]);
}

void save_directory(const char *path)
{
	if (mkdir(path, 0777))
		die("cannot create %s: %s", path, strerror(errno));
	strings_add(&made, path);
}

static void save(const char *dir, const char *file, const void *data, size_t size)
{
	char *path __autofree = xasprintf("%s/%s", dir, file);
	int err = file_write(O_CREAT | O_EXCL, data, size, "%s", path);

	if (err != -EEXIST)
		strings_add(&made, path);
	if (err)
		die("cannot write %s: %s", path, strerror(-err));
}

void save_text(const char *dir, const char *file, const char *fmt, ...)
{
	char *text __autofree = formatted(fmt);

	save(dir, file, text, strlen(text));
}

void save_blob(const char *dir, const char *file, struct blob blob)
{
	save(dir, file, blob.data, blob.size);
	blob_free(&blob);
}

void save_copy(const char *dir, const char *from, const char *file)
{
	char *path __autofree = xasprintf("%s/%s", from, file);

	save_blob(dir, file, file_load(path));
}

void save_begin(const char *dir)
{
	struct strings entries __autostrings = file_list("%s", dir);

	if (entries.count)
		die("%s is not empty; name a new directory", dir);
	atexit(remove_made);
	if (!file_exists("%s/.", dir))
		save_directory(dir);
}

void save_done(void)
{
	strings_free(&made);
}
