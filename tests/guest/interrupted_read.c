// SPDX-License-Identifier: GPL-2.0
/*
 * A read that interrupts a batch.  A leader samples from within the batch, and
 * each sample reads its sibling, an event of the very PMU that is at work.
 */
#include <sys/mman.h>
#include <unistd.h>
#include <linux/hw_breakpoint.h>

#include "guest.h"

#define RING_PAGES	4

struct sample {
	struct perf_event_header header;
	uint64_t nr, leader, sibling;
};

static const struct target {
	const char *pmu;
	uint64_t config;
	bool gauge;
} targets[] = {
	{ "kvm-hv", 0, true },
	{ "hv_24x7", 8ULL << 32 | 2, false },
	{ "cpum_cf", 1, false },
};

static void test(const struct target *t, struct perf_event_attr leader_attr, const char *how)
{
	struct perf_event_attr attr = event_attr(t->pmu, t->config, 0);
	size_t page = getpagesize(), size = (RING_PAGES + 1) * page;
	struct perf_event_mmap_page *ring;
	uint64_t values[2], before, head;
	const struct sample *sample;
	int leader, sibling;

	leader_attr.sample_period = 1;
	leader_attr.sample_type = PERF_SAMPLE_READ;
	leader_attr.read_format = PERF_FORMAT_GROUP;
	leader = event_open(&leader_attr, -1, 0, -1);
	attr.disabled = 0;
	sibling = event_open(&attr, -1, 0, leader);
	ring = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, leader, 0);
	if (leader < 0 || sibling < 0 || ring == MAP_FAILED)
		bail("cannot group %s with a %s: %d, %d", t->pmu, how, leader, sibling);

	if (t->gauge)
		sim_set(t->pmu, t->config, 0, 0, 0);
	event_ioctl(leader, PERF_EVENT_IOC_ENABLE);
	sim_add(t->pmu, t->config, 0, 0, 5);
	before = event_read(sibling);

	sim_add(t->pmu, t->config, 0, 0, 30);
	head = ring->data_head;
	group_read(leader, values, 2);
	sample = (void *)((char *)ring + page + head);

	ok(ring->data_head > head, "%s: a %s samples within a batch", t->pmu, how);
	ok(before == 5 && sample->sibling == 5, "... and gets the last count");
	is(values[1], 35, "... and the batch is not disturbed");

	munmap(ring, size);
	close(sibling);
	close(leader);
}

static uint64_t kernel_symbol(const char *name)
{
	must("grep -m1 ' %s\t' /proc/kallsyms | sed 's/^/0x/' >/tmp/symbol", name);
	return file_number("/tmp/symbol");
}

/* On x86 a kernel breakpoint runs as an NMI. */
static void test_nmi(void)
{
	struct perf_event_attr breakpoint;
	size_t i;

	if (access("/sys/kernel/debug/kprobes", F_OK)) {
		skip("a kernel without kprobes allows no breakpoint in its code", "a read in an NMI");
		return;
	}

	breakpoint = event_attr("breakpoint", 0, kernel_symbol("fwpmu_account_call"));
	breakpoint.bp_type = HW_BREAKPOINT_X;
	breakpoint.bp_len = sizeof(long);
	for (i = 0; i < ARRAY_SIZE(targets); i++)
		test(&targets[i], breakpoint, "breakpoint");
}

int main(void)
{
	struct perf_event_attr tracepoint;
	size_t i;

	must("fwpmu sim start --frozen");
	pin_to_cpu(0);

	tracepoint = event_attr("tracepoint",
				file_number("/sys/kernel/tracing/events/fwpmu/fwpmu_call/id"), 0);
	for (i = 0; i < ARRAY_SIZE(targets); i++)
		test(&targets[i], tracepoint, "tracepoint");

	if (!sh("[ $(uname -m) = x86_64 ]"))
		test_nmi();
	return done_testing();
}
