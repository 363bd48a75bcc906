/* SPDX-License-Identifier: GPL-2.0 */
/* The simulator's files.  Documentation/simulator.md describes them. */
#ifndef SIMFS_H
#define SIMFS_H

#include "pmu.h"

#define SIM_MODULE	"fwpmu_sim"
#define CORE_MODULE	"fwpmu_core"

/* Die with the reason unless the simulator's files can be used. */
void sim_require(void);
bool sim_has(enum family family);
/* The path of a model's file, to free. */
char *sim_path(enum family family, const char *file);

/* These die on failure, but for sim_try_write(), which returns a negative errno. */
struct blob sim_read(enum family family, const char *file);
void sim_write(enum family family, const char *file, const void *data, size_t size);
__printf(3, 4) void sim_printf(enum family family, const char *file, const char *fmt, ...);
int sim_try_write(enum family family, const char *file, const char *line);

#endif /* SIMFS_H */
