// SPDX-License-Identifier: GPL-2.0
/* Nest IMC events and engines, on the simulator: chip 0 has CPU 0, chip 8 CPU 1. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "guest.h"

#define PMU		"nest_mcs01_imc"
#define OTHER_PMU	"nest_powerbus0_imc"
#define CODE		0xd0
#define CONTROL		SIM_DIR "/imc/control"
#define DEAF		1

enum { STARTING, RUNNING, PAUSED, BAD_SPEED, BAD_MODE };

static int control_word(int cpu, const char *name)
{
	const char *line = file_text(CONTROL);

	if (cpu)
		line = strchr(line, '\n');
	return atoi(strstr(line, name) + strlen(name));
}

static int status(int cpu)
{
	return control_word(cpu, "status");
}

static void control(const char *line)
{
	if (file_write(CONTROL, "%s", line))
		bail("the simulator refuses '%s'", line);
}

static void add(int cpu, uint64_t delta)
{
	sim_add("imc", CODE, 0, cpu, delta);
}

/* 0, or the errno with which such an event is refused. */
static int config_refusal(const char *pmu, uint64_t config, int cpu)
{
	struct perf_event_attr attr = event_attr(pmu, config, 0);

	return event_refusal(attr, -1, cpu);
}

static void test_counting(void)
{
	int first, second, other;

	sim_set("imc", CODE, 0, 1, -3);
	first = event_start(PMU, CODE, 0, 0);
	second = event_start(PMU, CODE, 0, 1);
	other = event_start(PMU, CODE + 8, 0, 0);
	add(0, 0x123456789a);
	add(1, 10);
	is(event_read(first), 0x123456789a, "an event counts what its chip adds");
	is(event_read(second), 10, "also across a wrap");
	is(event_read(other), 0, "its neighbour does not");

	add(1, 5);
	event_ioctl(second, PERF_EVENT_IOC_DISABLE);
	add(1, 100);
	is(event_read(second), 15, "the last difference is kept at a stop, and none after it");
	close(first);
	close(second);
	close(other);
}

static void test_last_word(void)
{
	int fd = event_start(PMU, 0x3fff8, 0, 1);

	sim_add("imc", 0x3fff8, 0, 0, 1);
	sim_add("imc", 0x3fff8, 0, 1, 2);
	is(event_read(fd), 2, "the second chip's window is its own to the last word");
	close(fd);
}

static void test_two_readers(void)
{
	int fd = event_start(PMU, CODE, 0, 0);
	pid_t child = fork();

	for (int i = 0; i < 200; i++) {
		add(0, 1);
		event_read(fd);
	}
	if (!child)
		_exit(0);
	wait(NULL);
	is(event_read(fd), 400, "two readers at once apply each difference once");
	close(fd);
}

static void test_refusals(void)
{
	static const struct {
		uint64_t config;
		const char *what;
	} bad[] = {
		{ CODE + 4, "an unaligned offset" },
		{ 0x3fff9, "an offset that straddles the window's end" },
		{ 0x40000, "the offset at its end" },
		{ 0xfffffff8, "one far past it" },
		{ 0x3fc00, "the control block's first word" },
		{ 0x3fc28, "its last word" },
		{ CODE | 1ULL << 32, "rvalue" },
		{ CODE | 1ULL << 33, "mode" },
		{ CODE | 1ULL << 63, "a reserved bit" },
	};
	const struct perf_event_attr good = event_attr(PMU, CODE, 0);
	struct perf_event_attr attr = good;
	uint64_t calls = sim_calls("imc");

	for (size_t i = 0; i < ARRAY_SIZE(bad); i++)
		is(config_refusal(PMU, bad[i].config, 0), EINVAL, "%s gets EINVAL", bad[i].what);

	attr.sample_period = 1000;
	is(event_refusal(attr, -1, 0), EINVAL, "so does sampling");
	attr = good;
	attr.exclude_guest = 1;
	is(event_refusal(attr, -1, 0), EINVAL, "and an exclude bit");
	is(event_refusal(good, 0, -1), EINVAL, "and a task");
	is(event_refusal(good, 0, 0), EINVAL, "and a task on one CPU");
	is(sim_calls("imc"), calls, "none of them reaches the mailbox");

	ok(!config_refusal(PMU, 0, 0) && !config_refusal(PMU, 0x3fbf8, 0) &&
	   !config_refusal(PMU, 0x3fc30, 0) && !config_refusal(PMU, 0x3fff8, 0),
	   "the words at each edge are counters");
}

static void test_unprivileged(void)
{
	const char *setting = "/proc/sys/kernel/perf_event_paranoid";
	struct perf_event_attr attr = event_attr(PMU, CODE, 0);
	int paranoid = atoi(file_text("%s", setting)), result;
	uint64_t calls = sim_calls("imc");

	file_write(setting, "2");
	if (!fork()) {
		bool refused = !setuid(65534) && event_refusal(attr, -1, 0) == EACCES;

		attr.exclude_kernel = 1;
		_exit(!refused || event_refusal(attr, -1, 0) != EINVAL);
	}
	wait(&result);
	file_write(setting, "%d", paranoid);
	ok(!result && sim_calls("imc") == calls, "an unprivileged user causes no command");
}

static void test_references(void)
{
	uint64_t calls = sim_calls("imc");
	int first, second;

	ok(status(0) == PAUSED && status(1) == PAUSED, "idle engines are paused");
	first = event_start(PMU, CODE, 0, 0);
	ok(status(0) == RUNNING && status(1) == PAUSED, "an open resumes its chip alone");

	second = event_start(OTHER_PMU, 0x80, 0, 0);
	for (int i = 0; i < 100; i++) {
		event_ioctl(second, PERF_EVENT_IOC_DISABLE);
		event_ioctl(second, PERF_EVENT_IOC_ENABLE);
		event_read(second);
	}
	close(first);
	is(status(0), RUNNING, "which runs while any PMU has an event on it");
	is(sim_calls("imc") - calls, 1, "further opens, starts, stops and reads cost no command");
	close(second);
	is(status(0), PAUSED, "the last close pauses it");
}

static void test_failing_commands(void)
{
	uint64_t failures = pmu_stat(PMU, "failures");
	int fd, exact = 0;

	sim_fail("imc", 3, 0);
	is(config_refusal(PMU, CODE, 0), 0, "a lost command is sent again");
	is(pmu_stat(PMU, "failures") - failures, 3, "and each loss is accounted for");

	sim_fail("imc", 4, 0);
	is(config_refusal(PMU, CODE, 0), EIO, "but not for ever");

	fd = event_start(PMU, CODE, 0, 1);
	sim_fail("imc", 1, DEAF);
	is(config_refusal(PMU, CODE, 0), ETIMEDOUT, "the wait for the mailbox has a bound");
	is(control_word(0, "command"), 0, "after which the command is withdrawn");
	add(1, 4);
	is(event_read(fd), 4, "the other chip counts on");
	close(fd);

	control("0 command 77");
	is(config_refusal(PMU, CODE, 0), 0, "a command that jams the mailbox is replaced");

	file_write(SIM_DIR "/imc/fail_rate", "20 0 1");
	for (int i = 1; i <= 50; i++) {
		fd = event_start(PMU, CODE, 0, 0);
		add(0, i);
		exact += status(0) == RUNNING && event_read(fd) == (uint64_t)i;
		close(fd);
	}
	file_write(SIM_DIR "/imc/fail_rate", "0");
	is(exact, 50, "counts are exact while a fifth of the commands fail");
}

static void test_error_states(void)
{
	struct perf_event_attr attr = event_attr(PMU, CODE, 0);
	uint64_t failures, value;
	int fd, err = 0;

	control("0 status 3");
	is(config_refusal(PMU, CODE, 0), EIO, "a bad speed refuses an open");
	ok(EVENTUALLY(strstr(file_text(PMU_DIR "/" PMU "/fwpmu/last_error"), "bad speed")),
	   "and is named");
	control("0 status 0");
	is(config_refusal(PMU, CODE, 0), ETIMEDOUT, "so does microcode that never starts");
	control("0 status 2");

	attr.read_format = PERF_FORMAT_GROUP;
	attr.disabled = 0;
	fd = event_open(&attr, -1, 0, -1);
	add(0, 6);
	failures = pmu_stat(PMU, "failures");
	control("0 status 4");
	ok(EVENTUALLY(pmu_stat(PMU, "failures") > failures), "an error under an event is noticed");
	is(config_refusal(OTHER_PMU, 0x80, 0), EIO, "further opens are refused");
	ok(!group_read(fd, &value, 1) && value == 6, "what was counted before it is kept");
	for (int i = 0; i < 3; i++)
		err = group_read(fd, &value, 1);
	is(err, -EIO, "then reads fail, and do not show an idle unit");

	control("0 status 1");
	add(0, 1);
	ok(!group_read(fd, &value, 1) && value == 7, "counting goes on once it is mended");
	close(fd);
}

static void test_restart_in_outage(void)
{
	uint64_t failures = pmu_stat(PMU, "failures");
	int fd = event_start(PMU, CODE, 0, 0);

	control("0 status 4");
	if (!EVENTUALLY(pmu_stat(PMU, "failures") > failures))
		diag("nobody noticed the status");
	usleep(500000);
	is(pmu_stat(PMU, "failures") - failures, 1, "an outage that nobody reads is reported once");

	event_ioctl(fd, PERF_EVENT_IOC_DISABLE);
	event_ioctl(fd, PERF_EVENT_IOC_ENABLE);
	control("0 status 1");
	add(0, 3);
	is(event_read(fd), 3, "an event that starts during one has its baseline");
	close(fd);
}

static void test_wipe(const char *cause)
{
	uint64_t resets = pmu_stat(PMU, "resets");
	int fd;

	sim_set("imc", CODE, 0, 0, 1000000);
	fd = event_start(PMU, CODE, 0, 0);
	add(0, 20);
	event_read(fd);
	control(cause);
	if (!EVENTUALLY(status(0) == RUNNING))
		bail("the microcode does not come back");
	event_read(fd);
	add(0, 3);
	ok(event_read(fd) == 23 && pmu_stat(PMU, "resets") == resets + 1,
	   "the wipe of '%s' gives a new baseline", cause);
	close(fd);
}

/* Nobody reads, as with perf stat without -I. */
static void test_checkpoint(void)
{
	uint64_t resets = pmu_stat(PMU, "resets"), second;
	int fd;

	set_checkpoint_ms(50);
	sim_set("imc", CODE, 0, 0, 1000000);
	fd = event_start(PMU, CODE, 0, 0);
	add(0, 1000);
	second = time(NULL);
	ok(EVENTUALLY(pmu_stat(PMU, "last_read") > second + 1), "the checkpoint reads a nest event");

	log_mark();
	control("0 restart");
	ok(EVENTUALLY(pmu_stat(PMU, "resets") > resets && status(0) == RUNNING), "and sees a wipe");
	add(0, 500);
	event_ioctl(fd, PERF_EVENT_IOC_DISABLE);
	is(event_read(fd), 1500, "which then costs nothing before or after it");
	ok(EVENTUALLY(log_count(PMU ": counters were reset: 1 event lost up to")), "and is logged");
	close(fd);
	set_checkpoint_ms(0);
}

static void test_stall(void)
{
	struct perf_event_attr attr = event_attr(PMU, CODE, 0);
	uint64_t failures, resets = pmu_stat(PMU, "resets"), value;
	int fd, other = event_start(PMU, CODE, 0, 1), err = 0;

	attr.read_format = PERF_FORMAT_GROUP;
	attr.disabled = 0;
	fd = event_open(&attr, -1, 0, -1);
	failures = pmu_stat(PMU, "failures");
	add(0, 6);
	sleep(2);
	is(pmu_stat(PMU, "failures"), failures, "counters that stand still are no outage");

	control("0 stalled 1");
	ok(EVENTUALLY(strstr(file_text(PMU_DIR "/" PMU "/fwpmu/last_error"),
			     "chip 0: counts are missing: the microcode says that it is running")),
	   "an update count that does is one, with no read");
	ok(!group_read(fd, &value, 1) && value == 6, "what was posted before it is kept");
	failures = pmu_stat(PMU, "failures");
	for (int i = 0; i < 3; i++)
		err = group_read(fd, &value, 1);
	ok(err == -EIO && pmu_stat(PMU, "failures") == failures + 3, "then each read fails");
	is(pmu_stat(PMU, "unanswered"), 1, "the event shows as unanswered");
	is(config_refusal(PMU, CODE, 0), ETIMEDOUT, "further opens are refused");
	add(1, 4);
	is(event_read(other), 4, "the other chip counts on");

	control("0 stalled 0");
	ok(EVENTUALLY(!group_read(fd, &value, 1)), "the outage ends with the next posting");
	add(0, 1);
	ok(!group_read(fd, &value, 1) && value == 7 && pmu_stat(PMU, "resets") == resets,
	   "and the event has kept its baseline");
	close(fd);
	close(other);
}

static void test_slow_engine(void)
{
	uint64_t failures;
	int fd;

	control("0 speed 11");
	fd = event_start(PMU, CODE, 0, 0);
	usleep(300000);
	failures = pmu_stat(PMU, "failures");
	control("0 stalled 1");
	sleep(2);
	is(pmu_stat(PMU, "failures"), failures, "a slow engine has more time to post");
	control("0 stalled 0");
	close(fd);
}

/* From the upper half, a fall to zero looks just like a wrap. */
static void test_wipe_like_a_wrap(void)
{
	uint64_t failures = pmu_stat(PMU, "failures");
	int fd;

	sim_set("imc", CODE, 0, 0, -1000);
	fd = event_start(PMU, CODE, 0, 0);
	control("0 status 0");
	sim_set("imc", CODE, 0, 0, 0);
	if (!EVENTUALLY(pmu_stat(PMU, "failures") > failures))
		diag("nobody noticed the status");
	control("0 status 1");
	is(event_read(fd), 0, "the status tells a wipe from a wrap, with no read meanwhile");
	close(fd);

	sim_set("imc", CODE, 0, 0, -1000);
	fd = event_start(PMU, CODE, 0, 0);
	control("0 status 0");
	event_read(fd);
	sim_set("imc", CODE, 0, 0, 0);
	control("0 status 1");
	is(event_read(fd), 0, "and a read just before the wipe makes no baseline");
	close(fd);
}

static void test_moving(void)
{
	int fd = event_start(PMU, CODE, 0, 0);
	uint64_t idle = sim_get("imc", CODE, 0, 1), before = sim_get("imc", CODE, 0, 0), posted;

	file_write(SIM_DIR "/frozen", "0");
	ok(EVENTUALLY(event_read(fd) > 0), "the microcode posts counters by itself");
	file_write(SIM_DIR "/frozen", "1");
	posted = sim_get("imc", CODE, 0, 0) - before;
	is(event_read(fd), posted, "the event has all that it posted");
	is(sim_get("imc", CODE, 0, 1), idle, "a paused engine posts nothing");
	close(fd);
}

static void test_unload(void)
{
	int fd;

	control("8 command 1");
	must("modprobe fwpmu_imc");
	fd = event_start(PMU, CODE, 0, 0);
	config_refusal(PMU, CODE, 1);
	ok(sh("rmmod fwpmu_imc 2>/dev/null"), "an open event pins the driver");
	sim_fail("imc", 4, 0);
	close(fd);
	ok(status(0) == RUNNING && status(1) == PAUSED, "both engines have changed state");
	must("rmmod fwpmu_imc");
	ok(status(0) == PAUSED && status(1) == RUNNING, "unloading leaves them as they were found");
}

static void test_beside(void)
{
	uint64_t calls;
	int fd;

	must("modprobe fwpmu_imc prefix=fw_");
	fd = event_start("fw_" PMU, CODE, 0, 0);
	add(0, 2);
	control("0 command 2");
	ok(EVENTUALLY(status(0) == RUNNING), "with a prefix, another's pause is undone");
	ok(pmu_stat("fw_" PMU, "failures"), "and reported");
	add(0, 3);
	is(event_read(fd), 5, "the event keeps its baseline");

	calls = sim_calls("imc");
	close(fd);
	must("rmmod fwpmu_imc");
	ok(status(0) == RUNNING && sim_calls("imc") == calls, "neither close nor unload pauses");
}

static void test_odd_units(void)
{
	must("cat /tests/data/imc-odd.dtb >%s/imc/dtb; echo 0 8 >%s/imc/chips; modprobe fwpmu_imc",
	     SIM_DIR, SIM_DIR);
	ok(config_refusal("nest_small_imc", 0x3fc30, 0) == EINVAL &&
	   !config_refusal("nest_pb_imc", 0x3fc30, 0), "each PMU has its own offset limit");
	is(config_refusal("nest_onechip_imc", 0x400, 1), ENODEV,
	   "a CPU whose chip is not in the tree gets ENODEV");
}

static void test_no_update_count(void)
{
	int fd;

	must("rmmod fwpmu_imc; cat /tests/data/imc-first-word.dtb >%s/imc/dtb; modprobe fwpmu_imc",
	     SIM_DIR);
	fd = event_start("nest_pb_imc", 0, 0, 0);
	sim_add("imc", 0, 0, 0, 1);
	sleep(2);
	ok(event_read(fd) == 1 && !pmu_stat("nest_pb_imc", "failures"),
	   "a counter in the first word may stand still");
	close(fd);
}

static void test_chipless_cpus(void)
{
	must("rmmod fwpmu_imc; echo 1 >%s/imc/chipless; modprobe fwpmu_imc", SIM_DIR);
	is_str(file_text(PMU_DIR "/nest_pb_imc/cpumask"), "", "CPUs of chip -1 are not in cpumask");
	log_mark();
	is(config_refusal("nest_pb_imc", 0x400, 0), ENODEV, "an event on one gets ENODEV");
	is(log_count("the chip of CPU 0 is not in the device tree"), 1, "and the log says why");
}

int main(void)
{
	log_mark();
	ok(sh("modprobe fwpmu_imc 2>/dev/null") && log_count("fwpmu_imc: needs a bare-metal") == 1,
	   "without hardware or simulator the load fails, and says why");

	must("modprobe fwpmu_sim frozen=1");
	control("8 status 0");
	ok(!sh("modprobe fwpmu_imc"), "a chip that would refuse commands does not fail the load");
	is(sim_calls("imc"), 0, "which sends none");
	control("8 status 2");
	set_checkpoint_ms(0);
	test_counting();
	test_last_word();
	test_two_readers();
	test_refusals();
	test_unprivileged();
	test_references();
	test_failing_commands();
	test_error_states();
	test_restart_in_outage();
	test_stall();
	test_checkpoint();
	test_wipe("0 command 3");
	test_wipe("0 speed 1");
	test_wipe("0 restart");
	test_wipe_like_a_wrap();
	test_moving();
	test_slow_engine();
	must("rmmod fwpmu_imc");

	test_unload();
	test_beside();
	test_odd_units();
	test_no_update_count();
	test_chipless_cpus();
	return done_testing();
}
