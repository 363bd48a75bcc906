/* SPDX-License-Identifier: GPL-2.0 */
/* A tree of new files, all of which go again if the command dies before save_done(). */
#ifndef PROFILE_SAVE_H
#define PROFILE_SAVE_H

#include "lib/base/file.h"

/* The top directory, which must be new or empty */
void save_begin(const char *dir);
void save_directory(const char *path);
__printf(3, 4) void save_text(const char *dir, const char *file, const char *fmt, ...);
/* Frees @blob. */
void save_blob(const char *dir, const char *file, struct blob blob);
/* Copy @file from the directory @from. */
void save_copy(const char *dir, const char *from, const char *file);
void save_done(void);

#endif /* PROFILE_SAVE_H */
