// SPDX-License-Identifier: GPL-2.0
/* A worker's /dev/hwctr session and its cpum_cf_diag samples. */
#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <fwpmu/hwctrset.h>

#include "ring.h"
#include "stress.h"

#define FIRST_EXTENDED	128
#define SESSION_INDEX	100	/* within the extended set, past the groups' counters */
#define DIAG_INDEX	110
#define DIAG_EXTENDED	3
#define DIAG_DATA_LOST	0x08
#define DIAG_RING	65536
#define DIAG_SAMPLE_MAX	2048
#define READS		40

static int session = -1;
static bool started;
static uint64_t want;

/* As a real counter does: never while that CPU switches tasks or events. */
void add_in_person(uint64_t counter, int cpu, uint64_t delta)
{
	/* One that is offline has no events left to miss anything. */
	run_on(cpu);
	add_count(CPUM_CF, counter, 0, cpu, delta);
}

/* False if this READ came without the set. */
static bool read_session_once(int index, uint64_t *value)
{
	static uint64_t buf[MAX_CPUS * 512];
	const struct s390_ctrset_read *all = (void *)buf;
	const void *at = all->data;
	uint64_t cpu, set;

	if (ioctl(session, S390_HWCTR_READ, buf))
		bail("hwctr READ: %m");

	for (cpu = 0; cpu < all->no_cpus; cpu++) {
		const struct s390_ctrset_cpudata *one = at;

		for (set = 0, at = one->data; set < one->no_sets; set++) {
			const struct s390_ctrset_setdata *data = at;

			if (one->cpu_nr == STABLE_CPU && data->set == HWCTR_EXTENDED) {
				*value = data->cv[index];
				return true;
			}
			at = &data->cv[data->no_cnts];
		}
	}
	return false;
}

static uint64_t read_session(int index)
{
	uint64_t value;
	int reads;

	for (reads = 0; reads < READS; reads++)
		if (read_session_once(index, &value))
			return value;
	bail("a started set stays unreadable");
}

static void start_session(int index)
{
	__u64 mask = (pick(4) ? 0 : pick(1 << cpus)) | 1 << STABLE_CPU;
	struct s390_ctrset_start start = {
		.version = S390_HWCTR_START_VERSION,
		.cpumask_len = sizeof(mask),
		.cpumask = &mask,
		.counter_sets = HWCTR_EXTENDED | pick(16),
	};

	started = !ioctl(session, S390_HWCTR_START, &start);
	if (started)
		want = read_session(index);
	else if (errno == EIO)
		tally(FAILED_OPENS);
	else
		wrong("hwctr START: %m");
}

static void close_session(void)
{
	close(session);
	session = -1;
	started = false;
}

static void session_step(int worker)
{
	unsigned int choice = pick(10), index = SESSION_INDEX + worker;
	uint64_t delta = random(), got;

	if (session < 0) {
		session = open("/dev/hwctr", O_RDWR);
	} else if (!choice) {
		close_session();
	} else if (!started) {
		start_session(index);
	} else if (choice == 1) {
		started = false;
		if (ioctl(session, S390_HWCTR_STOP, 0))
			wrong("hwctr STOP: %m");
	} else {
		add_count(CPUM_CF, FIRST_EXTENDED + index, 0, STABLE_CPU, delta);
		want += delta;
		got = read_session(index);
		if (got == want)
			tally(EXACT_HWCTR);
		else
			wrong("hwctr: got %" PRIu64 ", want %" PRIu64, got, want);
		want = got;
	}
}

unsigned int session_spell(int worker)
{
	unsigned int i, length = 1 + pick(30);

	run_on(pick(4) ? STABLE_CPU : (int)pick(cpus));
	for (i = 0; i < length; i++)
		session_step(worker);
	return length;
}

void session_let_go(void)
{
	if (session >= 0 && reloading(CPUM_CF))
		close_session();
}

/* Add a sample's count to @sum.  The data is big-endian, and 4-byte aligned. */
static bool sample_lost_data(const uint8_t *raw, int index, uint64_t *sum)
{
	struct { uint16_t mark, set, count, zero; } head;
	uint64_t value;

	for (;; raw += 8 + 8 * be16toh(head.count)) {
		memcpy(&head, raw, sizeof(head));
		if (be16toh(head.mark) != 0xfeef)
			return *raw & DIAG_DATA_LOST;
		if (be16toh(head.set) == DIAG_EXTENDED) {
			memcpy(&value, raw + 8 + 8 * index, sizeof(value));
			*sum += be64toh(value);
		}
	}
}

/* Each time another event is enabled on the CPU there is a further sample. */
static void judge_samples(struct ring *ring, int index, uint64_t delta)
{
	const struct perf_event_header *record;
	uint64_t got = 0;
	bool lost = false;

	/* The ring was too small to judge by. */
	if (ring->page->data_head > ring->size - DIAG_SAMPLE_MAX)
		return;

	while ((record = ring_next(ring)))
		lost |= sample_lost_data((const uint8_t *)(record + 1) + 4, index, &got);

	if (got == delta)
		tally(EXACT_DIAG);
	else if (!got && lost)
		tally(GAP);
	else
		wrong("cpum_cf_diag: got %" PRIu64 ", want %" PRIu64, got, delta);
}

/* One sample, from the open to the close */
unsigned int diag_spell(int worker)
{
	unsigned int reload_seq = shared->reload_seq[CPUM_CF];
	const char *type = file_text(PMU_DIR "/cpum_cf_diag/type");
	struct perf_event_attr attr = {
		.size = sizeof(attr),
		.type = type ? atoi(type) : -1,
		.config = 0xbc000,
		.sample_period = 1,
		.sample_type = PERF_SAMPLE_RAW,
	};
	int fd = event_open(&attr, -1, STABLE_CPU, -1);
	uint64_t delta = 1 + random();
	struct ring ring;

	if (fd < 0) {
		if (!changed_since(&shared->reload_seq[CPUM_CF], reload_seq))
			wrong("cpum_cf_diag: open: %s", strerror(-fd));
		return 1;
	}

	ring_map(&ring, fd, DIAG_RING);
	add_in_person(FIRST_EXTENDED + DIAG_INDEX + worker, STABLE_CPU, delta);
	event_ioctl(fd, PERF_EVENT_IOC_DISABLE);

	judge_samples(&ring, DIAG_INDEX + worker, delta);
	ring_unmap(&ring);
	close(fd);
	return 1;
}
