/* SPDX-License-Identifier: GPL-2.0 */
#ifndef COMMAND_SIM_REPLAY_H
#define COMMAND_SIM_REPLAY_H

#include "source/log/log.h"

/*
 * Play a log on the simulator, or die.  @settings has its options.  Returns
 * false, having played nothing, if @file is no log; it must be seekable.
 */
bool replay_log(const struct log *settings, FILE *file, const char *name);

#endif /* COMMAND_SIM_REPLAY_H */
