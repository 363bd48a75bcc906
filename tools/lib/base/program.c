// SPDX-License-Identifier: GPL-2.0
/* Other programs, and where this one is. */
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "lib/base/program.h"

char *program_directory(void)
{
	char *path = realpath("/proc/self/exe", NULL);

	if (path)
		*strrchr(path, '/') = '\0';
	return path;
}

int program_run(const char *command, FILE *input, unsigned int taken, struct blob *output)
{
	struct strings argv __autostrings = strings_split(command, " ");
	posix_spawn_file_actions_t actions;
	int fds[2], status, err;
	pid_t pid;

	if (pipe2(fds, O_CLOEXEC))
		return -errno;
	push(argv.item, argv.count, NULL);
	posix_spawn_file_actions_init(&actions);
	if (input)
		posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
	for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++)
		if (taken & BIT(fd))
			posix_spawn_file_actions_adddup2(&actions, fds[1], fd);
	status = -posix_spawnp(&pid, argv.item[0], &actions, NULL, argv.item, environ);
	posix_spawn_file_actions_destroy(&actions);
	close(fds[1]);
	err = status ?: file_read_all(output, fds[0]);
	close(fds[0]);
	if (!status && TEMP_FAILURE_RETRY(waitpid(pid, &status, 0)) < 0)
		return -errno;
	return err ?: status;
}
