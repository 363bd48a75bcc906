/* SPDX-License-Identifier: GPL-2.0 */
/* Setting up a simulated machine and many events, for guest tests and benchmarks. */
#ifndef HV_24X7_MACHINE_H
#define HV_24X7_MACHINE_H

#include <dirent.h>
#include <errno.h>
#include <sys/resource.h>
#include <unistd.h>

#include "catalog_builder.h"
#include "guest.h"
#include "modules.h"

#define DRIVER		"fwpmu_hv_24x7"
#define MODEL		"hv_24x7"
#define KNOB(name)	SIM_DIR "/" MODEL "/" name
#define READ_AHEAD_MS	"/sys/module/" DRIVER "/parameters/read_ahead_ms"
#define RECTANGLES	"/sys/module/" DRIVER "/parameters/rectangles"
#define CHECKPOINT_MS	"/sys/module/fwpmu_core/parameters/checkpoint_ms"
#define REAL_CATALOG	"/data/power8.catalog"
#define MADE_CATALOG	"/tmp/hv_24x7.catalog"
#define OWN_LPAR	0xffff
#define RESULT_ROOM	4064
#define MAX_EVENTS	2600

#define H_BUSY		1
#define H_HARDWARE	(-1)
#define H_PARAMETER	(-4)
#define H_AUTHORITY	(-10)
#define H_BUSY_100_SEC	9905

/* Events of one PMU, all with the same config1 */
struct events {
	const char *pmu;
	uint64_t config1;
	unsigned int count;
	uint64_t config[MAX_EVENTS];
	int fd[MAX_EVENTS];
};

static inline uint64_t config_of(unsigned int domain, unsigned int index, uint32_t offset)
{
	return (uint64_t)offset << 32 | index << 16 | domain;
}

/* Frees it. */
static inline const char *catalog_save(struct catalog catalog)
{
	FILE *file = fopen(MADE_CATALOG, "w");

	if (!file || fwrite(catalog.bytes, catalog.size, 1, file) != 1 || fclose(file))
		bail("cannot write " MADE_CATALOG);
	free(catalog.bytes);
	return MADE_CATALOG;
}

/* POWER8's catalog, or else one with as many events that lie much the same */
static inline const char *catalog_of_253(void)
{
	return access(REAL_CATALOG, R_OK) ? catalog_save(catalog_of_pairs(253)) : REAL_CATALOG;
}

static inline void start_simulator(const char *parameters)
{
	struct rlimit files = { 4 * MAX_EVENTS, 4 * MAX_EVENTS };

	if (setrlimit(RLIMIT_NOFILE, &files))
		bail("cannot have more files: %m");
	must("modprobe fwpmu_sim %s", parameters);
	/* On a slow host one would come between two counts of calls. */
	set_file(CHECKPOINT_MS, "0");
}

/* Unloads the driver.  NULL is the default catalog. */
static inline void set_catalog(const char *catalog)
{
	must("rmmod " DRIVER " 2>/dev/null; cat %s >%s", catalog ? catalog : "/dev/null",
	     KNOB("catalog"));
}

static inline void load_driver(const char *catalog, const char *parameters)
{
	set_catalog(catalog);
	must("modprobe " DRIVER " %s", parameters);
}

static inline int is_event(const struct dirent *entry)
{
	return entry->d_name[0] != '.';
}

/* The first @names events in sorted order, each on the first @cores cores. */
static inline void choose_named(struct events *events, const char *pmu, int names, int cores)
{
	struct dirent **list;
	char dir[128];
	int found, i, core;

	snprintf(dir, sizeof(dir), PMU_DIR "/%s/events", pmu);
	found = scandir(dir, &list, is_event, alphasort);
	if (found < names || names * cores > MAX_EVENTS)
		bail("%s has %d events", dir, found);

	*events = (struct events) { .pmu = pmu };
	for (i = 0; i < names; i++) {
		const char *terms = file_text("%s/%s", dir, list[i]->d_name);
		uint32_t offset = strtoul(strstr(terms, "offset=") + 7, NULL, 16);

		for (core = 0; core < cores; core++)
			events->config[events->count++] = config_of(2, core, offset);
	}
	while (found--)
		free(list[found]);
	free(list);
}

static inline int compare_places(const void *a, const void *b)
{
	uint64_t x = *(const uint64_t *)a, y = *(const uint64_t *)b;

	x = x << 32 | x >> 32;
	y = y << 32 | y >> 32;
	return (x > y) - (x < y);
}

/*
 * On version 2 below SMT8 a request has one core.  A counter then costs the
 * bytes from its neighbour, or 32 in a request of its own.
 */
static inline unsigned int result_bytes(const struct events *events)
{
	static uint64_t config[MAX_EVENTS];
	uint64_t bytes = 32, gap;
	unsigned int i;

	memcpy(config, events->config, sizeof(config));
	qsort(config, events->count, sizeof(*config), compare_places);
	for (i = 1; i < events->count; i++) {
		gap = (config[i] - config[i - 1]) >> 32;
		bytes += (uint32_t)config[i] == (uint32_t)config[i - 1] && gap < 32 ? gap : 32;
	}
	return bytes;
}

static inline unsigned int fewest_calls(const struct events *events)
{
	return (result_bytes(events) + RESULT_ROOM - 1) / RESULT_ROOM;
}

/* Results do not always add up to the room, so a full call may have less than one to spare. */
static inline unsigned int full_calls(const struct events *events)
{
	return result_bytes(events) / (RESULT_ROOM - 32) + 1;
}

/* Disabled, as perf stat opens them; a group is led by the first. */
static inline void open_events(struct events *events, bool grouped)
{
	struct perf_event_attr attr = event_attr(events->pmu, 0, events->config1);
	unsigned int i;

	attr.read_format = grouped ? PERF_FORMAT_GROUP : 0;
	for (i = 0; i < events->count; i++) {
		attr.config = events->config[i];
		attr.disabled = !grouped || !i;
		events->fd[i] = event_open(&attr, -1, 0, attr.disabled ? -1 : events->fd[0]);
		if (events->fd[i] < 0)
			bail("cannot open event %u: %s", i, strerror(-events->fd[i]));
	}
}

static inline void ioctl_events(const struct events *events, unsigned long request)
{
	unsigned int i;

	for (i = 0; i < events->count; i++)
		event_ioctl(events->fd[i], request);
}

/* Let each counter grow by an amount of its own. */
static inline uint64_t amount(unsigned int event)
{
	return 1000 + 7 * event;
}

static inline void add_amounts(const struct events *events)
{
	unsigned int i;

	for (i = 0; i < events->count; i++)
		sim_add(MODEL, events->config[i], events->config1, 0, amount(i));
}

/* Read all events.  Returns how many have counted their amount @times. */
static inline unsigned int count_right(const struct events *events, bool grouped,
				       unsigned int times)
{
	static uint64_t values[MAX_EVENTS];
	unsigned int right = 0, i;

	if (grouped && group_read(events->fd[0], values, events->count))
		return 0;
	for (i = 0; i < events->count; i++)
		right += (grouped ? values[i] : event_read(events->fd[i])) == times * amount(i);
	return right;
}

/* The worker checks rectangles after the first read that could use them. */
static inline void await_rectangles(const struct events *events, bool grouped, const char *want)
{
	if (!EVENTUALLY((count_right(events, grouped, 0),
			 strstr(file_text(PMU_DIR "/%s/firmware/rectangles", events->pmu), want))))
		bail("rectangles do not become '%s'", want);
}

/* Open and close.  Returns 0 or a negative errno. */
static inline int try_attr(struct perf_event_attr attr, pid_t pid)
{
	return -event_refusal(attr, pid, 0);
}

/* The leader goes last, or its group would live on as single events. */
static inline void close_events(struct events *events)
{
	unsigned int i = events->count;

	while (i--)
		close(events->fd[i]);
}

#endif /* HV_24X7_MACHINE_H */
