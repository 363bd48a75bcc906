// SPDX-License-Identifier: GPL-2.0
/* What a user without privilege can do with perf_event_paranoid at 2. */
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "guest.h"
#include "modules.h"

#define NOBODY	65534
#define DEBUGFS	"/sys/kernel/debug"

static void become(uid_t user)
{
	if (seteuid(user))
		bail("seteuid: %m");
}

/* Open the event in every way: for a task or a CPU, with each set of excludes. */
static int ways_that_open(struct perf_event_attr attr)
{
	int way, fd, opened = 0;

	become(NOBODY);
	for (way = 0; way < 64; way++) {
		attr.exclude_kernel = !!(way & 1);
		attr.exclude_user = !!(way & 2);
		attr.exclude_hv = !!(way & 4);
		attr.disabled = !!(way & 8);
		fd = event_open(&attr, way & 16 ? 0 : -1, way & 32 ? 0 : -1, -1);
		if (fd >= 0) {
			opened++;
			close(fd);
		}
	}
	become(0);
	return opened;
}

static void test_firmware(enum driver driver, uint64_t config, uint64_t config1)
{
	const struct driver_names *names = &driver_names[driver];
	uint64_t calls = sim_calls(names->model);

	is(ways_that_open(event_attr(names->pmu, config, config1)), 0, "%s is closed", names->pmu);
	is(sim_calls(names->model) - calls, 0, "... and firmware was not called");
	close(event_start(names->pmu, config, config1, 0));
	ok(sim_calls(names->model) > calls, "... as it is for root");
}

/* Which of the counters 0, 1, 32 and 33 an event really counts. */
static void test_problem_state(uint64_t config, uint64_t want)
{
	static const uint64_t counters[] = { 0, 1, 32, 33 };
	struct perf_event_attr attr = event_attr("cpum_cf", config, 0);
	size_t i;
	int fd;

	attr.exclude_kernel = 1;
	attr.disabled = 0;
	become(NOBODY);
	fd = event_open(&attr, 0, -1, -1);
	become(0);
	if (fd < 0)
		bail("cpum_cf/%d/ does not open: %d", (int)config, fd);

	for (i = 0; i < ARRAY_SIZE(counters); i++)
		sim_add("cpum_cf", counters[i], 0, 0, 1000 + counters[i]);
	is(event_read(fd), 1000 + want, "cpum_cf/%d/ counts counter %d", (int)config, (int)want);
	close(fd);
}

static void test_cpum_cf(void)
{
	struct perf_event_attr attr = event_attr("cpum_cf", 0, 0);
	int others = 0;

	test_problem_state(0, 32);
	test_problem_state(1, 33);
	test_problem_state(32, 32);
	test_problem_state(33, 33);

	for (attr.config = 2; attr.config < 512; attr.config += attr.config < 70 ? 1 : 29)
		if (attr.config != 32 && attr.config != 33)
			others += ways_that_open(attr);
	is(others, 0, "no other counter opens");

	attr = event_attr("cpum_cf_diag", 0xbc000, 0);
	attr.sample_type = PERF_SAMPLE_RAW;
	attr.sample_period = 1;
	is(ways_that_open(attr), 0, "nor does cpum_cf_diag");

	become(NOBODY);
	ok(open("/dev/hwctr", O_RDWR) < 0 && errno == EPERM, "nor /dev/hwctr");
	become(0);
}

/* Even where an administrator has opened debugfs to everybody. */
static void test_simulator(void)
{
	uint64_t heap = sim_get("kvm-hv", 0, 0, 0);
	struct stat debugfs;

	if (stat(DEBUGFS, &debugfs) || chmod(DEBUGFS, 0755))
		bail("cannot open up debugfs: %m");

	must("find " SIM_DIR " /sys/module/fwpmu_*/parameters -type f -perm +022 >/tmp/writable");
	is_str(file_text("/tmp/writable"), "",
	       "only root may write a file of the simulator or a module parameter");

	become(NOBODY);
	ok(!access(SIM_DIR "/kvm-hv/counter", F_OK) &&
	   file_write(SIM_DIR "/kvm-hv/counter", "add 0 0 0 1") == -EACCES,
	   "... though others can reach it");
	become(0);
	is(sh("su nobody -c 'fwpmu sim add kvm-hv/host_heap/ 1' 2>/tmp/refusal"), 1,
	   "fwpmu sim refuses");
	ok(strstr(file_text("/tmp/refusal"), "Permission denied"), "... for that reason");
	is(sim_get("kvm-hv", 0, 0, 0), heap, "... and nothing has changed");
	must("fwpmu sim add kvm-hv/host_heap/ 1");
	is(sim_get("kvm-hv", 0, 0, 0), heap + 1, "... as it does for root");

	chmod(DEBUGFS, debugfs.st_mode);
}

int main(void)
{
	uint64_t paranoid = file_number("/proc/sys/kernel/perf_event_paranoid");

	must("fwpmu sim start --frozen");
	file_write("/proc/sys/kernel/perf_event_paranoid", "2");
	pin_to_cpu(0);

	test_firmware(KVM_HV, 0, 0);
	test_firmware(HV_24X7, 8ULL << 32 | 3, 0xffff);
	test_firmware(HV_GPCI, 0xf0, 8 << 24);
	test_firmware(IMC, 0xd0, 0);
	test_cpum_cf();

	test_simulator();

	file_write("/proc/sys/kernel/perf_event_paranoid", "%d", (int)paranoid);
	return done_testing();
}
