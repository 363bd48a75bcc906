// SPDX-License-Identifier: GPL-2.0
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "guest.h"
#include "modules.h"

#define FAIL_NTH	"/proc/thread-self/fail-nth"

const struct driver_names driver_names[DRIVERS] = {
	[KVM_HV]	= { "fwpmu_kvm_hv", "kvm-hv", "kvm-hv" },
	[HV_24X7]	= { "fwpmu_hv_24x7", "hv_24x7", "hv_24x7" },
	[HV_GPCI]	= { "fwpmu_hv_gpci", "hv_gpci", "hv_gpci" },
	[IMC]		= { "fwpmu_imc", "imc", "nest_mcs01_imc" },
	[CPUM_CF]	= { "fwpmu_cpum_cf", "cpum_cf", "cpum_cf" },
};

int module_load_failing(const char *module, int nth, int *left)
{
	int fd, control = nth ? open(FAIL_NTH, O_RDWR) : -1, err;
	char path[64], text[16] = "";

	snprintf(path, sizeof(path), "/modules/%s.ko", module);
	fd = open(path, O_RDONLY);
	if (fd < 0 || (nth && dprintf(control, "%d", nth) < 0))
		bail("cannot prepare to load %s: %m", module);

	err = syscall(SYS_finit_module, fd, "", 0) ? errno : 0;

	if (nth) {
		*left = pread(control, text, sizeof(text) - 1, 0) > 0 ? atoi(text) : 0;
		if (write(control, "0", 1) != 1)
			bail("cannot cancel a failure: %m");
		close(control);
	}
	close(fd);
	return err;
}

int module_load(const char *module)
{
	return module_load_failing(module, 0, NULL);
}

int module_unload(const char *module)
{
	return syscall(SYS_delete_module, module, O_NONBLOCK) ? errno : 0;
}

static int entries(const char *path)
{
	DIR *dir = opendir(path);
	int count = 0;

	if (!dir)
		return 0;
	while (readdir(dir))
		count++;
	closedir(dir);
	return count;
}

static int lines(const char *path)
{
	FILE *file = fopen(path, "r");
	int count = 0, c;

	if (!file)
		return 0;
	while ((c = getc(file)) != EOF)
		count += c == '\n';
	fclose(file);
	return count;
}

static void describe_state(char *text, size_t size)
{
	const char *users = file_text("/sys/module/fwpmu_sim/refcnt");

	snprintf(text, size,
		 "PMUs %d, misc %d, modules %d, kernel %d, debugfs %d, hotplug %d, levels %d, sim %.8s",
		 entries(PMU_DIR), entries("/sys/class/misc"), lines("/proc/modules"),
		 entries("/sys/kernel"), entries("/sys/kernel/debug"),
		 lines("/sys/devices/system/cpu/hotplug/states"), lines("/proc/service_levels"),
		 users ? users : "-");
}

static char noted[256];

void module_note_state(void)
{
	describe_state(noted, sizeof(noted));
}

bool module_left_nothing(const char *module)
{
	char now[sizeof(noted)];

	describe_state(now, sizeof(now));
	if (strcmp(now, noted))
		diag("before %s: %s; now: %s", module, noted, now);
	return !strcmp(now, noted);
}
