// SPDX-License-Identifier: GPL-2.0
/* Loading and unloading kernel modules, through modprobe and rmmod. */
#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "system/file.h"
#include "system/module.h"
#include "system/suse.h"

/* The last reference may go a grace period after the last close. */
#define BUSY_TRIES	50
#define BUSY_PAUSE_US	20000

bool module_loaded(const char *module)
{
	return file_exists("%s/module/%s", sysfs(), module);
}

char *module_load_error(const char *module)
{
	char *line __autofree = file_line("%s/kernel/fwpmu/%s", sysfs(), module);

	return line && *line ? xstrdup(line) : NULL;
}

int module_load_errno(const char *module)
{
	u64 err;

	return file_number(&err, "%s/kernel/fwpmu/%s.errno", sysfs(), module) ? err : 0;
}

/*
 * Returns NULL for success, else the first line of the program's complaint.
 * With @answer, its standard output is taken too, and a success leaves the first line there.
 */
static char *run_program(const char *command, char **answer)
{
	struct strings words __autostrings = strings_split(command, " ");
	char **argv __autofree = xcalloc(words.count + 1, sizeof(*argv));
	char first[256] = "", rest[256];
	posix_spawn_file_actions_t actions;
	int fds[2], status = -1, err;
	FILE *output;
	pid_t pid;

	memcpy(argv, words.item, words.count * sizeof(*argv));
	output = pipe2(fds, O_CLOEXEC) ? NULL : fdopen(fds[0], "r");
	if (!output)
		return xasprintf("cannot make a pipe: %s", strerror(errno));

	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_adddup2(&actions, fds[1], STDERR_FILENO);
	if (answer)
		posix_spawn_file_actions_adddup2(&actions, fds[1], STDOUT_FILENO);
	err = posix_spawnp(&pid, argv[0], &actions, NULL, argv, environ);
	posix_spawn_file_actions_destroy(&actions);
	close(fds[1]);
	while (fgets(*first ? rest : first, sizeof(first), output))
		;
	fclose(output);

	if (err)
		return xasprintf("cannot run %s: %s%s", argv[0], strerror(err),
				 geteuid() ? "; this needs root" : "");
	if (TEMP_FAILURE_RETRY(waitpid(pid, &status, 0)) == pid && !status) {
		if (answer)
			*answer = clean_copy(first, strcspn(first, "\n"));
		return NULL;
	}
	return *first ? clean_copy(first, strcspn(first, "\n")) : xasprintf("%s failed", argv[0]);
}

/* As run_program(), for a field of the module that is installed for this kernel */
static char *run_modinfo(const char *module, const char *field, char **value)
{
	/* On SLES and Debian, only root has it on the path. */
	char *command __autofree = xasprintf("/sbin/modinfo -F %s %s", field, module);
	char *complaint = run_program(command + strlen("/sbin/"), value);

	if (!complaint || !starts_with(complaint, "cannot run"))
		return complaint;
	free(complaint);
	return run_program(command, value);
}

/* "" if the module has no such field, and NULL if there is no telling. */
static char *module_field(const char *module, const char *field)
{
	char *value = NULL;

	free(run_modinfo(module, field, &value));
	return value;
}

bool module_not_installed(const char *module)
{
	char *value __autofree = NULL;
	char *complaint __autofree = run_modinfo(module, "vermagic", &value);

	return complaint && strstr(complaint, "not found");
}

static char *built_for_other(const char *module)
{
	char *running __autofree = file_line("%s/sys/kernel/osrelease", procfs());
	char *built __autofree = module_loaded(module) ? NULL : module_field(module, "vermagic");

	if (!running || !built || !*built)
		return NULL;
	*strchrnul(built, ' ') = '\0';
	if (!strcmp(built, running))
		return NULL;
	return xasprintf("%s was built for Linux %s, but this is %s", module, built, running);
}

/* A core that refuses takes /sys/kernel/fwpmu with it, so ask the files. */
char *module_other_kernel(const char *module)
{
	return built_for_other("fwpmu_core") ?: built_for_other(module);
}

char *module_unsupported(const char *module)
{
	char *mark __autofree = NULL;
	char *way = module_loaded(module) ? NULL : suse_way_to_allow();

	if (way)
		mark = module_field(module, "supported");
	if (mark && strcmp(mark, "yes") && strcmp(mark, "external"))
		return way;
	free(way);
	return NULL;
}

/* Secure Boot locks the kernel down, which enforces them whatever the parameter says. */
static bool signatures_enforced(void)
{
	char *enforce __autofree = file_line("%s/module/module/parameters/sig_enforce", sysfs());
	char *lockdown __autofree = file_line("%s/kernel/security/lockdown", sysfs());

	return (enforce && *enforce == 'Y') || (lockdown && !strstr(lockdown, "[none]"));
}

bool module_lacks_signature(const char *module)
{
	char *signature __autofree = NULL;

	if (!signatures_enforced() || module_loaded(module))
		return false;
	signature = module_field(module, "sig_id");
	return signature && !*signature;
}

char *module_load(const char *module, const char *parameters)
{
	char *command __autofree = xasprintf("modprobe %s %s", module, parameters);
	char *complaint __autofree = run_program(command, NULL);
	char *other __autofree = NULL, *way __autofree = NULL;

	if (!complaint && module_loaded(module))
		return NULL;
	if (complaint && strstr(complaint, "not found"))
		return xasprintf("%s; install the modules with 'make install' or DKMS", complaint);
	other = module_other_kernel(module);
	if (other)
		return xasprintf("%s; " REBUILD, other);
	way = module_unsupported(module);
	if (way)
		return xasprintf(UNSUPPORTED "; %s", module, way);
	if (geteuid() && complaint && !strstr(complaint, "root"))
		return module_load_error(module) ?: xasprintf("%s; this needs root", complaint);
	return module_load_error(module) ?: xstrdup(complaint ?: "modprobe did not load it");
}

char *module_unload(const char *module)
{
	char *command __autofree = xasprintf("rmmod %s", module);
	char *complaint = run_program(command, NULL);

	if (complaint || !module_loaded(module))
		return complaint;
	return xstrdup("rmmod did not unload it");
}

static bool process_counts(const char *pid)
{
	struct strings fds __autostrings = file_list("%s/%s/fd", procfs(), pid);

	for (size_t i = 0; i < fds.count; i++) {
		char *link __autofree = xasprintf("%s/%s/fd/%s", procfs(), pid, fds.item[i]);
		char target[PATH_MAX] = "";

		if (readlink(link, target, sizeof(target) - 1) > 0 &&
		    (!strcmp(target, "anon_inode:[perf_event]") || !strcmp(target, "/dev/hwctr")))
			return true;
	}
	return false;
}

/* Nothing tells which PMU a process's events belong to, so these are suspects. */
static char *counting_processes(void)
{
	struct strings pids __autostrings = file_list("%s", procfs());
	char *list = NULL;

	for (size_t i = 0; i < pids.count; i++) {
		char *name __autofree = NULL;
		u64 pid;

		if (!parse_u64(pids.item[i], &pid) || !process_counts(pids.item[i]))
			continue;
		name = file_line("%s/%llu/comm", procfs(), pid);
		append(&list, ", ", "%s (pid %llu)", name ?: "?", pid);
	}
	return list;
}

char *module_busy(const char *module)
{
	char *suspects __autofree = NULL;
	u64 users;

	for (int i = 0; i < BUSY_TRIES; i++) {
		if (!file_number(&users, "%s/module/%s/refcnt", sysfs(), module) || !users)
			return NULL;
		usleep(BUSY_PAUSE_US);
	}
	suspects = counting_processes();
	return xasprintf("it is in use by open events or files; first end %s%s",
			 suspects ? "what is counting: " : "the programs that hold them",
			 suspects ?: "");
}
