// SPDX-License-Identifier: GPL-2.0
/*
 * perf events that follow a script, to be preloaded under the fwpmu command.
 * An event takes the first line of $MOCK/perf.rules whose pattern matches
 * "TYPE CONFIG CONFIG1 CPU alone|group", the configs in hexadecimal:
 *
 *	PATTERN: 0 10 EIO 30	what each read gives; the last word repeats
 *	PATTERN: EACCES		the open fails; or ETIMEDOUT, ENOENT, or FAIL for EIO
 *	PATTERN: FAIL x2	any line may be good for so many opens only
 *
 * Without a line the open gives EIO.  The first read comes a millisecond after
 * the start, and each other a second after the last.
 *
 * A value that ends in ! counts a failure in $MOCK/failures while it is read.
 * The word OFFLINE takes the event's CPU away, as perf does: the group falls
 * apart and its time stops.  $MOCK/cpumask then names the next CPU.
 */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <linux/perf_event.h>

#define FDS		4096
#define RULES		64
#define SCRIPT_SIZE	256

static struct {
	char script[SCRIPT_SIZE];	/* empty if this is no event */
	int cpu;
	int grouped;
	int next;		/* member of the group, or 0 */
	unsigned int reads;
	uint64_t time;
} events[FDS];

static int is_event(int fd)
{
	return fd >= 0 && fd < FDS && *events[fd].script;
}

static FILE *mock_file(const char *name, const char *mode)
{
	char path[512];

	snprintf(path, sizeof(path), "%s/%s", getenv("MOCK"), name);
	return fopen(path, mode);
}

static void find_script(const char *key, char *script)
{
	FILE *rules = mock_file("perf.rules", "r");
	static int uses[RULES];
	char line[SCRIPT_SIZE];

	for (int i = 0; !*script && i < RULES && fgets(line, sizeof(line), rules); i++) {
		char *rest = line, *limit = strstr(line, " x");

		if (fnmatch(strsep(&rest, ":"), key, 0) || (limit && uses[i]++ >= atoi(limit + 2)))
			continue;
		if (limit)
			*limit = '\0';
		snprintf(script, SCRIPT_SIZE, "%s", rest);
	}
	fclose(rules);
}

static int open_event(const struct perf_event_attr *attr, int cpu, int leader)
{
	int grouped = attr->read_format & PERF_FORMAT_GROUP, fd;
	char key[128], script[SCRIPT_SIZE] = "";

	snprintf(key, sizeof(key), "%u %llx %llx %d %s", attr->type, attr->config, attr->config1,
		 cpu, grouped ? "group" : "alone");
	find_script(key, script);
	errno = strstr(script, "EACCES") ? EACCES : strstr(script, "ETIMEDOUT") ? ETIMEDOUT :
		strstr(script, "ENOENT") ? ENOENT : EIO;
	if (!*script || strstr(script, "FAIL") || errno != EIO)
		return -1;

	fd = open("/dev/null", O_RDONLY);
	if (fd < 0 || fd >= FDS) {
		errno = ENFILE;
		return -1;
	}
	memset(&events[fd], 0, sizeof(*events));
	memcpy(events[fd].script, script, SCRIPT_SIZE);
	events[fd].cpu = cpu;
	events[fd].grouped = grouped;
	while (leader >= 0 && events[leader].next)
		leader = events[leader].next;
	if (leader >= 0)
		events[leader].next = fd;
	return fd;
}

long syscall(long number, ...)
{
	long (*real)(long number, ...) = dlsym(RTLD_NEXT, "syscall");
	va_list args;
	long a[6];

	va_start(args, number);
	for (int i = 0; i < 6; i++)
		a[i] = va_arg(args, long);
	va_end(args);
	if (number == SYS_perf_event_open)
		return open_event((void *)a[0], a[2], a[3]);
	return real(number, a[0], a[1], a[2], a[3], a[4], a[5]);
}

static void count_failure(void)
{
	FILE *file = mock_file("failures", "w");
	static int failures;

	fprintf(file, "%d\n", ++failures);
	fclose(file);
}

/* Returns 0, EIO, or ENODEV for OFFLINE. */
static int script_value(int fd, unsigned int step, uint64_t *value)
{
	char word[32], *rest = events[fd].script;
	int len;

	for (unsigned int i = 0; i <= step && sscanf(rest, "%31s%n", word, &len) == 1; i++)
		rest += len;
	*value = strtoull(word, &rest, 0);
	if (*rest == '!')
		count_failure();
	return !strcmp(word, "EIO") ? EIO : !strcmp(word, "OFFLINE") ? ENODEV : 0;
}

static void go_offline(int fd)
{
	FILE *cpumask = mock_file("cpumask", "w");

	fprintf(cpumask, "%d\n", events[fd].cpu + 1);
	fclose(cpumask);
	events[fd].next = 0;
}

ssize_t read(int fd, void *buffer, size_t size)
{
	ssize_t (*real)(int fd, void *buffer, size_t size) = dlsym(RTLD_NEXT, "read");
	uint64_t *words = buffer;
	unsigned int step, count = 0;
	int err = 0;

	if (!is_event(fd))
		return real(fd, buffer, size);

	step = events[fd].reads++;
	for (int member = fd; member && !err; member = events[member].next, count++)
		err = script_value(member, step, events[fd].grouped ? &words[3 + count] : words);
	if (err == EIO) {
		errno = EIO;
		return -1;
	}
	if (err)
		go_offline(fd);
	else
		events[fd].time = step * 1000000000ULL + 1000000;

	words[1] = events[fd].time;
	words[2] = words[1];
	if (events[fd].grouped)
		words[0] = count;
	return sizeof(*words) * (3 + (events[fd].grouped ? count : 0));
}

int ioctl(int fd, unsigned long request, void *argument)
{
	return is_event(fd) ? 0 : syscall(SYS_ioctl, fd, request, argument);
}

int close(int fd)
{
	if (is_event(fd)) {
		*events[fd].script = '\0';
		/* As in perf, it leaves its group, and the next event may get its number. */
		for (int other = 0; other < FDS; other++)
			if (events[other].next == fd)
				events[other].next = events[fd].next;
	}
	return syscall(SYS_close, fd);
}
