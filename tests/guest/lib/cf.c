// SPDX-License-Identifier: GPL-2.0
#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "cf.h"

#define RING_BYTES	(1 << 20)

static const unsigned int set_mask[] = {
	HWCTR_BASIC, HWCTR_PROBLEM_STATE, HWCTR_CRYPTO, HWCTR_EXTENDED, HWCTR_MT_DIAGNOSTIC
};

static const unsigned int set_first[] = { 0, 32, 64, 128, 448, CF_COUNTERS };

void cf_set(const char *file, const char *value)
{
	char path[128];

	snprintf(path, sizeof(path), SIM_DIR "/" CF "/%s", file);
	if (file_write(path, "%s", value))
		bail("cannot write %s to %s", value, path);
}

static void load_driver(const char *settings)
{
	char file[32], value[32];
	int used;

	for (; sscanf(settings, " %31[^=]=%31s%n", file, value, &used) == 2; settings += used)
		cf_set(file, value);
	must("insmod /modules/fwpmu_cpum_cf.ko");
}

void cf_load(const char *settings)
{
	must("modprobe fwpmu_sim frozen=1");
	load_driver(settings);
}

void cf_reload(const char *settings)
{
	must("rmmod fwpmu_cpum_cf");
	load_driver(settings);
}

void cf_add(unsigned int counter, int cpu, uint64_t delta)
{
	sim_add(CF, counter, 0, cpu, delta);
}

struct cf_cpu cf_cpu(int cpu)
{
	const char *line = file_text(SIM_DIR "/" CF "/cpus");
	struct cf_cpu sum = {}, one;
	int number;

	while (line && (line = strchr(line + 1, '\n'))) {
		if (sscanf(line, "%d %" SCNx64 " %" SCNx64 " %" SCNu64 " %" SCNu64 " %" SCNu64
			   " %" SCNu64 " %" SCNu64, &number, &one.enabled, &one.active, &one.qctri,
			   &one.lcctl, &one.ecctr, &one.stcctm, &one.pauses) != 8)
			bail("a bad line in the simulator's cpus file");
		if (cpu >= 0 && cpu != number)
			continue;
		sum.enabled |= one.enabled;
		sum.active |= one.active;
		sum.qctri += one.qctri;
		sum.lcctl += one.lcctl;
		sum.ecctr += one.ecctr;
		sum.stcctm += one.stcctm;
		sum.pauses += one.pauses;
	}
	sum.instructions = sum.qctri + sum.lcctl + sum.ecctr + sum.stcctm;
	return sum;
}

static int must_open(const struct perf_event_attr *attr, pid_t pid, int cpu, int group)
{
	int fd = event_open(attr, pid, cpu, group);

	if (fd < 0)
		bail("cannot open event %#llx: %s", (unsigned long long)attr->config, strerror(-fd));
	return fd;
}

int cf_start(unsigned int counter, pid_t pid, int cpu)
{
	struct perf_event_attr attr = event_attr(CF, counter, 0);
	int fd = must_open(&attr, pid, cpu, -1);

	event_ioctl(fd, PERF_EVENT_IOC_ENABLE);
	return fd;
}

void cf_group(int *fds, const unsigned int *counters, unsigned int count, pid_t pid, int cpu)
{
	struct perf_event_attr attr = event_attr(CF, 0, 0);

	attr.read_format = PERF_FORMAT_GROUP;
	for (unsigned int i = 0; i < count; i++) {
		attr.config = counters[i];
		attr.disabled = !i;
		fds[i] = must_open(&attr, pid, cpu, i ? fds[0] : -1);
	}
}

/* The leader last, so that its members do not become events of their own. */
void cf_close(const int *fds, unsigned int count)
{
	while (count--)
		close(fds[count]);
}

int hwctr_ioctl(int fd, unsigned long request, void *arg)
{
	return ioctl(fd, request, arg) ? -errno : 0;
}

int hwctr_try_start(int fd, uint64_t cpus, uint64_t sets)
{
	__u64 mask = cpus;
	struct s390_ctrset_start start = {
		.version = S390_HWCTR_START_VERSION,
		.cpumask = &mask,
		.cpumask_len = sizeof(mask),
		.counter_sets = sets,
	};

	return hwctr_ioctl(fd, S390_HWCTR_START, &start);
}

int hwctr_try_read(int fd, void *buffer)
{
	return hwctr_ioctl(fd, S390_HWCTR_READ, buffer);
}

int hwctr_open(void)
{
	int fd = open("/dev/hwctr", O_RDWR | O_CLOEXEC);

	if (fd < 0)
		bail("/dev/hwctr: %m");
	return fd;
}

int hwctr_start(uint64_t cpus, uint64_t sets)
{
	int fd = hwctr_open(), err = hwctr_try_start(fd, cpus, sets);

	if (err)
		bail("START: %s", strerror(-err));
	return fd;
}

/* Where the values of the next set go.  Sets must come in order. */
static uint64_t *next_set(struct cf_sets *sets, unsigned int id, unsigned int count)
{
	if (id >= ARRAY_SIZE(set_mask) || !count || count > set_first[id + 1] - set_first[id])
		bail("set %u has %u counters", id, count);
	for (unsigned int later = id; later < ARRAY_SIZE(set_mask); later++)
		if (sets->size[later])
			bail("set %u comes after set %u", id, later);
	sets->mask |= set_mask[id];
	sets->size[id] = count;
	return &sets->value[set_first[id]];
}

static void *parse_cpu(struct hwctr_reply *reply, struct s390_ctrset_cpudata *cpu)
{
	struct s390_ctrset_setdata *set = cpu->data;

	if (cpu->cpu_nr >= ARRAY_SIZE(reply->cpu) || reply->cpus >> cpu->cpu_nr)
		bail("CPU %u is out of order", cpu->cpu_nr);
	reply->cpus |= 1 << cpu->cpu_nr;
	for (unsigned int i = 0; i < cpu->no_sets; i++) {
		unsigned int id = 0;

		while (id < ARRAY_SIZE(set_mask) && set_mask[id] != set->set)
			id++;
		memcpy(next_set(&reply->cpu[cpu->cpu_nr], id, set->no_cnts), set->cv,
		       set->no_cnts * sizeof(*set->cv));
		set = (void *)&set->cv[set->no_cnts];
	}
	return set;
}

const struct hwctr_reply *hwctr_read(int fd)
{
	static struct hwctr_reply reply;
	void *next = &reply.raw[1];
	int err;

	memset(&reply, 0, sizeof(reply));
	memset(reply.raw, 0xa5, sizeof(reply.raw));
	err = hwctr_try_read(fd, reply.raw);
	if (err)
		bail("READ: %s", strerror(-err));
	for (uint64_t i = 0; i < reply.raw[0]; i++)
		next = parse_cpu(&reply, next);
	reply.bytes = next - (void *)reply.raw;
	return &reply;
}

struct perf_event_attr diag_attr(void)
{
	struct perf_event_attr attr = event_attr(CF "_diag", 0xbc000, 0);

	attr.sample_type = PERF_SAMPLE_RAW;
	attr.sample_period = 1;
	return attr;
}

struct diag_event diag_open(const struct perf_event_attr *attr, pid_t pid, int cpu)
{
	struct diag_event diag = { .fd = must_open(attr, pid, cpu, -1) };

	ring_map(&diag.ring, diag.fd, RING_BYTES);
	return diag;
}

struct diag_event diag_start(pid_t pid, int cpu)
{
	struct perf_event_attr attr = diag_attr();
	struct diag_event diag = diag_open(&attr, pid, cpu);

	event_ioctl(diag.fd, PERF_EVENT_IOC_ENABLE);
	return diag;
}

static void parse_sample(struct diag_sample *sample)
{
	const uint8_t *next = sample->raw;

	while (next[0] == 0xfe && next[1] == 0xef) {
		unsigned int count = next[4] << 8 | next[5];
		uint64_t *values = next_set(&sample->sets, next[2] << 8 | next[3], count);

		memcpy(values, next + 8, count * 8);
		for (unsigned int i = 0; i < count; i++)
			values[i] = be64toh(values[i]);
		next += 8 + count * 8;
	}
	/* As perf report demands: the trailer, and perf's own padding. */
	if (next + 64 + 4 != sample->raw + sample->size)
		bail("a sample of %u bytes has its trailer at %td", sample->size, next - sample->raw);
	sample->trailer = next;
}

const struct diag_sample *diag_next(struct diag_event *diag)
{
	static struct diag_sample sample;
	const struct perf_event_header *record = ring_next(&diag->ring);
	const char *body;

	if (!record)
		return NULL;
	body = (const char *)(record + 1);
	memset(&sample, 0, sizeof(sample));
	memcpy(&sample.size, body, sizeof(sample.size));
	if (record->type != PERF_RECORD_SAMPLE || sample.size > sizeof(sample.raw))
		bail("a record of type %u and %u bytes", record->type, record->size);
	memcpy(sample.raw, body + sizeof(sample.size), sample.size);
	parse_sample(&sample);
	return &sample;
}

void diag_close(struct diag_event *diag)
{
	ring_unmap(&diag->ring);
	close(diag->fd);
}

const struct diag_sample *diag_finish(struct diag_event *diag)
{
	const struct diag_sample *sample;

	event_ioctl(diag->fd, PERF_EVENT_IOC_DISABLE);
	sample = diag_next(diag);
	if (!sample || diag_next(diag))
		bail("a diag event gave %s", sample ? "several samples" : "no sample");
	diag_close(diag);
	return sample;
}
