// SPDX-License-Identifier: GPL-2.0
/*
 * Our hv_24x7 beside the in-tree driver; Documentation/figures.md has the
 * method.  An argument is a pattern that picks workloads by name, or "scale".
 */
#include <fnmatch.h>
#include <glob.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <time.h>

#include "../../tests/hv_24x7/machine.h"

#define OURS		"fw_hv_24x7"
#define PEER		"hv_24x7"
#define TICKS		3
#define ROUNDS		9

struct cost {
	double calls, bytes, cpu_us;
	uint64_t stretch;
	bool failed;
};

struct workload {
	const char *name;
	int names, cores;
	bool grouped;
	bool whole_life;	/* from open to close, not one round of reads */
	int repeats;
	bool dead;		/* core 1 has gone since the start */
	int latency_us;
};

static const struct workload workloads[] = {
	{ "1 event, open to close",	    1,   1, false, true,  200,  false, 0 },
	{ "1 event, a read",		    1,   1, false, false, 2000, false, 0 },
	{ "group of 4, a read",		    4,   1, true,  false, 2000, false, 0 },
	{ "group of 120, a read",	    120, 1, true,  false, 300,  false, 0 },
	{ "group of 1000, a read",	    250, 4, true,  false, 100,  false, 0 },
	{ "253 events, open to close",	    253, 1, false, true,  5,    false, 0 },
	{ "253 events, a read of each",	    253, 1, false, false, 100,  false, 0 },
	{ "2024 events, a read of each",    253, 8, false, false, 20,   false, 0 },
	{ "506, half dead, a read of each", 253, 2, false, false, 50,   true,  0 },
	{ "group of 1000, 250 dead",	    250, 4, true,  false, 100,  true,  0 },
	{ "100 us: 1 event, a read",	    1,   1, false, false, 200,  false, 100 },
	{ "100 us: group of 120",	    120, 1, true,  false, 100,  false, 100 },
	{ "100 us: 253, a read of each",    253, 1, false, false, 20,   false, 100 },
};

static struct events events;
static struct cost *watching;	/* whose stretch to update, if any */

static double cpu_us(void)
{
	struct timespec now;

	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
	return now.tv_sec * 1e6 + now.tv_nsec / 1e3;
}

/* A system call enters the driver with interrupts off at most once. */
static void after_system_call(void)
{
	static uint64_t last;
	uint64_t now;

	if (!watching)
		return;
	now = file_number(KNOB("calls_irqs_off"));
	if (now - last > watching->stretch)
		watching->stretch = now - last;
	last = now;
}

static void switch_events(const struct workload *work, unsigned long request)
{
	unsigned int i;

	for (i = 0; i < (work->grouped ? 1 : events.count); i++) {
		event_ioctl(events.fd[i], request);
		after_system_call();
	}
}

static bool read_events(const struct workload *work)
{
	static uint64_t values[MAX_EVENTS];
	bool good = true;
	unsigned int i;

	for (i = 0; i < (work->grouped ? 1 : events.count); i++) {
		good &= read(events.fd[i], values, sizeof(values)) > 0;
		after_system_call();
	}
	return good;
}

static bool run_once(const struct workload *work)
{
	bool good;

	if (!work->whole_life)
		return read_events(work);

	open_events(&events, work->grouped);
	if (watching) {
		after_system_call();
		watching->stretch = 0;
	}
	switch_events(work, PERF_EVENT_IOC_ENABLE);
	switch_events(work, PERF_EVENT_IOC_DISABLE);
	good = read_events(work);
	close_events(&events);
	return good;
}

/* Into the steady state: rectangles checked, dead places known, read-ahead at its pace */
static void warm_up(const struct workload *work)
{
	int i;

	open_events(&events, work->grouped);
	switch_events(work, PERF_EVENT_IOC_ENABLE);
	if (events.count > 4 && !strcmp(events.pmu, OURS))
		await_rectangles(&events, work->grouped, "offsets");
	set_file(KNOB("absent"), work->dead ? "1" : "65535");
	set_file(KNOB("latency_us"), "%d", work->latency_us);
	for (i = 0; i < 3; i++)
		read_events(work);
}

/* Calls and bytes are means.  Time is the least, since the host is shared. */
static struct cost measure(const struct workload *work, const char *pmu)
{
	struct cost cost = { .cpu_us = 1e18 };
	uint64_t calls, bytes;
	int i;

	choose_named(&events, pmu, work->names, work->cores);
	if (work->whole_life)
		run_once(work);
	else
		warm_up(work);

	calls = sim_calls(MODEL);
	bytes = file_number(KNOB("bytes"));
	for (i = 0; i < work->repeats; i++) {
		double start = cpu_us();

		cost.failed |= !run_once(work);
		cost.cpu_us = fmin(cost.cpu_us, cpu_us() - start);
	}
	cost.calls = (double)(sim_calls(MODEL) - calls) / work->repeats;
	cost.bytes = (double)(file_number(KNOB("bytes")) - bytes) / work->repeats;

	watching = &cost;
	after_system_call();
	cost.stretch = 0;
	run_once(work);
	watching = NULL;

	set_file(KNOB("absent"), "65535");
	set_file(KNOB("latency_us"), "0");
	if (!work->whole_life)
		close_events(&events);
	return cost;
}

static void print_cost(const char *name, const char *driver, struct cost cost)
{
	char stretch[24] = "-";

	if (cost.stretch)
		snprintf(stretch, sizeof(stretch), "%" PRIu64, cost.stretch);
	if (cost.failed)
		printf("# %-30s %-8s %9s", name, driver, "fails");
	else
		printf("# %-30s %-8s %9.1f %10.0f %7s %10.1f", name, driver, cost.calls,
		       cost.bytes, stretch, cost.cpu_us);
}

static void print_costs(const struct workload *work, struct cost peer, struct cost ours)
{
	print_cost(work->name, "in-tree", peer);
	printf("\n");
	print_cost("", "ours", ours);
	choose_named(&events, OURS, work->names, work->cores - work->dead);
	printf(" %6u", fewest_calls(&events) * (work->whole_life ? 2 : 1));
	if (!peer.failed)
		printf(" %9.1f %8.2f", peer.calls / ours.calls, ours.cpu_us / peer.cpu_us);
	printf("\n");
	fflush(stdout);
}

/* What no driver can save: the same reads of an event that does nothing */
static void print_floor(const struct workload *work, struct cost peer)
{
	double least = 1e18;
	unsigned int i;

	events = (struct events) { .pmu = "software", .count = work->names * work->cores };
	for (i = 0; i < events.count; i++)
		events.config[i] = PERF_COUNT_SW_DUMMY;
	open_events(&events, false);
	switch_events(work, PERF_EVENT_IOC_ENABLE);
	for (i = 0; i < (unsigned int)work->repeats; i++) {
		double start = cpu_us();

		read_events(work);
		least = fmin(least, cpu_us() - start);
	}
	close_events(&events);
	printf("# %-30s %-8s %39.1f %25.2f\n", "", "none", least, least / peer.cpu_us);
}

static FILE *start_perf(const char *pmu, pid_t *pid)
{
	static char *argv[8 + 2 * MAX_EVENTS] = { "perf", "stat", "-a", "-x,", "-I", "1000" };
	static char terms[MAX_EVENTS][64];
	unsigned int i;
	int ends[2];

	for (i = 0; i < events.count; i++) {
		snprintf(terms[i], sizeof(terms[i]), "%s/domain=2,offset=%u,core=%u/", pmu,
			 (unsigned int)(events.config[i] >> 32),
			 (unsigned int)(events.config[i] >> 16) & 0xffff);
		argv[6 + 2 * i] = "-e";
		argv[7 + 2 * i] = terms[i];
	}

	*pid = pipe(ends) ? -1 : fork();
	if (*pid < 0)
		bail("cannot start perf: %m");
	if (!*pid) {
		dup2(ends[1], STDERR_FILENO);
		execvp("perf", argv);
		_exit(127);
	}
	close(ends[1]);
	return fdopen(ends[0], "r");
}

/* perf has read all events of a tick by the time that it prints the first. */
static struct cost measure_perf(const struct workload *work, const char *pmu)
{
	double calls[TICKS + 1], bytes[TICKS + 1], cpu_ns[TICKS + 1];
	unsigned int lines;
	char line[256];
	FILE *output;
	pid_t pid;

	choose_named(&events, pmu, work->names, work->cores);
	output = start_perf(pmu, &pid);
	for (lines = 0; lines <= TICKS * events.count; lines++) {
		if (!fgets(line, sizeof(line), output) || !strstr(line, pmu) || strchr(line, '<'))
			bail("perf says: %s", line);
		if (lines % events.count)
			continue;
		calls[lines / events.count] = sim_calls(MODEL);
		bytes[lines / events.count] = file_number(KNOB("bytes"));
		cpu_ns[lines / events.count] = file_number("/proc/%d/schedstat", pid);
	}
	kill(pid, SIGKILL);
	waitpid(pid, NULL, 0);
	fclose(output);

	return (struct cost) {
		.calls = (calls[TICKS] - calls[0]) / TICKS,
		.bytes = (bytes[TICKS] - bytes[0]) / TICKS,
		.cpu_us = (cpu_ns[TICKS] - cpu_ns[0]) / TICKS / 1000,
	};
}

static void compare_drivers(const char *pick)
{
	static const struct workload tick = {
		.name = "perf -I 1000 of 2024, a tick", .names = 253, .cores = 8
	};
	const struct workload *work;
	struct cost peer;

	if (access("/sys/module/in_tree_hv_24x7", F_OK)) {
		set_catalog(catalog_of_253());
		must("modprobe in_tree_hv_24x7 && modprobe " DRIVER " prefix=fw_");
	}
	diag("%-30s %-8s %9s %10s %7s %10s %6s %9s %8s", "", "driver", "calls", "bytes",
	     "stretch", "CPU us", "fewest", "calls / n", "CPU x n");

	for (work = workloads; work < workloads + ARRAY_SIZE(workloads); work++) {
		struct cost ours;

		if (fnmatch(pick, work->name, FNM_EXTMATCH))
			continue;
		peer = measure(work, PEER);
		ours = measure(work, OURS);
		print_costs(work, peer, ours);
		if (!strcmp(work->name, "253 events, a read of each"))
			print_floor(work, peer);
		if (ours.failed)
			bail("our driver failed a read");
	}
	if (!fnmatch(pick, tick.name, FNM_EXTMATCH)) {
		peer = measure_perf(&tick, PEER);
		print_costs(&tick, peer, measure_perf(&tick, OURS));
	}
}

/* Bytes of all slab objects in use.  A cache's count is exact just after it shrinks. */
static long slab_bytes(void)
{
	char path[PATH_MAX], target[8];
	long total = 0;
	glob_t caches;
	size_t i;

	/* Let go of dentries, and of what waits for a grace period. */
	for (i = 0; i < 2; i++) {
		set_file("/proc/sys/vm/drop_caches", "2");
		usleep(500000);
	}
	if (glob("/sys/kernel/slab/*", 0, NULL, &caches))
		bail("no slab caches in sysfs");

	for (i = 0; i < caches.gl_pathc; i++) {
		const char *cache = caches.gl_pathv[i];

		/* Links are other names.  What is reclaimable is the cost of looking. */
		if (readlink(cache, target, sizeof(target)) >= 0 ||
		    file_number("%s/reclaim_account", cache))
			continue;
		snprintf(path, sizeof(path), "%s/shrink", cache);
		set_file(path, "1");
		total += file_number("%s/objects", cache) * file_number("%s/object_size", cache);
	}
	globfree(&caches);
	return total;
}

/* The event section of catalog_of_253(), @times over: each name repeats. */
static const char *repeated_catalog(unsigned int times)
{
	static uint8_t bytes[1 << 20];
	FILE *file = fopen(catalog_of_253(), "r");
	struct catalog catalog = catalog_new(1);
	unsigned int entries, i;
	const uint8_t *first, *end;

	if (!file || !fread(bytes, 1, sizeof(bytes), file) || fclose(file))
		bail("cannot read the catalog");
	first = bytes + (bytes[0x48] << 8 | bytes[0x49]) * CATALOG_PAGE;
	entries = bytes[0x4c] << 8 | bytes[0x4d];
	for (end = first, i = 0; i < entries; i++)
		end += end[0] << 8 | end[1];

	put_be(catalog.bytes + 0x4c, 2, entries * times);
	while (times--) {
		catalog_grow(&catalog, end - first);
		memcpy(catalog.bytes + catalog.used - (end - first), first, end - first);
	}
	return catalog_save(catalog);
}

static double timed_load(unsigned int times)
{
	double start;

	set_catalog(repeated_catalog(times));
	start = cpu_us();
	if (module_load(DRIVER))
		bail("the driver does not load");
	return cpu_us() - start;
}

/* The sizes take turns, so that a busy host slows them all alike. */
static void scale_catalog(void)
{
	static const unsigned int times[] = { 0, 1, 10 };
	double least[] = { 1e18, 1e18, 1e18 };
	unsigned int i;
	long memory;

	for (i = 0; i < 3 * ROUNDS; i++)
		least[i % 3] = fmin(least[i % 3], timed_load(times[i % 3]));

	for (i = 0; i < 3; i++) {
		timed_load(times[i]);
		memory = slab_bytes();
		module_unload(DRIVER);
		diag("catalog of %4u events: the load takes %6.1f ms and keeps %5ld KiB",
		     253 * times[i], least[i] / 1000, (memory - slab_bytes()) / 1024);
	}
}

static void scale_events(int cores)
{
	static const struct workload work = { .name = "ungrouped" };
	uint64_t calls = sim_calls(MODEL);
	long memory;

	choose_named(&events, "hv_24x7", 253, cores);
	memory = slab_bytes();
	open_events(&events, false);
	memory = slab_bytes() - memory;
	switch_events(&work, PERF_EVENT_IOC_ENABLE);
	read_events(&work);
	switch_events(&work, PERF_EVENT_IOC_DISABLE);
	close_events(&events);
	diag("%4u events, open to close with a read of each: %5" PRIu64 " calls, %5ld KiB",
	     events.count, sim_calls(MODEL) - calls, memory / 1024);
}

int main(int argc, char **argv)
{
	const char *pick = argc > 1 ? argv[1] : "*";

	/* The events' own CPU, so that all their work is in our CPU time. */
	pin_to_cpu(0);
	start_simulator("cores=10");
	diag("catalog: %s", catalog_of_253());

	if (!fnmatch(pick, "scale", FNM_EXTMATCH)) {
		scale_catalog();
		load_driver(catalog_of_253(), "");
		scale_events(1);
		scale_events(10);
	}
	compare_drivers(pick);
	return 0;
}
