/* SPDX-License-Identifier: GPL-2.0 */
/* What Linux 6.12's driver needs in order to build as a module. */
#ifndef PEER_CPUM_CF_GLUE_H
#define PEER_CPUM_CF_GLUE_H

#include <linux/module.h>
#include <linux/perf_event.h>

#endif /* PEER_CPUM_CF_GLUE_H */
