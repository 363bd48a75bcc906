// SPDX-License-Identifier: GPL-2.0
/* The command that "fwpmu watch" counts for. */
#include <signal.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "fwpmu/watch/job.h"

static struct rlimit files;
static pid_t pid;
static int status;

static void on_child(int signal)
{
}

void job_prepare(void)
{
	getrlimit(RLIMIT_NOFILE, &files);
}

int job_start(char **argv, bool aside)
{
	posix_spawn_file_actions_t actions;
	struct rlimit raised;
	int err;

	sigaction(SIGCHLD, &(struct sigaction){ .sa_handler = on_child, .sa_flags = SA_RESTART }, NULL);
	posix_spawn_file_actions_init(&actions);
	if (aside)
		posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
	getrlimit(RLIMIT_NOFILE, &raised);
	setrlimit(RLIMIT_NOFILE, &files);
	err = posix_spawnp(&pid, *argv, &actions, NULL, argv, environ);
	setrlimit(RLIMIT_NOFILE, &raised);
	posix_spawn_file_actions_destroy(&actions);
	if (!err)
		return 0;
	pid = 0;
	note("cannot run %s: %s", cleaned(*argv), strerror(err));
	return err == ENOENT ? 127 : 126;
}

bool job_has_ended(void)
{
	if (pid && waitpid(pid, &status, WNOHANG) == pid)
		pid = 0;
	return !pid;
}

void job_signal(int signal)
{
	if (pid)
		kill(pid, signal);
}

int job_finish(void)
{
	if (pid)
		TEMP_FAILURE_RETRY(waitpid(pid, &status, 0));
	return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}
