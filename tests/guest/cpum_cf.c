// SPDX-License-Identifier: GPL-2.0
/* The cpum_cf PMU on a healthy machine: what it accepts, counts and costs. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cf.h"

static int counter_errno(uint64_t config)
{
	return event_refusal(event_attr(CF, config, 0), 0, -1);
}

static bool in_child(void (*work)(void))
{
	pid_t pid = fork();
	int status;

	if (!pid) {
		work();
		_exit(0);
	}
	return waitpid(pid, &status, 0) == pid && !status;
}

static void test_attributes(void)
{
	struct perf_event_attr attr = event_attr(CF, 0, 0);

	log_mark();
	is(counter_errno(300), EINVAL, "a number between the sets");
	is(log_count("no counter set"), 1, "... gets one line with the cause");
	is(counter_errno(0x10000), ENOENT, "a number above 0xffff");
	is(counter_errno(84), EOPNOTSUPP, "a number past the crypto set");
	is(counter_errno(6), EOPNOTSUPP, "a basic counter that does not exist is refused");
	is(counter_errno(34), EOPNOTSUPP, "so is such a problem-state counter");

	attr.sample_period = 1000;
	is(event_refusal(attr, 0, -1), ENOENT, "sampling cycles leaves the search for a PMU open");
	attr.config = 128;
	is(event_refusal(attr, 0, -1), ENOENT, "so does sampling a raw counter");

	attr = event_attr(CF, 0, 0);
	attr.exclude_user = 1;
	attr.exclude_kernel = 1;
	is(event_refusal(attr, 0, -1), EOPNOTSUPP, "excluding both user and kernel is refused");
	ok(access(PMU_DIR "/" CF "/cpumask", F_OK), "there is no cpumask");
}

/* With perf_event_paranoid at 2, exactly the two user-mode counters. */
static void count_without_privilege(void)
{
	struct perf_event_attr attr = event_attr(CF, 0, 0);

	if (setuid(65534))
		_exit(1);
	for (attr.config = 0; attr.config < 160; attr.config++) {
		bool twin = attr.config % 32 < 2 && attr.config < 64;

		attr.exclude_kernel = 0;
		if (!event_refusal(attr, 0, -1))
			_exit(1);
		attr.exclude_kernel = 1;
		if (event_refusal(attr, 0, -1) != (twin ? 0 : EOPNOTSUPP))
			_exit(1);
	}
}

static void test_generic(void)
{
	struct perf_event_attr attr = {
		.size = sizeof(attr),
		.type = PERF_TYPE_HARDWARE,
		.config = PERF_COUNT_HW_CPU_CYCLES,
		.inherit = 1,
		.exclude_hv = 1,
		.sample_type = PERF_SAMPLE_IDENTIFIER,
	};
	int fd;

	if (!access(PMU_DIR "/cpu", F_OK)) {
		skip("this CPU's own PMU takes them", "generic cycles and instructions");
		return;
	}

	for (int cpu = 0; cpu < 2; cpu++) {
		fd = event_open(&attr, -1, cpu, -1);
		cf_add(0, cpu, 40 + cpu);
		is(event_read(fd), 40 + cpu, "cycles as node_exporter opens them, CPU %d", cpu);
		close(fd);
	}

	attr.config = PERF_COUNT_HW_INSTRUCTIONS;
	attr.exclude_kernel = 1;
	fd = event_open(&attr, 0, -1, -1);
	cf_add(33, 0, 9);
	is(event_read(fd), 9, "instructions:u is the problem-state counter");
	close(fd);
}

static void test_without_privilege(void)
{
	uint64_t paranoid = file_number("/proc/sys/kernel/perf_event_paranoid");

	file_write("/proc/sys/kernel/perf_event_paranoid", "2");
	ok(in_child(count_without_privilege), "without privilege only the user-mode counters open");
	file_write("/proc/sys/kernel/perf_event_paranoid", "%d", (int)paranoid);
}

static void test_counting(void)
{
	int fd;

	sim_set(CF, 1, 0, 1, -10ULL);
	fd = cf_start(1, -1, 1);
	cf_add(1, 1, 15);
	cf_add(0, 1, 1000);
	is(sim_get(CF, 1, 0, 1), 5, "a counter wraps");
	is(event_read(fd), 15, "... and counts on");

	event_ioctl(fd, PERF_EVENT_IOC_DISABLE);
	is(cf_cpu(1).enabled, 0, "the last user switches the set off");
	cf_add(1, 1, 100);
	event_ioctl(fd, PERF_EVENT_IOC_ENABLE);
	cf_add(1, 1, 2);
	event_ioctl(fd, PERF_EVENT_IOC_DISABLE);
	is(event_read(fd), 17, "time spent disabled is not counted");
	close(fd);
}

/* Counter 2 keeps running for a CPU-wide event while two tasks take turns. */
static void test_two_tasks(void)
{
	int wide = cf_start(2, -1, 0), mine = cf_start(2, 0, -1), theirs;
	int to_child[2], to_parent[2];
	struct cf_cpu before;
	char token = 0;
	pid_t child;

	if (pipe(to_child) || pipe(to_parent))
		bail("pipe: %m");
	child = fork();
	if (!child) {
		close(to_child[1]);
		while (read(to_child[0], &token, 1) == 1) {
			cf_add(2, 0, 1000);
			if (write(to_parent[1], &token, 1) != 1)
				break;
		}
		_exit(0);
	}
	theirs = cf_start(2, child, -1);
	before = cf_cpu(0);
	for (int turn = 0; turn < 10; turn++) {
		cf_add(2, 0, 1);
		if (write(to_child[1], &token, 1) != 1 || read(to_parent[0], &token, 1) != 1)
			bail("the child is gone");
	}
	close(to_child[1]);
	waitpid(child, NULL, 0);

	is(event_read(mine), 10, "of two tasks on one CPU, one gets its own counts");
	is(event_read(theirs), 10000, "and so does the other");
	is(event_read(wide), 10010, "a CPU-wide event gets both");
	is(cf_cpu(0).lcctl - before.lcctl, 0, "no LCCTL while the control word is unchanged");
	cf_close((int []){ wide, mine, theirs, to_child[0], to_parent[0], to_parent[1] }, 6);
}

static void add_on_both_cpus(void)
{
	pin_to_cpu(0);
	cf_add(64, 0, 3);
	pin_to_cpu(1);
	cf_add(64, 1, 40);
	cf_add(64, 0, 500);
}

static void test_inherit(void)
{
	struct perf_event_attr attr = event_attr(CF, 64, 0);
	int wide = cf_start(0, -1, 0), crypto = cf_start(65, -1, 1), fd;
	uint64_t pauses = cf_cpu(-1).pauses;

	attr.inherit = 1;
	attr.disabled = 0;
	fd = event_open(&attr, 0, -1, -1);
	cf_add(0, 0, 7);
	/* On CPU 0 the parent, until it sleeps, would rightly count the child's 500. */
	pin_to_cpu(1);
	in_child(add_on_both_cpus);
	pin_to_cpu(0);
	is(event_read(fd), 43, "an inherited event follows a child across CPUs");
	ok(cf_cpu(-1).pauses == pauses && event_read(wide) == 7,
	   "scheduling one set never pauses another");
	cf_close((int []){ wide, crypto, fd }, 3);
	/* The child added that on a CPU where it did not run. */
	close(cf_start(64, -1, 0));
}

static void add_in_cgroup(void)
{
	cf_add(3, 0, 1);
	if (file_write(CGROUP_DIR "/cf/cgroup.procs", "%d", getpid()))
		_exit(1);
	usleep(1000);
	cf_add(3, 0, 20);
}

static void test_cgroup(void)
{
	struct perf_event_attr attr = event_attr(CF, 3, 0);
	int dir, fd;

	mkdir(CGROUP_DIR "/cf", 0755);
	dir = open(CGROUP_DIR "/cf", O_RDONLY);
	attr.disabled = 0;
	fd = syscall(SYS_perf_event_open, &attr, dir, 0, -1, PERF_FLAG_PID_CGROUP);
	if (fd < 0)
		bail("cannot open a cgroup event: %m");
	in_child(add_in_cgroup);
	cf_add(3, 0, 300);
	is(event_read(fd), 20, "a cgroup event counts only its cgroup");
	cf_close((int []){ dir, fd }, 2);
	must("rmdir " CGROUP_DIR "/cf");
}

static void test_software_leader(void)
{
	struct perf_event_attr leader = {
		.size = sizeof(leader),
		.type = PERF_TYPE_SOFTWARE,
		.config = PERF_COUNT_SW_DUMMY,
		.read_format = PERF_FORMAT_GROUP,
		.disabled = 1,
	};
	struct perf_event_attr member = event_attr(CF, 130, 0);
	uint64_t values[2];
	int fds[2];

	member.disabled = 0;
	fds[0] = event_open(&leader, -1, 1, -1);
	fds[1] = event_open(&member, -1, 1, fds[0]);
	event_ioctl(fds[0], PERF_EVENT_IOC_ENABLE);
	cf_add(130, 1, 6);
	ok(!group_read(fds[0], values, 2) && values[1] == 6, "a software event can lead a group");
	cf_close(fds, 2);
}

static void test_costs(void)
{
	struct cf_cpu other = cf_cpu(1), before;
	unsigned int counters[32], wrong = 0;
	uint64_t values[32];
	int fds[32];

	for (unsigned int i = 0; i < 32; i++)
		counters[i] = i < 6 ? i : 128 + 5 * i;
	cf_group(fds, counters, 32, -1, 0);
	event_ioctl(fds[0], PERF_EVENT_IOC_ENABLE);
	for (unsigned int i = 0; i < 32; i++)
		cf_add(counters[i], 0, 100 + i);
	before = cf_cpu(0);
	wrong = !!group_read(fds[0], values, 32);
	is(cf_cpu(0).instructions - before.instructions, 2, "a group is read with an STCCTM a set");
	for (unsigned int i = 0; i < 32; i++)
		wrong += values[i] != 100 + i;
	is(wrong, 0, "... and each of 32 members has its own value");
	cf_close(fds, 32);

	fds[0] = cf_start(200, -1, 0);
	before = cf_cpu(0);
	event_read(fds[0]);
	ok(cf_cpu(0).ecctr == before.ecctr + 1 && cf_cpu(0).instructions == before.instructions + 1,
	   "a lone counter costs one ECCTR");
	close(fds[0]);
	is(cf_cpu(1).instructions - other.instructions, 0, "all that left the other CPU alone");
}

static void test_hotplug(void)
{
	int fd = cf_start(4, -1, 1);

	cf_add(4, 1, 11);
	cpu_set_online(1, false);
	is(event_read(fd), 11, "an event whose CPU goes offline keeps its last counts");
	is(cf_cpu(1).enabled, 0, "... and lets go of its set");
	close(fd);

	cf_reload("");
	fd = cf_start(4, 0, -1);
	cpu_set_online(1, true);
	pin_to_cpu(1);
	cf_add(4, 1, 12);
	pin_to_cpu(0);
	is(event_read(fd), 12, "a task counts on a CPU that came online after the open");
	close(fd);
}

int main(void)
{
	pin_to_cpu(0);
	cf_load("");
	test_attributes();
	test_generic();
	test_without_privilege();
	test_counting();
	test_two_tasks();
	test_inherit();
	test_cgroup();
	test_software_leader();
	test_costs();
	test_hotplug();
	ok(sh("rmmod fwpmu_sim 2>/dev/null"), "the driver pins the simulator");
	return done_testing();
}
