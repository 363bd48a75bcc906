// SPDX-License-Identifier: GPL-2.0
/* /dev/hwctr: replies, bad input, and sessions beside each other and perf. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cf.h"

#define BAD_POINTER	((void *)8)
#define CPU_BYTES	(8 + 5 * 8 + (6 + 2 + 20 + 160 + 48) * 8)

static __u64 both_cpus = 3;

static struct s390_ctrset_start good_start(void)
{
	return (struct s390_ctrset_start) {
		.version = S390_HWCTR_START_VERSION,
		.cpumask = &both_cpus,
		.cpumask_len = sizeof(both_cpus),
		.counter_sets = HWCTR_ALL,
	};
}

/* A writable page with nothing after it */
static void *last_page(void)
{
	char *pages = mmap(NULL, 2 * getpagesize(), PROT_READ | PROT_WRITE,
			   MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	if (pages == MAP_FAILED || mprotect(pages + getpagesize(), getpagesize(), PROT_NONE))
		bail("mmap: %m");
	return pages;
}

static void test_reply(void)
{
	struct s390_ctrset_start start = good_start();
	const struct hwctr_reply *reply;
	unsigned int nonzero = 0;
	int fd = hwctr_open();

	is(hwctr_ioctl(fd, S390_HWCTR_START, &start), 0, "START");
	is(start.data_bytes, 8 + cpu_count() * CPU_BYTES, "data_bytes");
	cf_add(0, 0, 1);
	cf_add(33, 1, 2);
	cf_add(83, 0, 3);
	cf_add(287, 1, 1ULL << 63);
	cf_add(449, 1, 5);

	reply = hwctr_read(fd);
	ok(reply->cpus == 3 && reply->bytes == 8 + 2 * CPU_BYTES, "READ has both CPUs, all sets");
	ok(reply->cpu[0].value[0] == 1 && reply->cpu[1].value[33] == 2 &&
	   reply->cpu[0].value[83] == 3 && reply->cpu[1].value[287] == 1ULL << 63 &&
	   reply->cpu[1].value[449] == 5, "each value is in its place");
	for (int i = 0; i < CF_COUNTERS; i++)
		nonzero += !!reply->cpu[0].value[i] + !!reply->cpu[1].value[i];
	is(nonzero, 5, "every other byte of the values was written as 0");
	ok(reply->raw[reply->bytes / 8] == 0xa5a5a5a5a5a5a5a5, "nothing is written past the end");
	is(hwctr_read(fd)->cpu[1].value[33], 2, "READ resets nothing");

	is(hwctr_ioctl(fd, S390_HWCTR_STOP, NULL), 0, "STOP");
	is(cf_cpu(-1).enabled, 0, "... switches the sets off");
	is(hwctr_try_start(fd, 2, HWCTR_PROBLEM_STATE), 0, "START again, with other sets and CPUs");
	reply = hwctr_read(fd);
	ok(reply->cpus == 2 && reply->cpu[1].mask == HWCTR_PROBLEM_STATE &&
	   !reply->cpu[1].value[33], "... gives only those, from 0");
	close(fd);
	is(cf_cpu(-1).enabled, 0, "closing stops a session");
}

#define REFUSED(fd, change, err) do {						\
	struct s390_ctrset_start start = good_start();				\
										\
	start.change;								\
	is(hwctr_ioctl(fd, S390_HWCTR_START, &start), -(err), "START with " #change); \
} while (0)

static void test_bad_start(void)
{
	struct s390_ctrset_start *read_only = last_page();
	uint64_t lcctl = cf_cpu(-1).lcctl;
	__u64 none = 0, high[2] = { 0, 3 };
	int fd = hwctr_open();

	is(hwctr_ioctl(fd, S390_HWCTR_START, BAD_POINTER), -EFAULT, "START with a bad pointer");
	REFUSED(fd, version = 0, EINVAL);
	REFUSED(fd, version = 1ULL << 32 | 1, EINVAL);
	REFUSED(fd, counter_sets = 0, EINVAL);
	REFUSED(fd, counter_sets = 0x12, EINVAL);
	REFUSED(fd, counter_sets = 1ULL << 32 | 2, EINVAL);
	REFUSED(fd, cpumask = BAD_POINTER, EFAULT);
	REFUSED(fd, cpumask = &none, EINVAL);
	REFUSED(fd, cpumask_len = 0, EINVAL);

	*read_only = good_start();
	read_only->cpumask = high;
	read_only->cpumask_len = sizeof(high);
	is(hwctr_ioctl(fd, S390_HWCTR_START, read_only), -EINVAL, "CPUs 64 and 65 are not 0 and 1");
	*read_only = good_start();
	mprotect(read_only, getpagesize(), PROT_READ);
	is(hwctr_ioctl(fd, S390_HWCTR_START, read_only), -EFAULT, "START that cannot reply");

	is(hwctr_ioctl(fd, S390_HWCTR_STOP, NULL), -ENXIO, "STOP before START");
	is(hwctr_try_read(fd, last_page()), -ENODATA, "READ before START");
	is(hwctr_ioctl(fd, _IO(S390_HWCTR_MAGIC, 4), NULL), -ENOTTY, "an unknown ioctl");
	ok(lseek(fd, 0, SEEK_SET) < 0 && errno == ESPIPE, "the device cannot seek");
	is(cf_cpu(-1).lcctl, lcctl, "none of that touched a control word");
	close(fd);
}

static void test_bad_use(void)
{
	struct s390_ctrset_start start = good_start();
	void *end = last_page() + getpagesize();
	const struct hwctr_reply *reply;
	int fd = hwctr_open();

	start.cpumask_len = -1ULL;
	start.cpumask = end - 8;
	start.cpumask[0] = -1ULL;
	is(hwctr_ioctl(fd, S390_HWCTR_START, &start), 0, "a huge mask is cut to the machine");
	cf_add(5, 1, 77);
	is(hwctr_try_start(fd, 1, HWCTR_BASIC), -EBUSY, "START twice");
	is(hwctr_try_read(fd, BAD_POINTER), -EFAULT, "READ with a bad pointer");
	is(hwctr_try_read(fd, end - CPU_BYTES - 64), -EFAULT, "READ with a short buffer");
	reply = hwctr_read(fd);
	ok(reply->cpus == 3 && reply->cpu[1].mask == HWCTR_ALL && reply->cpu[1].value[5] == 77,
	   "the session is none the worse");
	close(fd);
}

static void test_processes(void)
{
	pid_t child = fork();
	int status;

	if (!child)
		_exit(setuid(65534) || open("/dev/hwctr", O_RDWR) >= 0 ? 0 : errno);
	waitpid(child, &status, 0);
	is(WEXITSTATUS(status), EPERM, "opening needs privilege");

	child = fork();
	if (!child) {
		hwctr_start(3, HWCTR_CRYPTO);
		_exit(raise(SIGSTOP));
	}
	waitpid(child, &status, WUNTRACED);
	is(cf_cpu(1).active, HWCTR_CRYPTO, "a process has a session");
	ok(sh("rmmod fwpmu_cpum_cf 2>/dev/null"), "... which pins the driver");
	kill(child, SIGKILL);
	waitpid(child, &status, 0);
	is(cf_cpu(-1).enabled, 0, "killing it stops its sets");
}

static void test_sharing(void)
{
	int idle = hwctr_open(), sessions[50], event, wrong = 0;

	for (int first_out = 0; first_out < 2; first_out++) {
		int users[] = { hwctr_start(2, HWCTR_BASIC), cf_start(1, -1, 1) };

		cf_add(1, 1, 5);
		close(users[first_out]);
		cf_add(1, 1, 2);
		is(first_out ? hwctr_read(users[0])->cpu[1].value[1] : event_read(users[1]), 7,
		   "%s outlives the other kind of user", first_out ? "a session" : "an event");
		close(users[!first_out]);
		is(cf_cpu(1).enabled, 0, "... and the set stops after both");
	}

	event = cf_start(64, -1, 0);
	for (int i = 0; i < 50; i++)
		sessions[i] = hwctr_start(1 + i % 3, HWCTR_CRYPTO | i % 8);
	cf_add(64, 0, 9);
	for (int i = 0; i < 50; i++) {
		const struct hwctr_reply *reply = hwctr_read(sessions[i]);
		int cpu = i % 3 == 1;

		wrong += reply->cpus != 1U + i % 3 || reply->cpu[cpu].value[64] != (cpu ? 0 : 9) ||
			 reply->cpu[cpu].mask != (HWCTR_CRYPTO | i % 8U);
		close(sessions[i]);
	}
	ok(!wrong && event_read(event) == 9, "fifty sessions beside an event each get their own");
	cf_close((int []){ idle, event }, 2);
}

static void test_hotplug(void)
{
	int only0 = hwctr_start(1, HWCTR_BASIC), both = hwctr_start(3, HWCTR_CRYPTO), late, event;
	const struct hwctr_reply *reply;

	cf_add(64, 1, 8);
	cpu_set_online(1, false);
	is(hwctr_read(both)->cpus, 1, "an offline CPU leaves a session");
	late = hwctr_start(2, HWCTR_EXTENDED);
	is(hwctr_read(late)->cpus, 0, "a session may have only offline CPUs");

	cpu_set_online(1, true);
	reply = hwctr_read(both);
	ok(reply->cpus == 3 && !reply->cpu[1].value[64], "the CPU rejoins, counting from 0");
	is(hwctr_read(late)->cpu[1].mask, HWCTR_EXTENDED, "it joins a session that asked for it");
	is(hwctr_read(only0)->cpus, 1, "but not one that did not");

	event = cf_start(0, -1, 1);
	is(cf_cpu(1).active, HWCTR_BASIC | HWCTR_CRYPTO | HWCTR_EXTENDED,
	   "that session took no reference away from the CPU");
	cf_close((int []){ only0, both, late, event }, 4);
	is(cf_cpu(-1).enabled, 0, "and none is left over");
}

static void test_stale_reply(void)
{
	int fd = hwctr_start(3, HWCTR_BASIC);

	hwctr_read(fd);
	cpu_set_online(1, false);
	is(hwctr_read(fd)->cpus, 1, "a CPU that has gone offline does not repeat its last reply");
	cpu_set_online(1, true);
	close(fd);
}

int main(void)
{
	pin_to_cpu(0);
	cf_load("");
	test_stale_reply();
	test_reply();
	test_bad_start();
	test_bad_use();
	test_processes();
	test_sharing();
	test_hotplug();
	return done_testing();
}
