// SPDX-License-Identifier: GPL-2.0
/* Reading and writing whole files. */
#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <unistd.h>

#include "lib/base/file.h"

/* Far above any firmware image, and a stop for /dev/zero */
#define FILE_SIZE_MAX	(64 << 20)

const char *sysfs(void)
{
	return getenv("SYSFS_PATH") ?: "/sys";
}

const char *procfs(void)
{
	return getenv("PROCFS_PATH") ?: "/proc";
}

const char *debugfs(void)
{
	static char path[PATH_MAX];

	snprintf(path, sizeof(path), "%s/kernel/debug", sysfs());
	return getenv("DEBUGFS_PATH") ?: path;
}

/* sysfs and procfs do not tell a file's size, so read until its end. */
int file_read_all(struct blob *blob, int fd)
{
	size_t room = 0;
	ssize_t got;

	do {
		if (blob->size > FILE_SIZE_MAX)
			return -EFBIG;
		if (blob->size == room) {
			room = 2 * room ?: 4096;
			blob->data = xgrow(blob->data, room + 1, 1);
		}
		got = TEMP_FAILURE_RETRY(read(fd, blob->data + blob->size, room - blob->size));
		if (got < 0)
			return -errno;
		blob->size += got;
	} while (got);

	blob->data[blob->size] = '\0';
	return 0;
}

int file_read(struct blob *blob, const char *path, ...)
{
	char *name __autofree = formatted(path);
	int fd, err;

	*blob = (struct blob){};
	fd = open(name, O_RDONLY | O_CLOEXEC);
	if (fd < 0)
		return -errno;
	err = file_read_all(blob, fd);
	close(fd);
	if (err)
		blob_free(blob);
	return err;
}

struct blob file_load(const char *path)
{
	struct blob blob;
	int err = file_read(&blob, "%s", path);

	if (err)
		die("cannot read %s: %s", path, strerror(-err));
	return blob;
}

int file_write(int flags, const void *data, size_t size, const char *path, ...)
{
	char *name __autofree = formatted(path);
	int fd, err = 0;

	fd = open(name, O_WRONLY | O_TRUNC | O_CLOEXEC | flags, 0666);
	if (fd < 0)
		return -errno;
	while (size && !err) {
		ssize_t done = TEMP_FAILURE_RETRY(write(fd, data, size));

		if (done <= 0) {
			err = done ? -errno : -EIO;
		} else {
			data += done;
			size -= done;
		}
	}
	if (close(fd) && !err)
		err = -errno;
	return err;
}

bool file_exists(const char *path, ...)
{
	char *name __autofree = formatted(path);

	return !access(name, F_OK);
}

char *file_line(const char *path, ...)
{
	struct blob blob __autoblob = {};
	char *name __autofree = formatted(path);
	char *line;

	if (file_read(&blob, "%s", name))
		return NULL;
	line = trim(blob.data);
	return clean_copy(line, strlen(line));
}

bool file_number(u64 *value, const char *path, ...)
{
	char *name __autofree = formatted(path);
	char *line __autofree = file_line("%s", name);

	return line && parse_u64(line, value);
}

struct strings file_lines(const char *path, ...)
{
	char *name __autofree = formatted(path);
	struct blob text __autoblob = {};

	return strings_split(file_read(&text, "%s", name) ? "" : text.data, "\r\n");
}

static int is_listed(const struct dirent *entry)
{
	char *clean __autofree = clean_copy(entry->d_name, strlen(entry->d_name));

	return *clean != '.' && !strcmp(clean, entry->d_name);
}

struct strings file_list(const char *path, ...)
{
	char *name __autofree = formatted(path);
	struct dirent **entries __autofree = NULL;
	struct strings list = {};
	int count;

	count = scandir(name, &entries, is_listed, versionsort);
	for (int i = 0; i < count; i++) {
		strings_add(&list, entries[i]->d_name);
		free(entries[i]);
	}
	return list;
}
