// SPDX-License-Identifier: GPL-2.0
/* cpum_cf on each generation of machine, and on machines that lack something. */
#include <errno.h>
#include <glob.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "cf.h"

static const struct machine {
	const char *version;
	const char *type;
	unsigned int size[5];
	unsigned int names;	/* generic + extended and MT */
} machines[] = {
	{ "1.1", "2097", { 6, 6, 16,  32,  0 }, 28 + 18 },
	{ "1.2", "2818", { 6, 6, 16,  48,  0 }, 28 + 24 },
	{ "1.3", "2827", { 6, 6, 16, 128,  0 }, 28 + 35 },
	{ "1.4", "2965", { 6, 6, 16, 128, 48 }, 28 + 56 },
	{ "3.5", "3906", { 6, 2, 16, 128, 48 }, 24 + 53 },
	{ "3.6", "8562", { 6, 2, 20, 160, 48 }, 28 + 57 },
	{ "3.7", "3931", { 6, 2, 20, 160, 48 }, 28 + 70 },
	{ "3.8", "9175", { 6, 2, 20, 160, 48 }, 28 + 77 },
	{ "2.9", "9999", { 6, 0, 20, 160, 48 }, 26 },
};

static const unsigned int first[] = { 0, 32, 64, 128, 448 };

static int counter_errno(unsigned int counter)
{
	return event_refusal(event_attr(CF, counter, 0), -1, 0);
}

static size_t count_names(void)
{
	size_t count;
	glob_t found;

	if (glob(PMU_DIR "/" CF "/events/*", 0, NULL, &found))
		return 0;
	count = found.gl_pathc;
	globfree(&found);
	return count;
}

/* The last counter of each set counts, and the number after it is refused. */
static bool counts_all_sets(const struct machine *machine)
{
	bool good = true;

	for (int set = 0; set < 5; set++) {
		unsigned int end = first[set] + machine->size[set];
		int fd;

		good &= counter_errno(end) == (end == 288 || end == 496 ? EINVAL : EOPNOTSUPP);
		if (!machine->size[set])
			continue;
		fd = cf_start(end - 1, -1, 0);
		cf_add(end - 1, 0, end);
		good &= event_read(fd) == end;
		close(fd);
	}
	return good;
}

static void test_machine(const struct machine *machine)
{
	const char *name = machine->version;
	struct diag_event diag;
	char settings[64];
	int fd;

	snprintf(settings, sizeof(settings), "version=%s machine=%s", name, machine->type);
	cf_reload(settings);
	is(count_names(), machine->names, "%s: the names of type %s", name, machine->type);
	ok(counts_all_sets(machine), "%s: each set counts up to its last counter", name);

	/* All five are authorized, also those of size 0. */
	fd = hwctr_start(1, HWCTR_ALL);
	diag = diag_start(-1, 0);
	ok(!memcmp(hwctr_read(fd)->cpu[0].size, machine->size, sizeof(machine->size)) &&
	   !memcmp(diag_finish(&diag)->sets.size, machine->size, sizeof(machine->size)),
	   "%s: a READ and a sample have these sets and sizes", name);
	close(fd);
}

static void test_without_smt(void)
{
	struct diag_event diag;
	int fd;

	cf_reload("version=3.6 machine=8561 smt=0");
	is(counter_errno(448), EOPNOTSUPP, "without SMT an MT counter is refused");
	fd = hwctr_start(1, HWCTR_ALL);
	diag = diag_start(-1, 0);
	is(hwctr_read(fd)->cpu[0].mask, 0x0f, "... a READ leaves the set out");
	is(diag_finish(&diag)->sets.mask, 0x0f, "... and so does a sample");
	is(pmu_stat(CF, "failures"), 0, "... which is no failure");
	close(fd);
}

static void check_pair(const char *name)
{
	uint64_t values[2];
	int fds[2];

	cf_group(fds, (unsigned int []){ 128, 287 }, 2, -1, 0);
	event_ioctl(fds[0], PERF_EVENT_IOC_ENABLE);
	cf_add(128, 0, 5);
	ok(!group_read(fds[0], values, 2) && values[0] == 5 && !values[1], "%s", name);
	cf_close(fds, 2);
}

static void test_short_set(void)
{
	int fd = hwctr_start(1, HWCTR_EXTENDED);
	const struct cf_sets *sets;

	cf_add(287, 0, 9);
	hwctr_read(fd);
	cf_set("missing", "1");
	sets = &hwctr_read(fd)->cpu[0];
	ok(sets->size[3] == 160 && !sets->value[287], "a short set is READ in full, with zeroes");
	close(fd);
	check_pair("... and its other counters count in a group");
	cf_set("missing", "0");
}

static void test_without_stcctm(void)
{
	uint64_t stcctm = cf_cpu(-1).stcctm;

	cf_reload("smt=1 stcctm=0");
	ok(access("/dev/hwctr", F_OK) && access(PMU_DIR "/cpum_cf_diag", F_OK),
	   "without STCCTM there is neither /dev/hwctr nor cpum_cf_diag");
	check_pair("... but groups count");
	is(cf_cpu(-1).stcctm, stcctm, "... without it");
}

int main(void)
{
	log_mark();
	must("modprobe fwpmu_core");
	ok(sh("insmod /modules/fwpmu_cpum_cf.ko 2>&1 | grep -q 'No such device'") == 0,
	   "without the facility or the simulator, loading gives ENODEV");
	is(log_count("fwpmu_cpum_cf: needs an IBM Z machine") +
	   log_count("fwpmu_cpum_cf: this machine has no CPU-measurement"), 1,
	   "... and says what is missing");

	cf_load("");
	is_str(file_text(PMU_DIR "/" CF "/format/event"), "config:0-63", "the format");
	is_str(file_text(PMU_DIR "/" CF "/events/PROBLEM_STATE_INSTRUCTIONS"), "event=0x0021",
	       "a generic name");
	is_str(file_text(PMU_DIR "/" CF "/events/DFLT_CCFINISH"), "event=0x0109",
	       "an extended name");
	is(file_write(SIM_DIR "/" CF "/version", "3.7"), -EBUSY,
	   "the simulator's version is fixed under a driver");

	for (size_t i = 0; i < ARRAY_SIZE(machines); i++)
		test_machine(&machines[i]);
	test_without_smt();
	test_short_set();
	test_without_stcctm();
	return done_testing();
}
