// SPDX-License-Identifier: GPL-2.0
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <sched.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "guest.h"

#define FORMAT(buf, fmt) do {					\
	va_list args;						\
								\
	va_start(args, fmt);					\
	vsnprintf(buf, sizeof(buf), fmt, args);			\
	va_end(args);						\
} while (0)

int sh(const char *fmt, ...)
{
	char command[4096];
	int status;

	FORMAT(command, fmt);
	status = system(command);
	return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

void must(const char *fmt, ...)
{
	char command[4096];

	FORMAT(command, fmt);
	if (sh("%s", command))
		bail("'%s' failed", command);
}

const char *file_text(const char *path, ...)
{
	static __thread char text[8192];
	char name[PATH_MAX];
	ssize_t len;
	int fd;

	FORMAT(name, path);
	fd = open(name, O_RDONLY);
	if (fd < 0)
		return NULL;
	len = read(fd, text, sizeof(text) - 1);
	close(fd);
	if (len < 0)
		return NULL;
	if (len && text[len - 1] == '\n')
		len--;
	text[len] = '\0';
	return text;
}

uint64_t file_number(const char *path, ...)
{
	char name[PATH_MAX];
	const char *text;

	FORMAT(name, path);
	text = file_text("%s", name);
	if (!text)
		bail("%s: %m", name);
	return strtoull(text, NULL, 0);
}

int file_write(const char *path, const char *fmt, ...)
{
	char text[256];
	int fd, err;

	FORMAT(text, fmt);
	fd = open(path, O_WRONLY);
	if (fd < 0)
		return -errno;
	err = write(fd, text, strlen(text)) < 0 ? -errno : 0;
	close(fd);
	return err;
}

static char log_marker[64];

void log_mark(void)
{
	static int marks;

	snprintf(log_marker, sizeof(log_marker), "test mark %d.%d.", getpid(), ++marks);
	if (file_write("/dev/kmsg", "<7>%s\n", log_marker))
		bail("cannot write to the kernel log");
}

int log_count(const char *text)
{
	int fd = open("/dev/kmsg", O_RDONLY | O_NONBLOCK), count = 0;
	char record[2048];
	ssize_t len;

	if (fd < 0)
		bail("/dev/kmsg: %m");
	while ((len = read(fd, record, sizeof(record) - 1)) > 0) {
		record[len] = '\0';
		if (log_marker[0] && strstr(record, log_marker))
			count = 0;
		else if (strstr(record, text))
			count++;
	}
	close(fd);
	return count;
}

bool kernel_has(const char *probe)
{
	return !sh("grep -qw HAVE_%s /tests/lib/probes.h", probe);
}

double now_seconds(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec + now.tv_nsec / 1e9;
}

int cpu_count(void)
{
	return sysconf(_SC_NPROCESSORS_CONF);
}

void cpu_set_online(int cpu, bool online)
{
	char path[64];
	int err;

	snprintf(path, sizeof(path), "/sys/devices/system/cpu/cpu%d/online", cpu);
	err = file_write(path, "%d", online);
	if (err)
		bail("%s: %s", path, strerror(-err));
}

void pin_to_cpu(int cpu)
{
	cpu_set_t set;

	CPU_ZERO(&set);
	CPU_SET(cpu, &set);
	if (sched_setaffinity(0, sizeof(set), &set))
		bail("cannot run on CPU %d: %m", cpu);
}

struct perf_event_attr event_attr(const char *pmu, uint64_t config, uint64_t config1)
{
	return (struct perf_event_attr) {
		.size = sizeof(struct perf_event_attr),
		.type = file_number(PMU_DIR "/%s/type", pmu),
		.config = config,
		.config1 = config1,
		.disabled = 1,
	};
}

int event_open(const struct perf_event_attr *attr, pid_t pid, int cpu, int group)
{
	struct perf_event_attr copy = *attr;
	int fd = syscall(SYS_perf_event_open, &copy, pid, cpu, group, PERF_FLAG_FD_CLOEXEC);

	return fd < 0 ? -errno : fd;
}

int event_refusal(struct perf_event_attr attr, pid_t pid, int cpu)
{
	int fd = event_open(&attr, pid, cpu, -1);

	return fd < 0 ? -fd : close(fd);
}

int event_start(const char *pmu, uint64_t config, uint64_t config1, int cpu)
{
	struct perf_event_attr attr = event_attr(pmu, config, config1);
	int fd = event_open(&attr, -1, cpu, -1);

	if (fd < 0)
		bail("cannot open %s/config=%#" PRIx64 "/: %s", pmu, config, strerror(-fd));
	event_ioctl(fd, PERF_EVENT_IOC_ENABLE);
	return fd;
}

void event_ioctl(int fd, unsigned long request)
{
	if (ioctl(fd, request, 0))
		bail("ioctl %#lx of an event: %m", request);
}

uint64_t event_read(int fd)
{
	uint64_t fields[8];

	if (read(fd, fields, sizeof(fields)) < (ssize_t)sizeof(*fields))
		bail("read of an event: %m");
	return fields[0];
}

int group_read(int fd, uint64_t *values, unsigned int count)
{
	uint64_t fields[count + 1];
	ssize_t len = read(fd, fields, sizeof(fields));

	if (len < 0)
		return -errno;
	if (len != (ssize_t)sizeof(fields) || fields[0] != count)
		return -ENODATA;
	memcpy(values, fields + 1, count * sizeof(*values));
	return 0;
}

uint64_t pmu_stat(const char *pmu, const char *name)
{
	return file_number(PMU_DIR "/%s/fwpmu/%s", pmu, name);
}

void set_checkpoint_ms(unsigned int ms)
{
	if (file_write("/sys/module/fwpmu_core/parameters/checkpoint_ms", "%u", ms))
		bail("cannot set checkpoint_ms");
}

static uint64_t sim_counter(const char *model, const char *verb, uint64_t config,
			    uint64_t config1, int cpu, const uint64_t *value)
{
	char path[128], text[128];
	ssize_t len;
	int fd;

	snprintf(path, sizeof(path), SIM_DIR "/%s/counter", model);
	len = sprintf(text, "%s %#" PRIx64 " %#" PRIx64 " %d", verb, config, config1, cpu);
	if (value)
		len += sprintf(text + len, " %" PRIu64, *value);

	fd = open(path, O_RDWR);
	if (fd < 0 || write(fd, text, len) != len)
		bail("%s: %s: %m", path, text);
	len = value ? 0 : read(fd, text, sizeof(text) - 1);
	if (len < 0)
		bail("%s: %m", path);
	text[len] = '\0';
	close(fd);
	return strtoull(text, NULL, 10);
}

void sim_set(const char *model, uint64_t config, uint64_t config1, int cpu, uint64_t value)
{
	sim_counter(model, "set", config, config1, cpu, &value);
}

void sim_add(const char *model, uint64_t config, uint64_t config1, int cpu, uint64_t delta)
{
	sim_counter(model, "add", config, config1, cpu, &delta);
}

uint64_t sim_get(const char *model, uint64_t config, uint64_t config1, int cpu)
{
	return sim_counter(model, "get", config, config1, cpu, NULL);
}

uint64_t sim_calls(const char *model)
{
	return file_number(SIM_DIR "/%s/calls", model);
}

void sim_fail(const char *model, uint64_t count, long code)
{
	char path[128];

	/*
	 * A CPU gets new pauses for busy firmware from an irq_work.  On Power that comes
	 * with the timer's interrupt, which QEMU delivers late on a loaded host.  A sleep
	 * ends only after it.
	 */
	if (count && code)
		usleep(100);

	snprintf(path, sizeof(path), SIM_DIR "/%s/fail", model);
	if (file_write(path, "%" PRIu64 " %ld", count, code))
		bail("cannot write %s", path);
}
