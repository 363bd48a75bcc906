// SPDX-License-Identifier: GPL-2.0
/* Counting with perf_event_open(). */
#include <fcntl.h>
#include <sched.h>
#include <linux/perf_event.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "lib/system/group.h"

/* Room for the kernel's largest NR_CPUS */
#define CPU_SETS	(8192 / CPU_SETSIZE)

/* What precedes the values of a group.  A single event has its value in @count. */
struct read_header {
	u64 count;
	u64 enabled_ns;
	u64 running_ns;
};

u64 raise_file_limit(void)
{
	struct rlimit limit;

	if (getrlimit(RLIMIT_NOFILE, &limit))
		return U64_MAX;
	if (!setrlimit(RLIMIT_NOFILE, &(struct rlimit){ limit.rlim_max, limit.rlim_max }))
		return limit.rlim_max;
	return limit.rlim_cur;
}

void stay_on_cpu(int cpu)
{
	static cpu_set_t before[CPU_SETS];
	cpu_set_t one[CPU_SETS] = {};
	static bool known;

	known = known || !sched_getaffinity(0, sizeof(before), before);
	if (cpu >= 0 && !CPU_ISSET_S(cpu, sizeof(before), before))
		return;
	if (cpu >= 0)
		CPU_SET_S(cpu, sizeof(one), one);
	if (known)
		sched_setaffinity(0, sizeof(one), cpu < 0 ? before : one);
}

static int open_event(struct perf_event_attr *attr, int cpu, int leader)
{
	int fd = syscall(SYS_perf_event_open, attr, -1, cpu, leader, PERF_FLAG_FD_CLOEXEC);

	return fd < 0 ? -errno : fd;
}

int group_add(struct group *group, const struct event *event)
{
	struct perf_event_attr attr = {
		.size = sizeof(attr),
		.type = event->pmu->type,
		.config = event->config[0],
		.config1 = event->config[1],
		.config2 = event->config[2],
		.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING |
			       (group->single ? 0 : PERF_FORMAT_GROUP),
		.disabled = !group->count,
	};
	int fd = open_event(&attr, group->cpu, group->count ? group->fds[0] : -1);
	size_t last = group->count;

	if (fd < 0)
		return fd;

	group->count++;
	group->fds = xgrow(group->fds, group->count, sizeof(*group->fds));
	group->values = xgrow(group->values, group->count, sizeof(*group->values));
	group->fds[last] = fd;
	group->values[last] = 0;
	return 0;
}

int group_enable(struct group *group, bool on)
{
	return ioctl(group->fds[0], on ? PERF_EVENT_IOC_ENABLE : PERF_EVENT_IOC_DISABLE, 0) ?
	       -errno : 0;
}

int group_reset(struct group *group)
{
	return ioctl(group->fds[0], PERF_EVENT_IOC_RESET, PERF_IOC_FLAG_GROUP) ? -errno : 0;
}

int group_read(struct group *group)
{
	size_t values_size = group->single ? 0 : group->count * sizeof(u64);
	size_t size = sizeof(struct read_header) + values_size;
	struct read_header *header __autofree = xcalloc(1, size);
	ssize_t got = read(group->fds[0], header, size);

	if (got < 0)
		return -errno;
	/* perf breaks up a group whose CPU goes offline. */
	if ((size_t)got != size)
		return -ENODEV;

	group->enabled_ns = header->enabled_ns;
	group->running_ns = header->running_ns;
	if (group->single)
		group->values[0] = header->count;
	else
		memcpy(group->values, header + 1, values_size);
	return 0;
}

bool group_resets(const struct group *group, u32 *resets)
{
	char *path __autofree = xasprintf("%s/fwpmu/event_resets", group->pmu->dir);
	int fd = open(path, O_RDONLY | O_CLOEXEC);
	u64 first = 0, count = 0, id;
	u32 window[1024];
	size_t i;

	if (fd < 0)
		return false;

	/* Each read makes the driver look at all events, and a group's ids lie close together. */
	for (i = 0; i < group->count && !ioctl(group->fds[i], PERF_EVENT_IOC_ID, &id); i++) {
		if (id - first >= count) {
			ssize_t got = pread(fd, window, sizeof(window), id * sizeof(*window));

			if (got < (ssize_t)sizeof(*window))
				break;
			first = id;
			count = got / sizeof(*window);
		}
		resets[i] = window[id - first];
	}
	close(fd);
	return i == group->count;
}

void group_truncate(struct group *group, size_t count)
{
	while (group->count > count)
		close(group->fds[--group->count]);
}

void group_close(struct group *group)
{
	/* Members that outlived a running leader would each be stopped with a call of their own. */
	if (group->count)
		group_enable(group, false);
	group_truncate(group, 0);
	free(group->fds);
	free(group->values);
	*group = (struct group){ .pmu = group->pmu, .cpu = group->cpu, .single = group->single };
}

int event_try(const struct event *event, int cpu)
{
	struct group group = { .pmu = event->pmu, .cpu = cpu };
	int err = group_add(&group, event);

	group_close(&group);
	return err;
}

/* 24x7 also says EACCES for a partition without authority, so ask a PMU that never does. */
static bool may_count_cpus(void)
{
	struct perf_event_attr attr = {
		.size = sizeof(attr),
		.type = PERF_TYPE_SOFTWARE,
		.config = PERF_COUNT_SW_DUMMY,
		.disabled = 1,
	};
	int fd = open_event(&attr, sched_getcpu(), -1);

	if (fd >= 0)
		close(fd);
	return fd != -EACCES && fd != -EPERM;
}

void check_permission(int err)
{
	if (err == -EMFILE)
		die("too many counters for the limit on open files; raise it with 'ulimit -n'");
	if ((err == -EACCES || err == -EPERM) && !may_count_cpus())
		die("not allowed to count: run as root, or with kernel.perf_event_paranoid at 0");
}
