/* SPDX-License-Identifier: GPL-2.0 */
/* Reading and writing whole files.  A path is given as to printf(). */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include "lib/base/list.h"

/* Mount points.  As for perf, SYSFS_PATH, PROCFS_PATH and DEBUGFS_PATH override them. */
const char *sysfs(void);
const char *procfs(void);
const char *debugfs(void);

/* @data has a terminator after its @size bytes. */
struct blob {
	char *data;
	size_t size;
};

static inline void blob_free(struct blob *blob)
{
	free(blob->data);
	*blob = (struct blob){};
}

#define __autoblob __attribute__((__cleanup__(blob_free)))

/* These return 0 or a negative errno. */
__printf(2, 3) int file_read(struct blob *blob, const char *path, ...);
int file_read_all(struct blob *blob, int fd);
__printf(4, 5) int file_write(int flags, const void *data, size_t size, const char *path, ...);

/* Read a file, or die. */
struct blob file_load(const char *path);

__printf(1, 2) bool file_exists(const char *path, ...);
/* A one-line file, trimmed and fit for a terminal, or NULL. */
__printf(1, 2) char *file_line(const char *path, ...);
__printf(2, 3) bool file_number(u64 *value, const char *path, ...);
/* Those that are not empty; none if the file cannot be read */
__printf(1, 2) struct strings file_lines(const char *path, ...);
/* Sorted.  Leaves out hidden names, and those unfit for a terminal. */
__printf(1, 2) struct strings file_list(const char *path, ...);

#endif /* BASE_FILE_H */
