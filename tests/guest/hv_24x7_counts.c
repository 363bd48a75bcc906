// SPDX-License-Identifier: GPL-2.0
/* What hv_24x7 counts, while firmware fails, lies and migrates. */
#include <pthread.h>
#include <stdatomic.h>

#include "../hv_24x7/machine.h"

#define PMU	"hv_24x7"
#define COUNTER	config_of(2, 1, 0x18)

static struct events events;

static void add(uint64_t delta)
{
	sim_add(MODEL, COUNTER, 0, 0, delta);
}

static void start_block(unsigned int domain, uint64_t lpar, unsigned int count, bool grouped)
{
	events = (struct events) { .pmu = PMU, .config1 = lpar };
	for (; events.count < count; events.count++)
		events.config[events.count] = config_of(domain, events.count % 2,
							paired_offset(events.count / 2));
	open_events(&events, grouped);
	if (grouped)
		event_ioctl(events.fd[0], PERF_EVENT_IOC_ENABLE);
	else
		ioctl_events(&events, PERF_EVENT_IOC_ENABLE);
}

static void test_domains(unsigned int version, unsigned int threads)
{
	static const uint64_t lpars[] = { 0, 0, OWN_LPAR, 0, 2, 3 };
	unsigned int domain, right = 0;

	set_file(KNOB("version"), "%u", version);
	set_file(KNOB("threads"), "%u", threads);
	for (domain = 1; domain <= 6; domain++) {
		start_block(domain, lpars[domain - 1], 8, true);
		add_amounts(&events);
		right += count_right(&events, true, 1);
		close_events(&events);
	}
	is(right, 6 * 8, "version %u, %u threads: all six domains count", version, threads);
}

static void test_partitions(void)
{
	struct perf_event_attr attr = event_attr(PMU, config_of(3, 1, 0x18), 0);
	uint64_t values[3], bytes;
	int fds[3], i;

	attr.read_format = PERF_FORMAT_GROUP;
	for (i = 0; i < 3; i++) {
		attr.config1 = 1 + i;
		attr.disabled = !i;
		fds[i] = event_open(&attr, -1, 0, i ? fds[0] : -1);
	}
	event_ioctl(fds[0], PERF_EVENT_IOC_ENABLE);
	ok(EVENTUALLY(!group_read(fds[0], values, 3) &&
		      strstr(file_text(PMU_DIR "/" PMU "/firmware/rectangles"), "partitions")),
	   "rectangles are checked in each direction that is wanted");
	for (i = 0; i < 3; i++)
		sim_add(MODEL, attr.config, 1 + i, 0, 10 + i);

	bytes = file_number(KNOB("bytes"));
	ok(!group_read(fds[0], values, 3) && values[0] == 10 && values[1] == 11 && values[2] == 12,
	   "three partitions count apart");
	is(file_number(KNOB("bytes")) - bytes, 32 + 8 + 3 * 24, "in one request");
	while (i--)
		close(fds[i]);
}

static void test_intervals(void)
{
	struct perf_event_attr attr = event_attr(PMU, COUNTER, 0);
	int fd = event_open(&attr, -1, 1, -1);

	sim_set(MODEL, COUNTER, 0, 0, UINT64_MAX - 2);
	event_ioctl(fd, PERF_EVENT_IOC_ENABLE);
	is(event_read(fd), 0, "neither the raw value nor the time before the start is counted");
	add(10);
	is(event_read(fd), 10, "a counter wraps");
	add(1);
	event_ioctl(fd, PERF_EVENT_IOC_DISABLE);
	add(1000);
	event_ioctl(fd, PERF_EVENT_IOC_ENABLE);
	add(2);
	is(event_read(fd), 13, "time spent disabled is not counted");
	close(fd);
}

static void test_failures(long status)
{
	int fd = event_start(PMU, COUNTER, 0, 0);
	uint64_t during;

	add(5);
	event_read(fd);
	add(6);
	sim_fail(MODEL, 1000, status);
	during = event_read(fd);
	sim_fail(MODEL, 0, 0);
	ok(during == 5 && event_read(fd) == 11, "status %ld at a read changes no total", status);

	add(7);
	sim_fail(MODEL, 2, status);
	event_ioctl(fd, PERF_EVENT_IOC_DISABLE);
	sim_fail(MODEL, 2, status);
	event_ioctl(fd, PERF_EVENT_IOC_ENABLE);
	add(8);
	is(event_read(fd), 26, "nor at a stop or a start");
	close(fd);
}

static void test_endless_busy(void)
{
	uint64_t waited, calls, values[300];

	start_block(2, 0, 300, true);
	await_rectangles(&events, true, "offsets");
	waited = pmu_stat(PMU, "busy_wait_us");
	calls = file_number(KNOB("calls_irqs_off"));
	sim_fail(MODEL, 1000000, H_BUSY_100_SEC);
	group_read(events.fd[0], values, 300);
	waited = pmu_stat(PMU, "busy_wait_us") - waited;
	ok(waited && waited <= 1000, "busy for ever: a read waits, for 1 ms at most");
	at_most(file_number(KNOB("calls_irqs_off")) - calls, 5, "and makes one call an attempt");
	is(try_attr(event_attr(PMU, config_of(2, 7, 8), 0), -1), -EIO, "an open gives up too");
	sim_fail(MODEL, 0, 0);
	close_events(&events);
}

static void test_migration(const char *how)
{
	uint64_t resets = pmu_stat(PMU, "resets");
	int fd = event_start(PMU, COUNTER, 0, 0);

	add(5);
	event_read(fd);
	set_file(KNOB("migrate"), "%s", how);
	event_read(fd);
	add(6);
	ok(event_read(fd) == 11 && pmu_stat(PMU, "resets") == resets + 1,
	   "migration '%s' is a reset, and adds nothing", how);
	close(fd);
}

static void test_hotplug(unsigned int count, bool grouped)
{
	uint64_t owner = file_number(PMU_DIR "/" PMU "/cpumask"), calls;
	char online[64];

	snprintf(online, sizeof(online), "/sys/devices/system/cpu/cpu%d/online", (int)owner);
	start_block(2, 0, count, grouped);
	add_amounts(&events);
	calls = file_number(KNOB("calls_irqs_off"));
	if (file_write(online, "0")) {
		skip("it cannot go offline here", "events follow the cpumask CPU");
	} else {
		is(file_number(KNOB("calls_irqs_off")), calls, "%u events move without a call", count);
		add_amounts(&events);
		ok(file_number(PMU_DIR "/" PMU "/cpumask") != owner &&
		   count_right(&events, grouped, 2) == count, "events follow the cpumask CPU");
		cpu_set_online(owner, true);
	}
	close_events(&events);
}

/* Counts stay as they are while firmware has the quirk, or are simply right. */
static void test_quirk(const char *quirk, bool readable)
{
	uint64_t values[254];
	int i, err = 0;

	start_block(2, 0, 254, true);
	add_amounts(&events);
	set_file(KNOB("quirks"), "%s", quirk);
	if (readable) {
		is(count_right(&events, true, 1), 254, "%s: all counts are right", quirk);
	} else {
		is(count_right(&events, true, 0), 254, "%s: no count moves", quirk);
		for (i = 0; i < 2; i++)
			err = group_read(events.fd[0], values, 254);
		is(err, -EIO, "the third read in a row gives EIO");
		set_file(KNOB("quirks"), "none");
		is(count_right(&events, true, 1), 254, "and the next good one has everything");
	}
	set_file(KNOB("quirks"), "none");
	close_events(&events);
}

static void test_odd_field(const char *quirk, const char *field)
{
	set_file(KNOB("quirks"), "%s", quirk);
	load_driver(NULL, "");
	start_block(3, 2, 100, true);
	await_rectangles(&events, true, "offsets");
	add_amounts(&events);
	is(count_right(&events, true, 1), 100, "%s: all counts are right", quirk);
	is_str(file_text(PMU_DIR "/" PMU "/firmware/odd_fields"), field, "and sysfs tells");
	close_events(&events);
	set_file(KNOB("quirks"), "none");
}

static void test_refused_request(void)
{
	uint64_t values[4];

	load_driver(NULL, "rectangles=0");
	start_block(2, 0, 4, true);
	add_amounts(&events);
	set_file(KNOB("quirks"), "absent-fails");
	set_file(KNOB("absent"), "1");
	log_mark();
	ok(!group_read(events.fd[0], values, 4) && values[0] == amount(0) && !values[1] &&
	   values[2] == amount(2) && !values[3], "a refused request does not stop the others");
	ok(EVENTUALLY(log_count("status -4, detail 0x2 for domain 2 offset 0x18 index 1 lpar 0")),
	   "and the log names it, in the right byte order");
	set_file(KNOB("absent"), "65535");
	set_file(KNOB("quirks"), "none");
	close_events(&events);
}

static void test_random_failures(long status)
{
	uint64_t values[300], failures = pmu_stat(PMU, "failures");
	unsigned int round, i, wrong = 0;

	set_file(KNOB("migrate"), "higher");
	start_block(2, 0, 300, true);
	add_amounts(&events);
	set_file(KNOB("fail_rate"), "5 %ld 1", status);
	for (round = 0; round < 100; round++)
		if (!group_read(events.fd[0], values, 300))
			for (i = 0; i < 300; i++)
				wrong += values[i] && values[i] != amount(i);
	set_file(KNOB("fail_rate"), "0");
	ok(!wrong && EVENTUALLY(count_right(&events, true, 1) == 300) &&
	   pmu_stat(PMU, "failures") > failures,
	   "5%% of calls fail with status %ld: no count is lost or invented", status);
	close_events(&events);
}

static atomic_bool opening;

static void *open_again_and_again(void *unused)
{
	int i;

	pin_to_cpu(0);
	for (i = 0; i < 300; i++)
		if (try_attr(event_attr(PMU, config_of(2, 2, 8), 0), -1))
			bail("an open failed beside a read");
	opening = false;
	return unused;
}

static void test_read_during_open(void)
{
	int fd = event_start(PMU, COUNTER, 0, 0), wrong = 0;
	pthread_t thread;

	set_file(KNOB("latency_us"), "100");
	opening = true;
	pthread_create(&thread, NULL, open_again_and_again, NULL);
	pin_to_cpu(1);
	while (opening)
		wrong += event_read(fd) != 0;
	pthread_join(thread, NULL);
	set_file(KNOB("latency_us"), "0");
	ok(!wrong && !pmu_stat(PMU, "resets"), "reads that interrupt opens get their own values");
	close(fd);
}

/* Of the first 16 counters that start_block() takes in domain 1 */
static void get_truths(uint64_t *truths)
{
	unsigned int i;

	for (i = 0; i < 16; i++)
		truths[i] = sim_get(MODEL, config_of(1, i % 2, paired_offset(i / 2)), 0, 0);
}

/* With counters that move, and by whatever steps, a count lies between the truths around it. */
static void test_live(const char *quirks, unsigned int refresh_us)
{
	uint64_t before[16], started[16], ending[16], after[16], values[16];
	unsigned int right = 0, i;

	load_driver(NULL, "");
	set_file(KNOB("quirks"), "%s", quirks);
	set_file(KNOB("refresh_us"), "%u", refresh_us);
	get_truths(before);

	set_file(SIM_DIR "/frozen", "0");
	start_block(1, 0, 16, true);
	get_truths(started);
	usleep(30000);
	get_truths(ending);
	if (group_read(events.fd[0], values, 16))
		bail("a group read failed");
	set_file(SIM_DIR "/frozen", "1");
	get_truths(after);

	for (i = 0; i < 16; i++)
		right += values[i] && values[i] >= ending[i] - started[i] &&
			 values[i] <= after[i] - before[i];
	ok(right == 16 && !strcmp(file_text(RECTANGLES), "Y"),
	   "live counters, quirks %s, refreshed every %u us", quirks, refresh_us);
	close_events(&events);
}

int main(void)
{
	static const long statuses[] = { H_HARDWARE, H_BUSY, H_PARAMETER, H_AUTHORITY };
	size_t i;

	start_simulator("frozen=1");
	load_driver(NULL, "");
	test_read_during_open();
	test_domains(1, 8);
	test_domains(2, 8);
	test_quirk("results-split results-reversed elements-reversed", true);
	test_quirk("results-split full-omits", true);
	test_quirk("results-split full-fails failure-keeps-results", true);
	test_odd_field("garbage-thread-group", "thread_group");
	test_odd_field("never-complete", "complete");
	test_odd_field("reply-v1", "version");
	test_odd_field("garbage-index", "index");
	test_odd_field("garbage-partition", "partition");

	load_driver(NULL, "");
	test_domains(2, 4);
	test_partitions();
	test_intervals();
	for (i = 0; i < ARRAY_SIZE(statuses); i++) {
		test_failures(statuses[i]);
		test_random_failures(statuses[i]);
	}
	test_endless_busy();
	test_migration("lower silent");
	test_migration("higher tree");
	test_migration("higher config");
	test_migration("higher catalog");
	test_quirk("bad-result-index", false);
	test_quirk("bad-element-count", false);
	test_quirk("bad-element-size", false);
	is_str(file_text(RECTANGLES), "Y", "none of this has switched rectangles off");

	test_hotplug(50, false);
	test_hotplug(1000, true);
	test_refused_request();
	test_live("no-snapshot", 0);
	test_live("none", 10000);
	return done_testing();
}
