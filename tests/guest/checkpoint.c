// SPDX-License-Identifier: GPL-2.0
/* Counters that nobody reads are read all the same, and resets are logged. */
#include "../hv_24x7/machine.h"

#define PMU	"hv_24x7"

static struct events events;

/* Wait for two checkpoints, of which the second began after this did. */
static bool checkpoints_come(void)
{
	uint64_t calls = file_number(KNOB("calls_irqs_off"));

	return EVENTUALLY(file_number(KNOB("calls_irqs_off")) >= calls + 2);
}

static void test_batch(void)
{
	uint64_t calls = file_number(KNOB("calls_irqs_off"));

	usleep(300000);
	is(file_number(KNOB("calls_irqs_off")), calls, "with checkpoint_ms at 0, nothing is read");

	set_file("/sys/kernel/tracing/events/fwpmu/fwpmu_call/filter", "counters != 100");
	set_file("/sys/kernel/tracing/trace", "\n");
	set_file("/sys/kernel/tracing/events/fwpmu/fwpmu_call/enable", "1");
	set_file(CHECKPOINT_MS, "100");
	ok(checkpoints_come(), "a new period holds for events that already run");
	set_file("/sys/kernel/tracing/events/fwpmu/fwpmu_call/enable", "0");
	set_file("/sys/kernel/tracing/events/fwpmu/fwpmu_call/filter", "0");
	ok(sh("grep -q fwpmu_call: /sys/kernel/tracing/trace"), "each call is for all 100 events");
}

static void test_reset(void)
{
	uint64_t resets = pmu_stat(PMU, "resets");

	add_amounts(&events);
	checkpoints_come();
	log_mark();
	set_file(KNOB("migrate"), "lower");
	ok(EVENTUALLY(pmu_stat(PMU, "resets") == resets + 100), "a checkpoint finds a migration");
	add_amounts(&events);
	is(count_right(&events, false, 2), 100, "which costs only what came after the last one");
	ok(EVENTUALLY(log_count(PMU ": counters were reset: ")) && log_count(" lost up to "),
	   "the log says how much time that was");

	log_mark();
	set_file(KNOB("migrate"), "lower");
	ok(EVENTUALLY(log_count("100 events lost up to")), "and leaves out no later reset");
}

static void test_reader_is_enough(void)
{
	uint64_t calls;
	int fd, i;

	set_file(CHECKPOINT_MS, "3000");
	fd = event_start(PMU, config_of(2, 0, 8), 0, 0);
	calls = sim_calls(MODEL);
	for (i = 0; i < 35; i++) {
		usleep(100000);
		event_read(fd);
	}
	is(sim_calls(MODEL) - calls, 35, "an event that is read often enough needs no checkpoint");
	close(fd);
}

static void test_failure(void)
{
	uint64_t config = config_of(2, 0, 8), failures = pmu_stat(PMU, "failures"), value;
	struct perf_event_attr attr = event_attr(PMU, config, 0);
	int fd;

	set_checkpoint_ms(3600000);
	attr.read_format = PERF_FORMAT_GROUP;
	fd = event_open(&attr, -1, 0, -1);
	sim_fail(MODEL, 5 + 3, 0);
	event_ioctl(fd, PERF_EVENT_IOC_ENABLE);
	ok(EVENTUALLY(!pmu_stat(PMU, "unanswered")) && pmu_stat(PMU, "failures") == failures + 5 + 3,
	   "a failed start or checkpoint is tried again long before the period is over");
	sim_add(MODEL, config, 0, 0, 1000);
	ok(!group_read(fd, &value, 1) && value == 1000, "which gives the event its baseline");

	sim_fail(MODEL, 1000000, 0);
	set_checkpoint_ms(10);
	checkpoints_come();
	checkpoints_come();
	is(group_read(fd, &value, 1), 0, "failed checkpoints do not make a read's failure a lasting one");
	sim_fail(MODEL, 0, 0);
	close(fd);
}

/* Only the configuration id tells of the migration, which a partition misses. */
static void test_return(void)
{
	uint64_t resets = pmu_stat(PMU, "resets");
	int away = event_start(PMU, config_of(3, 0, 8), 3, 0);
	int witness = event_start(PMU, config_of(2, 0, 8), 0, 0);

	set_checkpoint_ms(1000);
	set_file(KNOB("stop"), "3");
	/* Long enough for the jump to pass for a count */
	sleep(17);
	set_file(KNOB("migrate"), "higher config");
	ok(EVENTUALLY(pmu_stat(PMU, "resets") == resets + 1), "one event sees a migration");
	set_file(KNOB("start"), "3");
	event_ioctl(away, PERF_EVENT_IOC_DISABLE);
	is(event_read(away), 0, "and one that was absent does not count the jump");
	close(away);
	close(witness);
}

/* A timer that is pending moves to another CPU, and must not pass for this one's. */
static void test_hotplug(void)
{
	uint64_t calls;
	int fd;

	must("modprobe fwpmu_cpum_cf");
	set_checkpoint_ms(2000);
	fd = event_start("cpum_cf", 0, 0, 1);
	cpu_set_online(1, false);
	cpu_set_online(1, true);
	close(fd);

	pin_to_cpu(1);
	fd = event_start("cpum_cf", 0, 0, 1);
	calls = sim_calls("cpum_cf");
	ok(EVENTUALLY(sim_calls("cpum_cf") >= calls + 2), "a CPU that has come back has checkpoints");
	close(fd);
}

int main(void)
{
	must("modprobe fwpmu_core");
	is(file_number(CHECKPOINT_MS), 10000, "the default is ten seconds");
	start_simulator("frozen=1");
	load_driver(catalog_of_253(), "");

	choose_named(&events, PMU, 100, 1);
	open_events(&events, false);
	ioctl_events(&events, PERF_EVENT_IOC_ENABLE);
	await_rectangles(&events, false, "offsets");
	test_batch();
	test_reset();
	close_events(&events);

	test_reader_is_enough();
	test_failure();
	test_return();
	test_hotplug();
	return done_testing();
}
