// SPDX-License-Identifier: GPL-2.0
/* kvm-hv on the simulator, through perf_event_open(). */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "guest.h"

#define PMU		"kvm-hv"
#define EVENTS		5
#define ROUNDS		500
#define CHILDREN	8
#define H_BUSY		1
#define H_LONG_BUSY_100_SEC 9905

static void set_level(int event, uint64_t level)
{
	sim_set(PMU, event, 0, 0, level);
}

static void test_levels(void)
{
	static const uint64_t levels[] = { 100, 40, 70, 0, UINT64_MAX, 70 };
	int fd = event_start(PMU, 0, 0, 0);
	size_t i;

	for (i = 0; i < ARRAY_SIZE(levels); i++) {
		set_level(0, levels[i]);
		is(event_read(fd), levels[i], "level %zu is read as it is", i);
	}
	event_ioctl(fd, PERF_EVENT_IOC_RESET);
	is(event_read(fd), 70, "a reset does not hide the level");

	set_level(0, 55);
	event_ioctl(fd, PERF_EVENT_IOC_DISABLE);
	set_level(0, 56);
	is(event_read(fd), 55, "a disabled event keeps the level at its stop");
	close(fd);
}

static void test_group(void)
{
	uint64_t values[EVENTS], calls = sim_calls(PMU);
	int fds[EVENTS], i, right = 0;

	for (i = 0; i < EVENTS; i++) {
		struct perf_event_attr attr = event_attr(PMU, i, 0);

		attr.read_format = PERF_FORMAT_GROUP;
		attr.disabled = !i;
		fds[i] = event_open(&attr, -1, 0, i ? fds[0] : -1);
		set_level(i, 1000 + i);
	}
	is(sim_calls(PMU) - calls, 0, "opening makes no hypercall");
	event_ioctl(fds[0], PERF_EVENT_IOC_ENABLE);

	for (i = 0; i < EVENTS; i++)
		set_level(i, 2000 + i);
	calls = sim_calls(PMU);
	is(group_read(fds[0], values, EVENTS), 0, "a group of five is read");
	is(sim_calls(PMU) - calls, 1, "... in one hypercall");
	for (i = 0; i < EVENTS; i++)
		right += values[i] == 2000u + i;
	is(right, EVENTS, "... each with its own level");

	sim_fail(PMU, 3, 0);
	is(group_read(fds[0], values, EVENTS), 0, "one failure does not fail a group read");
	is(group_read(fds[0], values, EVENTS), 0, "nor do two");
	is(group_read(fds[0], values, EVENTS), -EIO, "a lasting one does");
	is(group_read(fds[0], values, EVENTS), 0, "until firmware is back");

	for (i = EVENTS; i--;)
		close(fds[i]);
}

/* A failure is logged later, and from the event's CPU. */
static bool last_error_comes(const char *text)
{
	return EVENTUALLY(strstr(file_text(PMU_DIR "/" PMU "/fwpmu/last_error"), text));
}

/* Comes before any other failure: one that waits to be logged hides the next. */
static void test_failures(void)
{
	uint64_t failures = pmu_stat(PMU, "failures"), waited;
	int fd, damage;

	set_level(4, 10);
	fd = event_start(PMU, 4, 0, 0);
	set_level(4, 20);

	log_mark();
	sim_fail(PMU, 1, -80);
	is(event_read(fd), 10, "a failed read keeps the last level");
	is(pmu_stat(PMU, "failures") - failures, 1, "... is counted");
	ok(last_error_comes("status -80"), "... kept");
	is(log_count("refused element 0 with status -80"), 1, "... and logged");

	for (damage = 1; damage <= 4; damage++) {
		file_write(SIM_DIR "/" PMU "/damage", "%d", damage);
		is(event_read(fd), 10, "damaged reply %d gives no level", damage);
	}
	file_write(SIM_DIR "/" PMU "/damage", "0");
	is(event_read(fd), 20, "the damage is not sent again");

	set_level(4, 30);
	sim_fail(PMU, 2, H_BUSY);
	is(event_read(fd), 30, "a busy hypervisor is asked again");

	waited = pmu_stat(PMU, "busy_wait_us");
	set_level(4, 40);
	sim_fail(PMU, UINT64_MAX, H_LONG_BUSY_100_SEC);
	is(event_read(fd), 30, "one that stays busy is given up");
	at_most(pmu_stat(PMU, "busy_wait_us") - waited, 1000, "... within 1 ms of waiting");

	sim_fail(PMU, 2, 0);
	event_ioctl(fd, PERF_EVENT_IOC_DISABLE);
	is(event_read(fd), 40, "the read at a stop is retried");
	close(fd);
}

static uint64_t level_of_round(int round)
{
	return round % 2 ? 5000 + round : 300 + round;
}

static bool was_level(uint64_t value, int rounds)
{
	while (rounds--)
		if (value == level_of_round(rounds))
			return true;
	return false;
}

/* A read that meets a context switch may still give an earlier level. */
static int wrong_levels(int fd, bool switching)
{
	int round, wrong = 0;
	uint64_t got;

	for (round = 1; round <= 40; round++) {
		set_level(0, level_of_round(round));
		got = event_read(fd);
		if (switching && was_level(got, round))
			got = event_read(fd);
		wrong += got != level_of_round(round);
	}
	return wrong;
}

static void test_inherit(void)
{
	struct perf_event_attr attr = event_attr(PMU, 0, 0);
	pid_t children[CHILDREN];
	int fd, i;

	attr.inherit = 1;
	attr.disabled = 0;
	set_level(0, level_of_round(0));
	fd = event_open(&attr, 0, -1, -1);
	ok(fd >= 0, "a per-task event opens with inherit");

	for (i = 0; i < CHILDREN; i++) {
		children[i] = fork();
		while (!children[i])
			usleep(i % 2 ? 0 : 500);
	}
	is(wrong_levels(fd, true), 0, "it reads the level while eight children run");

	for (i = 0; i < CHILDREN; i++) {
		kill(children[i], SIGKILL);
		waitpid(children[i], NULL, 0);
	}
	is(wrong_levels(fd, false), 0, "... and after they have gone");
	close(fd);

	attr.inherit_stat = 1;
	is(event_open(&attr, 0, -1, -1), -EINVAL, "inherit_stat is refused");
}

static void test_context_switch(void)
{
	struct perf_event_attr attr = event_attr(PMU, 0, 0);
	pid_t sleeper = fork();
	int status, fd;

	while (!sleeper)
		raise(SIGSTOP);
	waitpid(sleeper, &status, WUNTRACED);
	attr.disabled = 0;
	fd = event_open(&attr, sleeper, -1, -1);
	set_level(0, 4711);

	kill(sleeper, SIGCONT);
	waitpid(sleeper, &status, WUNTRACED);
	ok(EVENTUALLY(event_read(fd) == 4711), "a task that has left the CPU leaves the level");

	close(fd);
	kill(sleeper, SIGKILL);
	waitpid(sleeper, &status, 0);
}

/* In how many rounds does a read just after a disable miss the level?  Closes @fd. */
static int stale_stops(int fd)
{
	int round, stale = 0;

	if (fd < 0)
		bail("cannot open the event");
	for (round = 1; round <= ROUNDS; round++) {
		event_ioctl(fd, PERF_EVENT_IOC_ENABLE);
		set_level(0, round);
		event_ioctl(fd, PERF_EVENT_IOC_DISABLE);
		stale += event_read(fd) != (uint64_t)round;
	}
	close(fd);
	return stale;
}

static void test_own_disable(void)
{
	struct perf_event_attr attr = event_attr(PMU, 0, 0);
	int dir;

	pin_to_cpu(0);
	is(stale_stops(event_open(&attr, 0, -1, -1)), 0,
	   "a task that disables its own event has the level at once");

	dir = open(CGROUP_DIR, O_RDONLY);
	is(stale_stops(syscall(SYS_perf_event_open, &attr, dir, 0, -1, PERF_FLAG_PID_CGROUP)), 0,
	   "... or its cgroup's");
	close(dir);
}

static void test_refusals(void)
{
	struct perf_event_attr attr = event_attr(PMU, EVENTS, 0);

	log_mark();
	is(event_open(&attr, -1, 0, -1), -EINVAL, "an unknown event");
	is(log_count("kvm-hv: there is no event 0x5"), 1, "... is named in the log");
	attr.config = 1ULL << 32;
	is(event_open(&attr, -1, 0, -1), -EINVAL, "a reserved config bit");
	attr.config = 0;
	attr.exclude_user = 1;
	is(event_open(&attr, -1, 0, -1), -EINVAL, "an exclude bit");
	attr.exclude_user = 0;
	attr.sample_period = 1000;
	is(event_open(&attr, -1, 0, -1), -EOPNOTSUPP, "sampling");
}

static void test_hotplug(void)
{
	int fd;

	is_str(file_text(PMU_DIR "/" PMU "/cpumask"), "0", "one CPU stands for the partition");
	if (access("/sys/devices/system/cpu/cpu0/online", F_OK)) {
		skip("CPU 0 cannot go offline here", "hotplug");
		return;
	}

	set_level(0, 1);
	fd = event_start(PMU, 0, 0, 0);
	cpu_set_online(0, false);
	is_str(file_text(PMU_DIR "/" PMU "/cpumask"), "1", "another takes over when it goes");
	set_level(0, 2);
	if (kernel_has("PMU_CONTEXT"))
		is(event_read(fd), 2, "... with its events");
	else
		is(event_read(fd), 1, "... but up to 6.1 its events keep their last level");
	cpu_set_online(0, true);
	close(fd);
}

/* A task's context must not keep a pointer to the PMU after the event has gone. */
static void test_unload(void)
{
	struct perf_event_attr attr = event_attr(PMU, 0, 0);
	pid_t sleeper = fork();
	int status, fd;

	if (!sleeper)
		_exit(raise(SIGSTOP));
	waitpid(sleeper, &status, WUNTRACED);

	fd = event_open(&attr, sleeper, -1, -1);
	ok(fd >= 0 && sh("rmmod fwpmu_kvm_hv 2>/dev/null"), "an open event keeps the driver loaded");
	close(fd);
	must("rmmod fwpmu_kvm_hv");

	/* Looks at the context before the task is next scheduled. */
	attr = event_attr("software", PERF_COUNT_SW_TASK_CLOCK, 0);
	fd = event_open(&attr, sleeper, -1, -1);
	ok(fd >= 0 && !kill(sleeper, SIGCONT) && waitpid(sleeper, &status, 0) == sleeper &&
	   !status, "a task that had an event wakes after the unload");
	close(fd);
}

int main(void)
{
	must("modprobe fwpmu_sim frozen=1 && modprobe fwpmu_kvm_hv");
	test_levels();
	test_failures();
	test_group();
	test_inherit();
	test_context_switch();
	test_own_disable();
	test_refusals();
	test_hotplug();
	test_unload();
	return done_testing();
}
