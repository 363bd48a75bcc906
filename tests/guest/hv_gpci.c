// SPDX-License-Identifier: GPL-2.0
/* hv_gpci in the kernel: its calls, its opens, its accounts and its tables. */
#include <fcntl.h>

#include "../hv_gpci/events.h"

#define OURS(name)	PMU_DIR "/" GPCI "/" name
#define READ_AHEAD_MS	"/sys/module/fwpmu_hv_gpci/parameters/read_ahead_ms"

static struct set set;

static int try(uint64_t request, uint64_t index)
{
	return event_refusal(event_attr(GPCI, index << 32 | request, field_at(8)), -1, 0);
}

/* A second on the simulator's clock.  Returns how many counts are not what its counters rose by. */
static unsigned int wrong_after_a_second(void)
{
	static uint64_t want[MOST_EVENTS];
	unsigned int wrong = 0;

	set_read(&set);
	for (unsigned int i = 0; i < set.count; i += 7)
		want[i] = set.values[i] - sim_get(GPCI, set.config[i], set.config1[i], 0);
	set_file(SIM_DIR "/advance", "1000000000");
	set_read(&set);
	for (unsigned int i = 0; i < set.count; i += 7)
		wrong += set.values[i] != want[i] + sim_get(GPCI, set.config[i], set.config1[i], 0);
	return wrong;
}

static void test_calls(void)
{
	uint64_t calls = sim_calls(GPCI);

	set_file(MACHINE("partitions"), "100");
	set_file(READ_AHEAD_MS, "3600000");
	set_choose(&set, 100, true);
	set_open(&set, GPCI, 2000, true);
	set_ioctl(&set, PERF_EVENT_IOC_ENABLE);
	is(sim_calls(GPCI) - calls, 10, "a group of 1,600 opens with 5 calls, and starts with 5");
	is(set_read(&set), 5, "a read takes 5");
	is(wrong_after_a_second(), 0, "and is exact");

	set_file(MACHINE("stop"), "2-60");
	is(set_read(&set), 3, "absent partitions cost no call");
	is(pmu_stat(GPCI, "unanswered"), 59 * OF_PARTITION, "their events are counted");
	ok(strstr(file_text(OURS("fwpmu/unanswered_at")), "partition 2, partition 3"), "and named");
	is(wrong_after_a_second(), 0, "they stand still, and the others count");
	set_file(MACHINE("start"), "2-60");
	is(wrong_after_a_second(), 0, "they count again at once");

	sim_fail(GPCI, 1000000, 1);
	at_most(set_read(&set), 5, "busy firmware is asked five times at most");
	sim_fail(GPCI, 1000000, 0);
	is(set_read(&set), 3, "and failing firmware once for each request");
	ok(EVENTUALLY(strstr(file_text(OURS("fwpmu/last_error")), "failed with status")), "which is told");
	sim_fail(GPCI, 0, 0);
	set_close(&set);

	set_open(&set, GPCI, 2000, false);
	set_ioctl(&set, PERF_EVENT_IOC_ENABLE);
	is(set_read(&set), 5, "single reads of them take 5 too");
	is(wrong_after_a_second(), 0, "and are exact");
	set_file(READ_AHEAD_MS, "0");
	is(set_read(&set), set.count, "unless read-ahead is off");
	set_close(&set);
	set_file(READ_AHEAD_MS, "10");

	set.count = 1;
	calls = sim_calls(GPCI);
	set_open(&set, GPCI, 1, false);
	set_ioctl(&set, PERF_EVENT_IOC_ENABLE);
	set_read(&set);
	set_close(&set);
	is(sim_calls(GPCI) - calls, 4, "one event takes a call to open, start, read and stop");
}

static int open_partition(uint64_t partition, int leader)
{
	struct perf_event_attr attr = event_attr(GPCI, partition << 32 | 0x20, field_at(8));
	int fd;

	attr.disabled = 0;
	fd = event_open(&attr, -1, 0, leader);
	if (fd < 0)
		bail("cannot open partition %u: %d", (unsigned int)partition, fd);
	return fd;
}

/* perf reads these members by themselves, while a single event's reply is at hand. */
static void test_fresh_groups(void)
{
	struct perf_event_attr attr = event_attr("software", PERF_COUNT_SW_DUMMY, 0);
	int single = open_partition(1, -1), leader, member;
	uint64_t values[2];

	set_file(READ_AHEAD_MS, "3600000");
	attr.read_format = PERF_FORMAT_GROUP;
	leader = event_open(&attr, -1, 0, -1);
	member = open_partition(2, leader);
	event_ioctl(leader, PERF_EVENT_IOC_ENABLE);

	event_read(single);
	sim_add(GPCI, 2ULL << 32 | 0x20, field_at(8), 0, 5);
	group_read(leader, values, 2);
	is(values[1], 5, "the only member under another PMU's leader gets no kept reply");

	event_read(single);
	sim_add(GPCI, 2ULL << 32 | 0x20, field_at(8), 0, 7);
	event_ioctl(member, PERF_EVENT_IOC_RESET);
	group_read(leader, values, 2);
	is(values[1], 0, "nor does the reset of a group's member");

	close(member);
	close(leader);
	close(single);
	set_file(READ_AHEAD_MS, "10");
}

static void test_checkpoints(void)
{
	uint64_t resets = pmu_stat(GPCI, "resets"), calls;
	double began;

	set_choose(&set, 100, true);
	set_open(&set, GPCI, 2000, true);
	set_ioctl(&set, PERF_EVENT_IOC_ENABLE);
	set_file(MACHINE("migrate"), "higher");
	set_file(MACHINE("latency_us"), "1000");
	began = now_seconds();
	calls = sim_calls(GPCI);
	set_checkpoint_ms(1);
	ok(EVENTUALLY(pmu_stat(GPCI, "resets") == resets + set.count), "checkpoints reach each event");
	calls = sim_calls(GPCI) - calls;
	at_most(calls, 50 * (now_seconds() - began) + 8, "... with calls for 5%% of the time at most");
	set_checkpoint_ms(0);
	set_file(MACHINE("latency_us"), "0");
	set_close(&set);
}

static void test_opens(void)
{
	struct perf_event_attr attr = event_attr(GPCI, 2ULL << 32 | 0x20, field_at(8));

	set_file(MACHINE("delete"), "3");
	log_mark();
	is(try(0x20, 3), EINVAL, "an absent partition does not open");
	is(log_count("has no partition 3"), 1, "... and gets a line");
	is(try(0xe0, 0x10002), EINVAL, "nor does an id that is wider than its label");
	set_file(MACHINE("start"), "3");

	set_file(TOTALS("version"), "6");
	set_file(TOTALS("quirks"), "lab new-request");
	is(try(0x80001000, OWN_INDEX), EINVAL, "the request that writes is refused");
	is(try(0x110, OWN_INDEX), EINVAL, "so is one that we do not know");
	is(file_number(TOTALS("writes")), 0, "firmware has seen no write");
	is(try(0x80002000, 1), 0, "the lab's request that reads opens");
	set_file(TOTALS("quirks"), "none");
	set_file(TOTALS("version"), "8");

	set_file(MACHINE("privileged"), "0");
	is(try(0x20, 2), EPERM, "without privilege another partition is refused");
	attr.exclude_kernel = 1;
	is(event_refusal(attr, -1, 0), EPERM, "... also at perf's second try");
	is(try(0x20, OWN_INDEX), 0, "but ours opens");
	is(sh("cat " OURS("firmware/partitions") " 2>&1 | grep -q 'not permitted'"), 0, "the list says so too");
	set_file(MACHINE("privileged"), "1");
	sim_fail(GPCI, 3, 1);
	is(try(0x20, 2), 0, "an open waits for busy firmware");
}

static size_t lines_left(int fd)
{
	size_t lines = 0;
	char text[1000];
	ssize_t got;

	while ((got = read(fd, text, sizeof(text))) > 0)
		while (got--)
			lines += text[got] == '\n';
	close(fd);
	return lines;
}

static size_t lines_of(const char *path)
{
	return lines_left(open(path, O_RDONLY));
}

static void test_tables(void)
{
	static const char *const quirks[] = { "none", "cut-counted longer-elements", "elements-reversed" };
	int fd, other;
	char byte;

	set_file(MACHINE("topology"), "16 1 15");
	set_file(MACHINE("partitions"), "1000");
	set_file(MACHINE("vcpus"), "1-1000 2");
	set_file(MACHINE("vcpus"), "7 48");
	for (size_t i = 0; i < ARRAY_SIZE(quirks); i++) {
		set_file(TOTALS("quirks"), "%s", quirks[i]);
		ok(lines_of(OURS("interface/affinity_domain_via_virtual_processor")) == 2046 &&
		   lines_of(OURS("interface/affinity_domain_via_partition")) == 3003 &&
		   lines_of(OURS("interface/processor_config")) == 240 &&
		   lines_of(OURS("interface/processor_bus_topology")) == 16 &&
		   lines_of(OURS("interface/affinity_domain_via_domain")) == 16,
		   "the tables of 1,000 partitions are whole: %s", quirks[i]);
		is(sh("seq 1000 >/tmp/ids; sort -n " OURS("firmware/partitions") " | cmp - /tmp/ids"), 0,
		   "... and so is their list");
	}
	set_file(TOTALS("quirks"), "none");
	is(sh("grep -c '^7 ' " OURS("firmware/virtual_cpus") " | grep -qx 48"), 0, "virtual CPUs are listed");
	is(sh("sed -n 3p " OURS("interface/affinity_domain_via_virtual_processor")
	      " | grep -qxE '000200000{24}00020{28}'"), 0, "a line is an element in hexadecimal");

	fd = open(OURS("firmware/virtual_cpus"), O_RDONLY);
	other = open(OURS("firmware/virtual_cpus"), O_RDONLY);
	is(read(fd, &byte, 1), 1, "a reader begins");
	set_file(MACHINE("delete"), "2-500");
	is(lines_left(other), 1002, "another sees the machine change");
	is(lines_left(fd), 2046, "and the first keeps its table");
	set_file(TOTALS("fail"), "1000 -4 2");
	is(sh("cat " OURS("firmware/partitions") " >/tmp/ids 2>/dev/null || [ -s /tmp/ids ]"), 1,
	   "a call that fails gives no part of a table");
}

int main(void)
{
	must("modprobe fwpmu_sim frozen=1");
	set_checkpoint_ms(0);
	set_file(TOTALS("version"), "6");
	must("modprobe fwpmu_hv_gpci");
	is(sh("[ $(ls " OURS("events") " | wc -l) = 67 ]"), 0, "old firmware has 67 events");
	ok(access(OURS("interface/processor_config"), F_OK), "and before Power10 there are no tables");
	set_file(TOTALS("version"), "8");
	set_file(SIM_DIR "/processor", "0x80");
	must("rmmod fwpmu_hv_gpci && modprobe fwpmu_hv_gpci");
	is(sh("[ $(ls " OURS("events") " | wc -l) = 23 ]"), 0, "version 8 has 23");

	pin_to_cpu(0);
	test_calls();
	test_fresh_groups();
	test_checkpoints();
	test_opens();
	test_tables();
	return done_testing();
}
