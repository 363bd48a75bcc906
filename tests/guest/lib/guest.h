/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What guest tests need all the time.  A function without a way to report
 * failure bails out of the test.
 */
#ifndef GUEST_H
#define GUEST_H

#include <stdint.h>
#include <time.h>
#include <unistd.h>
#include <sys/types.h>
#include <linux/perf_event.h>

#include "tap.h"

#define PMU_DIR	"/sys/bus/event_source/devices"
#define SIM_DIR	"/sys/kernel/debug/fwpmu_sim"
#define CGROUP_DIR "/sys/fs/cgroup"

#ifndef ARRAY_SIZE
#define ARRAY_SIZE(a) (sizeof(a) / sizeof(*(a)))
#endif

/* Does it come true, if only once?  Only a test that fails waits this long. */
#define EVENTUALLY(condition) ({				\
	time_t deadline = time(NULL) + 90;			\
	bool missed = !(condition);				\
								\
	while (missed && time(NULL) < deadline) {		\
		usleep(5000);					\
		missed = !(condition);				\
	}							\
	!missed;						\
})

/* Run a shell command: sh() returns its exit status, must() needs 0. */
TAP_PRINTF(1) int sh(const char *fmt, ...);
TAP_PRINTF(1) void must(const char *fmt, ...);

/* Without the last newline, in a buffer that lasts until the next call. */
TAP_PRINTF(1) const char *file_text(const char *path, ...);
TAP_PRINTF(1) uint64_t file_number(const char *path, ...);
/* Returns 0 or a negative errno. */
TAP_PRINTF(2) int file_write(const char *path, const char *fmt, ...);

#define set_file(path, ...) do {				\
	if (file_write(path, __VA_ARGS__))			\
		bail("cannot write %s", path);			\
} while (0)

/* Lines of the kernel log that hold @text, since the last log_mark(). */
void log_mark(void);
int log_count(const char *text);

/* By the name of one of scripts/probes/, in capitals.  A release says little. */
bool kernel_has(const char *probe);

/* On CLOCK_MONOTONIC */
double now_seconds(void);

int cpu_count(void);
void cpu_set_online(int cpu, bool online);
void pin_to_cpu(int cpu);

/* A disabled counting event of that PMU. */
struct perf_event_attr event_attr(const char *pmu, uint64_t config, uint64_t config1);
/* Returns a descriptor or a negative errno. */
int event_open(const struct perf_event_attr *attr, pid_t pid, int cpu, int group);
/* The errno of an open, or 0 if it works; the event is closed again. */
int event_refusal(struct perf_event_attr attr, pid_t pid, int cpu);
/* A CPU-wide event that is counting when this returns. */
int event_start(const char *pmu, uint64_t config, uint64_t config1, int cpu);
/* One of PERF_EVENT_IOC_ENABLE, _DISABLE and _RESET. */
void event_ioctl(int fd, unsigned long request);
uint64_t event_read(int fd);
/*
 * For read_format PERF_FORMAT_GROUP alone.  Returns 0 or a negative errno;
 * -ENODATA if the group has fewer members.
 */
int group_read(int fd, uint64_t *values, unsigned int count);

/* A file of the PMU's fwpmu/ directory, such as "failures". */
uint64_t pmu_stat(const char *pmu, const char *name);

/* Set fwpmu_core's parameter. */
void set_checkpoint_ms(unsigned int ms);

/* @model is the directory in SIM_DIR. */
void sim_set(const char *model, uint64_t config, uint64_t config1, int cpu, uint64_t value);
void sim_add(const char *model, uint64_t config, uint64_t config1, int cpu, uint64_t delta);
uint64_t sim_get(const char *model, uint64_t config, uint64_t config1, int cpu);
uint64_t sim_calls(const char *model);
/* The next @count calls fail with @code, or the model's usual status for 0. */
void sim_fail(const char *model, uint64_t count, long code);

#endif /* GUEST_H */
