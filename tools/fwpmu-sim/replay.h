/* SPDX-License-Identifier: GPL-2.0 */
#ifndef SIM_REPLAY_H
#define SIM_REPLAY_H

#include "lib/log/log.h"

/*
 * Play a log on the simulator, or die.  @settings has its options.  Returns
 * false, having played nothing, if @file is no log; it must be seekable.
 */
bool replay_log(const struct log *settings, FILE *file, const char *name);

#endif /* SIM_REPLAY_H */
