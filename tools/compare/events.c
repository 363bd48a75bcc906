// SPDX-License-Identifier: GPL-2.0
/*
 * What perf stat cannot do, a step on each line of standard input, so that a
 * reproduction needs no C.  Documentation/patching-linux.md lists the steps.
 */
#include <fcntl.h>
#include <linux/capability.h>
#include <linux/perf_event.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <fwpmu/hwctrset.h>

#include "lib/pmu/list.h"
#include "lib/system/event.h"

#define RING_PAGES	16
#define REPLY_WORDS	8192

/* An event or a session, by the name that the script gave it */
struct handle {
	char *name;
	int fd;
	struct perf_event_mmap_page *ring;
};

static struct handle *handles;
static size_t handle_count;

static struct handle *find(const char *name)
{
	for (size_t i = handle_count; name && i--;)
		if (!strcmp(handles[i].name, name))
			return &handles[i];
	die("nothing is called %s", name);
}

static bool failed(long result)
{
	/* The kernel's own numbers have no name. */
	if (result < 0 && strerrorname_np(errno))
		puts(strerrorname_np(errno));
	else if (result < 0)
		printf("errno %d\n", errno);
	return result < 0;
}

static const char *value_of(const struct strings *words, const char *key)
{
	for_each(word, words->item, words->count)
		if (starts_with(*word, key))
			return *word + strlen(key);
	return NULL;
}

static int open_event(const char *text, const struct strings *flags)
{
	const char *cpu = value_of(flags, "cpu="), *leader = value_of(flags, "in=");
	bool task = strings_has(flags, "task"), sample = strings_has(flags, "sample");
	struct perf_event_attr attr = {
		.size = sizeof(attr),
		.disabled = strings_has(flags, "disabled"),
		.inherit = strings_has(flags, "inherit"),
		.inherit_stat = strings_has(flags, "inherit_stat"),
		.exclude_user = strings_has(flags, "exclude_user"),
		.exclude_kernel = strings_has(flags, "exclude_kernel"),
		.sigtrap = strings_has(flags, "sigtrap"),
		.remove_on_exec = strings_has(flags, "sigtrap"),
		.read_format = strings_has(flags, "group") ? PERF_FORMAT_GROUP : 0,
		.sample_period = sample,
		.sample_type = sample ? PERF_SAMPLE_RAW : 0,
	};
	struct event event;
	struct pmu pmu;

	char *name __autofree = xasprintf("%.*s", (int)strcspn(text, "/"), text);
	char *problem = pmu_probe(&pmu, name) ? event_parse(&event, (struct pmu []){ pmu, {} }, text) :
						xasprintf("there is no PMU %s", name);

	if (problem)
		die("%s", problem);
	attr.type = strings_has(flags, "raw") ? PERF_TYPE_RAW : pmu.type;
	attr.config = event.config[0];
	attr.config1 = event.config[1];
	attr.config2 = event.config[2];
	return syscall(SYS_perf_event_open, &attr, task ? 0 : -1,
		       task ? -1 : cpu ? atoi(cpu) : pmu_cpu(&pmu), leader ? find(leader)->fd : -1, 0);
}

static void step_open(const struct strings *words)
{
	struct handle handle = { xstrdup(words->item[1]), open_event(words->item[2], words) };

	if (failed(handle.fd))
		exit(EXIT_SUCCESS);
	if (strings_has(words, "sample"))
		handle.ring = mmap(NULL, (1 + RING_PAGES) * getpagesize(), PROT_READ | PROT_WRITE,
				   MAP_SHARED, handle.fd, 0);
	if (handle.ring == MAP_FAILED)
		die("cannot map the samples: %m");
	push(handles, handle_count, handle);
}

static void step_try(const struct strings *words)
{
	int fd = open_event(words->item[1], words);

	if (failed(fd))
		return;
	puts("opens");
	close(fd);
}

static void step_read(const struct strings *words)
{
	static u64 values[REPLY_WORDS];
	ssize_t size = read(find(words->item[1])->fd, values, sizeof(values));
	size_t count = failed(size) ? 0 : size / sizeof(*values);

	/* A group's values come after their number. */
	for (size_t i = count > 1; i < count; i++)
		printf("%llu\n", values[i]);
}

static void step_poll(const struct strings *words)
{
	u64 value;

	/* With no pause, its interrupts could starve the event's CPU. */
	while (read(find(words->item[1])->fd, &value, sizeof(value)) > 0)
		usleep(1000);
}

static void step_control(const struct strings *words)
{
	const char *verb = words->item[0];

	failed(ioctl(find(words->item[1])->fd, !strcmp(verb, "enable") ? PERF_EVENT_IOC_ENABLE :
		     !strcmp(verb, "disable") ? PERF_EVENT_IOC_DISABLE : PERF_EVENT_IOC_RESET, 0));
}

static void step_close(const struct strings *words)
{
	close(find(words->item[1])->fd);
}

/* The raw data follows its size, and has the first set's counters after 8 bytes. */
static void step_samples(const struct strings *words)
{
	const struct perf_event_mmap_page *ring = find(words->item[1])->ring;
	const struct perf_event_header *header;
	u64 first;

	if (!ring->data_head)
		puts("no sample");
	for (u64 at = 0; at < ring->data_head; at += header->size) {
		header = (const void *)ring + ring->data_offset + at;
		if (header->type != PERF_RECORD_SAMPLE)
			continue;
		memcpy(&first, (const void *)(header + 1) + sizeof(u32) + 8, sizeof(first));
		printf("%llu\n", (u64)be64toh(first));
	}
}

static void step_session(const struct strings *words)
{
	struct handle handle = { xstrdup(words->item[1]), open("/dev/hwctr", O_RDWR) };
	__u64 cpus = strtoull(value_of(words, "cpus=") ?: "0", NULL, 0);
	struct s390_ctrset_start start = {
		S390_HWCTR_START_VERSION, 0, sizeof(cpus), &cpus,
		strtoull(value_of(words, "sets=") ?: "0", NULL, 0)
	};

	if (failed(handle.fd) || (cpus && failed(ioctl(handle.fd, S390_HWCTR_START, &start))))
		exit(EXIT_SUCCESS);
	if (strings_has(words, "size"))
		printf("%llu\n", start.data_bytes);
	push(handles, handle_count, handle);
}

static void step_cpus(const struct strings *words)
{
	static u64 reply[REPLY_WORDS];

	if (!failed(ioctl(find(words->item[1])->fd, S390_HWCTR_READ, reply)))
		printf("%llu\n", reply[0]);
}

static void step_perfmon(const struct strings *words)
{
	struct __user_cap_header_struct header = { _LINUX_CAPABILITY_VERSION_3 };
	struct __user_cap_data_struct sets[_LINUX_CAPABILITY_U32S_3] = {
		[CAP_TO_INDEX(CAP_PERFMON)] = { CAP_TO_MASK(CAP_PERFMON), CAP_TO_MASK(CAP_PERFMON) }
	};

	failed(syscall(SYS_capset, &header, sets));
}

static const struct {
	const char *verb;
	size_t arguments;
	void (*run)(const struct strings *words);
} steps[] = {
	{ "open", 2, step_open }, { "try", 1, step_try }, { "read", 1, step_read },
	{ "poll", 1, step_poll }, { "enable", 1, step_control }, { "disable", 1, step_control },
	{ "reset", 1, step_control }, { "close", 1, step_close }, { "samples", 1, step_samples },
	{ "session", 1, step_session }, { "cpus", 1, step_cpus }, { "perfmon", 0, step_perfmon },
};

static void run_line(const char *line)
{
	struct strings words __autostrings = strings_split(line, " \t\n");

	for (size_t i = 0; words.count && i < ARRAY_SIZE(steps); i++) {
		if (strcmp(words.item[0], steps[i].verb))
			continue;
		if (words.count <= steps[i].arguments)
			die("%s lacks an argument", steps[i].verb);
		steps[i].run(&words);
		return;
	}
	if (words.count && system(line))
		die("this failed: %s", line);
}

int main(void)
{
	struct strings lines = file_lines("/dev/stdin");

	setlinebuf(stdout);
	for_each(line, lines.item, lines.count)
		run_line(*line);
	return EXIT_SUCCESS;
}
