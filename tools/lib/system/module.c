// SPDX-License-Identifier: GPL-2.0
/* Loading and unloading kernel modules, through modprobe and rmmod. */
#include <limits.h>
#include <unistd.h>

#include "lib/base/program.h"
#include "lib/system/distribution.h"
#include "lib/system/module.h"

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
	struct blob output __autoblob = {};
	int status = program_run(command, NULL, BIT(STDERR_FILENO) | (answer ? BIT(STDOUT_FILENO) : 0),
				 &output);
	int name = strcspn(command, " ");

	if (status < 0)
		return xasprintf("cannot run %.*s: %s%s", name, command, strerror(-status),
				 geteuid() ? "; this needs root" : "");
	if (status && !output.size)
		return xasprintf("%.*s failed", name, command);
	if (status)
		return clean_copy(output.data, strcspn(output.data, "\n"));
	if (answer)
		*answer = clean_copy(output.data, strcspn(output.data, "\n"));
	return NULL;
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

static bool process_counts(const char *pid, const char *device)
{
	struct strings fds __autostrings = file_list("%s/%s/fd", procfs(), pid);

	for (size_t i = 0; i < fds.count; i++) {
		char *link __autofree = xasprintf("%s/%s/fd/%s", procfs(), pid, fds.item[i]);
		char target[PATH_MAX] = "";

		if (readlink(link, target, sizeof(target) - 1) > 0 &&
		    (!strcmp(target, "anon_inode:[perf_event]") || (device && !strcmp(target, device))))
			return true;
	}
	return false;
}

/* Nothing tells which PMU a process's events belong to, so these are suspects. */
static char *counting_processes(const char *device)
{
	struct strings pids __autostrings = file_list("%s", procfs());
	char *list = NULL;

	for (size_t i = 0; i < pids.count; i++) {
		char *name __autofree = NULL;
		u64 pid;

		if (!parse_u64(pids.item[i], &pid) || !process_counts(pids.item[i], device))
			continue;
		name = file_line("%s/%llu/comm", procfs(), pid);
		append(&list, ", ", "%s (pid %llu)", name ?: "?", pid);
	}
	return list;
}

char *module_busy(const char *module, const char *device)
{
	char *suspects __autofree = NULL;
	u64 users;

	for (int i = 0; i < BUSY_TRIES; i++) {
		if (!file_number(&users, "%s/module/%s/refcnt", sysfs(), module) || !users)
			return NULL;
		usleep(BUSY_PAUSE_US);
	}
	suspects = counting_processes(device);
	return xasprintf("it is in use by open events or files; first end %s%s",
			 suspects ? "what is counting: " : "the programs that hold them",
			 suspects ?: "");
}
