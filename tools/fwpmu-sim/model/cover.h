/* SPDX-License-Identifier: GPL-2.0 */
/* Giving a file other contents, for this process and its children alone. */
#ifndef SIM_MODEL_COVER_H
#define SIM_MODEL_COVER_H

/* Needs root, or dies. */
void cover_file(const char *path, const char *text);

#endif /* SIM_MODEL_COVER_H */
