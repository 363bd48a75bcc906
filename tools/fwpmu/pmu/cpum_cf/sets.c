// SPDX-License-Identifier: GPL-2.0
/* Whole counter sets, from the samples of cpum_cf_diag and a session of /dev/hwctr. */
#include <endian.h>
#include <fcntl.h>
#include <linux/perf_event.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <fwpmu/hwctrset.h>

#include "fwpmu/pmu/cpum_cf/sets.h"
#include "lib/pmu/cpum_cf/cpum_cf.h"

#define COUNTERS	496
#define DIAG_CONFIG	0xbc000
#define DIAG_SET_MARK	0xfeef
#define DIAG_TRAILER	64
/* A sample of 2 kB comes whenever somebody starts another event on the CPU. */
#define DIAG_RING	(256 * 1024)

/* In the order of a sample's set numbers */
static const struct set {
	u32 mask;
	unsigned int first;
	unsigned int room;
} sets[] = {
	{ HWCTR_BASIC, 0, 32 },
	{ HWCTR_PROBLEM_STATE, 32, 32 },
	{ HWCTR_CRYPTO, 64, 64 },
	{ HWCTR_EXTENDED, 128, 320 },
	{ HWCTR_MT_DIAGNOSTIC, 448, 48 },
};

/* The span that is being taken, or the last one */
static struct span {
	int fd;
	int cpu;
	void *data;
	size_t size;
	u64 counts[COUNTERS];
	bool given[COUNTERS];
} span;

static bool span_count(const struct event *event, u64 *value)
{
	if (event->config[0] >= COUNTERS || !span.given[event->config[0]])
		return false;
	*value = span.counts[event->config[0]];
	return true;
}

static int span_close(int err)
{
	close(span.fd);
	return err;
}

/* Bytes that are yet to be decoded */
struct cursor {
	const char *at;
	size_t left;
};

static bool take(struct cursor *from, void *to, size_t size)
{
	if (size > from->left)
		return false;
	memcpy(to, from->at, size);
	from->at += size;
	from->left -= size;
	return true;
}

/* Add the values of a set to the span, or with a @sign of -1 subtract them. */
static bool take_set(struct cursor *from, size_t set, u32 count, bool big_endian, int sign)
{
	if (set >= ARRAY_SIZE(sets) || count > sets[set].room)
		return false;
	for (u32 i = sets[set].first; i < sets[set].first + count; i++) {
		u64 value;

		if (!take(from, &value, sizeof(value)))
			return false;
		span.counts[i] += sign * (big_endian ? be64toh(value) : value);
		span.given[i] = true;
	}
	return true;
}

static int diag_start(const struct pmu *pmu, int cpu)
{
	struct perf_event_attr attr = {
		.size = sizeof(attr),
		.config = DIAG_CONFIG,
		.sample_period = 1,
		.sample_type = PERF_SAMPLE_RAW,
	};
	u64 type;

	if (!file_number(&type, "%s_diag/type", pmu->dir))
		return -ENOENT;
	attr.type = type;
	span = (struct span){ .size = getpagesize() + DIAG_RING };
	span.fd = syscall(SYS_perf_event_open, &attr, -1, cpu, -1, PERF_FLAG_FD_CLOEXEC);
	if (span.fd < 0)
		return -errno;
	span.data = mmap(NULL, span.size, PROT_READ | PROT_WRITE, MAP_SHARED, span.fd, 0);
	return span.data == MAP_FAILED ? span_close(-errno) : 0;
}

static bool take_sample(struct cursor sample)
{
	u16 head[4];
	u32 size;

	if (!take(&sample, &size, sizeof(size)) || size != sample.left)
		return false;
	/* perf pads the trailer by less than a word. */
	while (sample.left >= DIAG_TRAILER + sizeof(head))
		if (!take(&sample, head, sizeof(head)) || be16toh(head[0]) != DIAG_SET_MARK ||
		    !take_set(&sample, be16toh(head[1]), be16toh(head[2]), true, 1))
			return false;
	return sample.left >= DIAG_TRAILER;
}

/* Nothing is consumed, so the records never wrap. */
static int take_samples(const struct perf_event_mmap_page *page)
{
	struct cursor ring = { (const char *)page + getpagesize(),
			       min_t(u64, __atomic_load_n(&page->data_head, __ATOMIC_ACQUIRE),
				     DIAG_RING) };
	struct perf_event_header header;
	int err = -ENODATA;

	while (take(&ring, &header, sizeof(header))) {
		struct cursor record = { ring.at, header.size - sizeof(header) };

		if (record.left > ring.left)
			return -EBADMSG;
		ring.at += record.left;
		ring.left -= record.left;
		if (header.type != PERF_RECORD_SAMPLE)
			continue;
		if (!take_sample(record))
			return -EBADMSG;
		err = 0;
	}
	return err;
}

static int diag_finish(void)
{
	int err = ioctl(span.fd, PERF_EVENT_IOC_DISABLE, 0) ? -errno : take_samples(span.data);

	munmap(span.data, span.size);
	return span_close(err);
}

static int hwctr_read(int sign)
{
	char *reply __autofree = xcalloc(1, span.size);
	struct cursor from = { reply, span.size };
	u32 cpu[2], head[2];
	u64 cpus;

	if (ioctl(span.fd, S390_HWCTR_READ, reply))
		return -errno;
	if (!take(&from, &cpus, sizeof(cpus)) || cpus != 1 || !take(&from, cpu, sizeof(cpu)) ||
	    cpu[0] != (u32)span.cpu)
		return -EBADMSG;
	for (u32 i = 0; i < cpu[1]; i++) {
		size_t set = 0;

		if (!take(&from, head, sizeof(head)))
			return -EBADMSG;
		while (set < ARRAY_SIZE(sets) && sets[set].mask != head[0])
			set++;
		if (!take_set(&from, set, head[1], false, sign))
			return -EBADMSG;
	}
	return 0;
}

static int hwctr_start(const struct pmu *pmu, int cpu)
{
	__u64 *mask __autofree = xcalloc(cpu / 64 + 1, sizeof(*mask));
	struct s390_ctrset_start start = {
		.version = S390_HWCTR_START_VERSION,
		.cpumask = mask,
		.cpumask_len = (cpu / 64 + 1) * sizeof(*mask),
	};
	struct facility facility;
	int err;

	if (!facility_find(pmu, &facility))
		return -ENOENT;
	mask[cpu / 64] = 1ULL << cpu % 64;
	start.counter_sets = facility.authorization & HWCTR_ALL;

	span = (struct span){ .cpu = cpu };
	span.fd = open("/dev/" S390_HWCTR_DEVICE, O_RDWR | O_CLOEXEC);
	if (span.fd < 0)
		return -errno;
	if (ioctl(span.fd, S390_HWCTR_START, &start))
		return span_close(-errno);
	span.size = start.data_bytes;
	err = hwctr_read(-1);
	return err ? span_close(err) : 0;
}

static int hwctr_finish(void)
{
	int err = hwctr_read(1);

	if (!err && ioctl(span.fd, S390_HWCTR_STOP, 0))
		err = -errno;
	return span_close(err);
}

const struct witness cpum_cf_witnesses[] = {
	{ "cpum_cf_diag", diag_start, diag_finish, span_count },
	{ "/dev/" S390_HWCTR_DEVICE, hwctr_start, hwctr_finish, span_count },
	{}
};
