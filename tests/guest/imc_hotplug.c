// SPDX-License-Identifier: GPL-2.0
// arch: x86_64 ppc64le
// lab: --smp 4 --threads 2
/* Nest IMC events as CPUs come and go: chip 0 has CPUs 0-1, chip 8 CPUs 2-3. */
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#include "guest.h"

#define PMU		"nest_mcs01_imc"
#define OTHER_PMU	"nest_mcs23_imc"
#define CODE		0xd0
#define SMT_CONTROL	"/sys/devices/system/cpu/smt/control"

static const char *cpumask(void)
{
	return file_text(PMU_DIR "/" PMU "/cpumask");
}

static bool chip_8_is(const char *state)
{
	return strstr(strstr(file_text(SIM_DIR "/imc/control"), "\n8 "), state);
}

static void add(uint64_t delta)
{
	sim_add("imc", CODE, 0, 2, delta);
}

/* Older Power kernels lack the switch; ppc64_cpu then does it CPU by CPU. */
static void set_smt(bool on)
{
	if (!file_write(SMT_CONTROL, on ? "on" : "off"))
		return;
	cpu_set_online(1, on);
	cpu_set_online(3, on);
}

/* likwid opens on a CPU of its choice, and stops the event for each sample. */
static void test_likwid(void)
{
	struct perf_event_attr attr = event_attr(PMU, CODE, 0);
	uint64_t total = 0, calls;
	int fd, exact = 0;

	attr.inherit = 1;
	fd = event_open(&attr, -1, 3, -1);
	if (!ok(fd >= 0, "an event opens on a CPU outside cpumask, with inherit"))
		return;

	calls = sim_calls("imc");
	event_ioctl(fd, PERF_EVENT_IOC_ENABLE);
	for (int sample = 1; sample <= 9; sample++) {
		add(sample);
		if (sample % 3 == 0 && sample < 9)
			set_smt(sample == 6);
		total += sample;
		event_ioctl(fd, PERF_EVENT_IOC_DISABLE);
		exact += event_read(fd) == total && chip_8_is("status 1");
		event_ioctl(fd, PERF_EVENT_IOC_ENABLE);
	}
	is(exact, 9, "each sample is exact, while SMT goes off and on");
	is(sim_calls("imc"), calls, "and the engine is left running");
	close(fd);
}

static void *keep_adding(void *stop)
{
	while (!atomic_load((atomic_bool *)stop)) {
		add(1);
		usleep(200);
	}
	return NULL;
}

static void test_migration(void)
{
	int fd = event_start(PMU, CODE, 0, 3), other = event_start(OTHER_PMU, CODE, 0, 2);
	uint64_t start = sim_get("imc", CODE, 0, 2), added;
	atomic_bool stop = false;
	pthread_t adder;

	pthread_create(&adder, NULL, keep_adding, &stop);
	cpu_set_online(2, false);
	is_str(cpumask(), "0,3", "another CPU of the chip takes over");
	cpu_set_online(2, true);
	set_smt(false);
	is_str(cpumask(), "0,2", "a lower one too, when SMT goes off");
	set_smt(true);
	stop = true;
	pthread_join(adder, NULL);
	add(1);

	added = sim_get("imc", CODE, 0, 2) - start;
	is(event_read(fd), added, "no count is lost on the way");
	is(event_read(other), added, "by any PMU");
	close(fd);
	close(other);
}

static void test_whole_chip(void)
{
	struct perf_event_attr attr = event_attr(PMU, CODE, 0);
	int fd = event_start(PMU, CODE, 0, 2);

	add(7);
	cpu_set_online(3, false);
	cpu_set_online(2, false);
	is_str(cpumask(), "0", "a chip with no CPU online leaves cpumask");
	is(event_read(fd), 7, "its event keeps what it had");
	is(event_open(&attr, -1, 2, -1), -ENODEV, "a new one gets ENODEV");
	close(fd);
	ok(chip_8_is("status 2"), "the close pauses the engine");

	cpu_set_online(3, true);
	cpu_set_online(2, true);
	fd = event_start(PMU, CODE, 0, 2);
	add(8);
	ok(event_read(fd) == 8 && chip_8_is("status 1"), "the chip counts again once it is back");
	close(fd);
}

int main(void)
{
	must("modprobe fwpmu_sim frozen=1 && modprobe fwpmu_imc");
	is_str(cpumask(), "0,2", "cpumask has one CPU of each chip");
	is_str(file_text(PMU_DIR "/" PMU "/chips/8"), "2-3", "chips/ has all of them");
	test_likwid();
	test_migration();
	test_whole_chip();
	return done_testing();
}
