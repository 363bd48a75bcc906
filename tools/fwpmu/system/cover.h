/* SPDX-License-Identifier: GPL-2.0 */
/* Giving a file other contents, for this process and its children alone. */
#ifndef SYSTEM_COVER_H
#define SYSTEM_COVER_H

/* Needs root, or dies. */
void cover_file(const char *path, const char *text);

#endif /* SYSTEM_COVER_H */
