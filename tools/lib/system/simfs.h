/* SPDX-License-Identifier: GPL-2.0 */
/* The simulator's files.  Documentation/simulator-controls.md describes them. */
#ifndef SYSTEM_SIMFS_H
#define SYSTEM_SIMFS_H

#include "lib/base/file.h"
#include "lib/system/module.h"

#define SIM_MODULE	"fwpmu_sim"
#define CORE_MODULE	"fwpmu_core"
/* In place of a model: the files of the whole machine */
#define SIM_TOP		"."

/* Die with the reason unless the simulator's files can be used. */
void sim_require(void);
bool sim_has(const char *model);
/* The path of a model's file, to free. */
char *sim_path(const char *model, const char *file);

/* These die on failure, but for sim_try_write(), which returns a negative errno. */
struct blob sim_read(const char *model, const char *file);
void sim_write(const char *model, const char *file, const void *data, size_t size);
__printf(3, 4) void sim_printf(const char *model, const char *file, const char *fmt, ...);
int sim_try_write(const char *model, const char *file, const char *line);

#endif /* SYSTEM_SIMFS_H */
