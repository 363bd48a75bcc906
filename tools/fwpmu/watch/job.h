/* SPDX-License-Identifier: GPL-2.0 */
/* The command that "fwpmu watch" counts for. */
#ifndef _JOB_H
#define _JOB_H

#include "lib/base/text.h"

/* Before anything else: note the limit on open files that the command is to have. */
void job_prepare(void);
/* With @aside, its standard output goes to standard error.  Returns 0, or the status of a shell. */
int job_start(char **argv, bool aside);
/* Whether it has ended; SIGCHLD interrupts a wait then. */
bool job_has_ended(void);
void job_signal(int signal);
/* Wait for its end.  Returns its status as a shell would. */
int job_finish(void);

#endif /* _JOB_H */
