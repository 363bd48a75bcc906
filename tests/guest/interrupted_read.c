// SPDX-License-Identifier: GPL-2.0
/*
 * Reads from where the core must not work.  A leader samples from within a
 * batch or in an NMI, and each sample reads its sibling, one of our events.
 */
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>
#include <linux/hw_breakpoint.h>

#include "guest.h"

#define RING_PAGES	4

struct sample {
	struct perf_event_header header;
	uint64_t nr, leader, sibling;
};

struct target {
	const char *pmu, *model;
	uint64_t config;
};

/* Those whose reads make a firmware call, and the one whose reads do not */
static const struct target targets[] = {
	{ "kvm-hv", "kvm-hv", 0 },
	{ "hv_24x7", "hv_24x7", 8ULL << 32 | 2 },
	{ "cpum_cf", "cpum_cf", 1 },
}, nest = { "nest_mcs01_imc", "imc", 0xd0 };

struct pair {
	int leader, sibling;
	struct perf_event_mmap_page *ring;
	uint64_t head;
};

/* The sibling was last read at 5, and has 30 more to show. */
static struct pair open_pair(const struct target *t, struct perf_event_attr leader_attr)
{
	struct perf_event_attr attr = event_attr(t->pmu, t->config, 0);
	struct pair pair;

	leader_attr.sample_period = 1;
	leader_attr.sample_type = PERF_SAMPLE_READ;
	leader_attr.read_format = PERF_FORMAT_GROUP;
	pair.leader = event_open(&leader_attr, -1, 0, -1);
	attr.disabled = 0;
	pair.sibling = event_open(&attr, -1, 0, pair.leader);
	/* A ring that we cannot write to wraps around.  A full one would end the sampling. */
	pair.ring = mmap(NULL, (RING_PAGES + 1) * getpagesize(), PROT_READ, MAP_SHARED,
			 pair.leader, 0);
	if (pair.leader < 0 || pair.sibling < 0 || pair.ring == MAP_FAILED)
		bail("cannot group %s with a sampling leader: %d, %d", t->pmu, pair.leader,
		     pair.sibling);

	sim_set(t->model, t->config, 0, 0, 0);
	event_ioctl(pair.leader, PERF_EVENT_IOC_ENABLE);
	sim_add(t->model, t->config, 0, 0, 5);
	if (event_read(pair.sibling) != 5)
		bail("%s does not count beside a sampling leader", t->pmu);
	sim_add(t->model, t->config, 0, 0, 30);
	pair.head = pair.ring->data_head;
	return pair;
}

/* The sibling's count in the first sample since open_pair() or one in its place, or -1 */
static int64_t sampled(const struct pair *pair)
{
	const char *data = (char *)pair->ring + pair->ring->data_offset;
	const struct sample *sample = (void *)(data + pair->head % pair->ring->data_size);

	return pair->ring->data_head > pair->head ? (int64_t)sample->sibling : -1;
}

static void close_pair(struct pair *pair)
{
	munmap(pair->ring, (RING_PAGES + 1) * getpagesize());
	close(pair->sibling);
	close(pair->leader);
}

static void test_within_batch(const struct target *t, struct perf_event_attr attr, const char *how)
{
	struct pair pair = open_pair(t, attr);
	uint64_t values[2] = {};

	group_read(pair.leader, values, 2);
	is(sampled(&pair), 5, "%s: a %s within a batch gets the last count", t->pmu, how);
	is(values[1], 35, "... and the batch is not disturbed");
	close_pair(&pair);
}

/* No batch is under way, so only being in an NMI can hold the read back. */
static void test_in_nmi(const struct target *t, struct perf_event_attr attr, int want)
{
	struct pair pair = open_pair(t, attr);
	uint64_t calls = sim_calls(t->model);

	getppid();
	is(sampled(&pair), want, "%s: an NMI gets %s count", t->pmu, want == 5 ? "the last" : "a fresh");
	is(sim_calls(t->model) - calls, 0, "... without a firmware call");
	is(event_read(pair.sibling), 35, "... and the next read has it all");
	close_pair(&pair);
}

/* Each of these arms a timer, or takes a lock that a read needs too. */
static void test_under_locks(const char *tracepoint)
{
	const struct target *t = &targets[1];
	struct perf_event_attr attr = event_attr(t->pmu, t->config + (8ULL << 32), 0);
	struct pair pair;
	char path[96];
	int other;

	snprintf(path, sizeof(path), "/sys/kernel/tracing/events/%s/id", tracepoint);
	pair = open_pair(t, event_attr("tracepoint", file_number("%s", path), 0));
	/* With company, a read takes the batch's lock to read ahead. */
	other = event_start(t->pmu, attr.config, 0, 0);
	set_checkpoint_ms(5000);
	file_text(PMU_DIR "/%s/firmware/rectangles", t->pmu);
	sim_add(t->model, t->config, 0, 0, 1);
	set_checkpoint_ms(0);
	ok(sampled(&pair) >= 5, "samples from %s read our event, and do not hang", tracepoint);
	is(event_read(pair.sibling), 36, "... and the count is not disturbed");
	close(other);
	close_pair(&pair);
}

/* On x86 a kernel breakpoint runs as an NMI. */
static struct perf_event_attr breakpoint(const char *function)
{
	struct perf_event_attr attr;

	must("grep -m1 -w %s /proc/kallsyms | sed 's/^/0x/' >/tmp/symbol", function);
	attr = event_attr("breakpoint", 0, file_number("/tmp/symbol"));
	attr.bp_type = HW_BREAKPOINT_X;
	attr.bp_len = sizeof(long);
	return attr;
}

static void test_nmi(void)
{
	struct perf_event_attr within, outside;
	size_t i;

	if (access("/sys/kernel/debug/kprobes", F_OK)) {
		skip("a kernel without kprobes allows no breakpoint in its code", "a read in an NMI");
		return;
	}

	within = breakpoint("fwpmu_account_call");
	outside = breakpoint("__x64_sys_getppid");
	for (i = 0; i < ARRAY_SIZE(targets); i++) {
		test_within_batch(&targets[i], within, "breakpoint");
		test_in_nmi(&targets[i], outside, 5);
	}
	test_within_batch(&nest, breakpoint("imc_fetch"), "breakpoint");
	test_in_nmi(&nest, outside, 35);
}

int main(void)
{
	struct perf_event_attr tracepoint;
	size_t i;

	must("fwpmu sim start --frozen");
	set_checkpoint_ms(0);
	pin_to_cpu(0);

	tracepoint = event_attr("tracepoint",
				file_number("/sys/kernel/tracing/events/fwpmu/fwpmu_call/id"), 0);
	for (i = 0; i < ARRAY_SIZE(targets); i++)
		test_within_batch(&targets[i], tracepoint, "tracepoint");
	test_under_locks("timer/timer_start");
	if (!access("/proc/lockdep", F_OK))
		test_under_locks("lock/lock_release");

	if (!sh("[ $(uname -m) = x86_64 ]"))
		test_nmi();
	return done_testing();
}
