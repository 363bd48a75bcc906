// SPDX-License-Identifier: GPL-2.0
// arch: s390x
// kernel: 6.12 7
// lab: --in-tree --module cpum_cf_native
/*
 * Ours, on its real back end, and then the in-tree driver answer the same
 * questions on the same emulated instructions.
 */
#include <errno.h>
#include <glob.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cf.h"

static bool exists(unsigned int counter)
{
	return counter < 6 || counter == 32 || counter == 33 || (counter >= 64 && counter < 84) ||
	       (counter >= 128 && counter < 288) || (counter >= 448 && counter < CF_COUNTERS);
}

/* Every counter of a CPU moves by an amount of its own. */
static void move_counters(int cpu)
{
	for (unsigned int counter = 0; counter < CF_COUNTERS; counter++)
		if (exists(counter))
			cf_add(counter, cpu, 0x0102030405ULL * (counter + 1) + cpu);
}

static void print_bytes(FILE *out, const void *bytes, size_t size)
{
	for (size_t i = 0; i < size; i++)
		fprintf(out, "%02x%s", ((uint8_t *)bytes)[i], i % 32 == 31 ? "\n" : "");
}

static void ask_files(FILE *out)
{
	struct stat status;
	glob_t found;

	if (glob(PMU_DIR "/cpum_cf*/{events/*,format/*,cpu*}", GLOB_BRACE, NULL, &found))
		bail("no events in sysfs");
	for (size_t i = 0; i < found.gl_pathc; i++) {
		const char *path = found.gl_pathv[i];

		stat(path, &status);
		fprintf(out, "%s %o %jd %s\n", path, status.st_mode, (intmax_t)status.st_size,
			file_text("%s", path));
	}
	globfree(&found);
	stat("/dev/hwctr", &status);
	fprintf(out, "hwctr %o\n%s\n", status.st_mode, file_text("/proc/service_levels"));
}

static void ask_attributes(FILE *out)
{
	static const uint64_t configs[] = {
		0, 1, 2, 5, 32, 33, 64, 83, 84, 127, 128, 287, 288, 447, 448, 495, 496, 0xffff,
		0x10000, 0xbc000,
	};
	struct perf_event_attr attr = event_attr(CF, 0, 0);
	const uint32_t types[] = {
		attr.type, diag_attr().type, PERF_TYPE_HARDWARE, PERF_TYPE_RAW, PERF_TYPE_HW_CACHE,
	};
	int keeper = cf_start(0, -1, 0);

	for (size_t i = 0; i < ARRAY_SIZE(types) * ARRAY_SIZE(configs); i++) {
		attr.type = types[i / ARRAY_SIZE(configs)];
		attr.config = configs[i % ARRAY_SIZE(configs)];
		fprintf(out, "type %zu config %#llx:", i / ARRAY_SIZE(configs), attr.config);
		for (int bits = 0; bits < 3 * 8; bits++) {
			attr.exclude_hv = bits & 1;
			attr.sample_period = bits & 2;
			attr.sample_type = bits & 4 ? PERF_SAMPLE_RAW : 0;
			attr.exclude_user = bits / 8 == 1;
			attr.exclude_kernel = bits / 8 == 2;
			fprintf(out, " %d", event_refusal(attr, -1, 0));
		}
		fputc('\n', out);
	}
	close(keeper);
}

static void ask_values(FILE *out)
{
	unsigned int counters[CF_COUNTERS], count = 0;
	uint64_t values[CF_COUNTERS];
	int fds[CF_COUNTERS];

	for (unsigned int counter = 0; counter < CF_COUNTERS; counter++)
		if (exists(counter))
			counters[count++] = counter;
	cf_group(fds, counters, count, -1, 1);
	event_ioctl(fds[0], PERF_EVENT_IOC_ENABLE);
	move_counters(1);
	if (group_read(fds[0], values, count) || !values[count - 1])
		bail("the group does not count");
	print_bytes(out, values, count * sizeof(*values));
	cf_close(fds, count);
}

static void ask_sample(FILE *out)
{
	struct diag_event diag = diag_start(-1, 1);
	const struct diag_sample *sample;

	move_counters(1);
	sample = diag_finish(&diag);
	/* All but the times of the start and the stop */
	print_bytes(out, sample->raw, sample->trailer + 16 - sample->raw);
	print_bytes(out, sample->trailer + 32, 32);
}

static void ask_session(FILE *out, __u64 cpus, uint64_t length, uint64_t sets, uint64_t version)
{
	struct s390_ctrset_start start = { version, 0, length, &cpus, sets };
	int fd = hwctr_open(), err = hwctr_ioctl(fd, S390_HWCTR_START, &start);

	fprintf(out, "\nCPUs %#llx, sets %#" PRIx64 ": %d, %llu bytes\n", cpus, sets, err,
		start.data_bytes);
	if (!err) {
		const struct hwctr_reply *reply;

		/* LCCTL does not clear the MT set. */
		cf_set("lose_mt_data", "0");
		cf_set("lose_mt_data", "1");
		move_counters(cpus >> 1 & 1);
		reply = hwctr_read(fd);
		print_bytes(out, reply->raw, reply->bytes + 8);
		/* What went to sets that were off must not reach the next session. */
		close(hwctr_start(3, HWCTR_ALL));
	}
	fprintf(out, " %d", hwctr_ioctl(fd, S390_HWCTR_START, NULL));
	fprintf(out, " %d", hwctr_try_read(fd, NULL));
	fprintf(out, " %d", hwctr_ioctl(fd, S390_HWCTR_STOP, NULL));
	fprintf(out, " %d", hwctr_ioctl(fd, S390_HWCTR_STOP, NULL));
	fprintf(out, " %d", hwctr_ioctl(fd, 0, NULL));
	close(fd);
}

static void ask_ioctls(FILE *out)
{
	ask_session(out, 3, 8, HWCTR_ALL, 1);
	ask_session(out, 2, 8, HWCTR_EXTENDED | HWCTR_PROBLEM_STATE, 1);
	ask_session(out, 0xff, 8, HWCTR_MT_DIAGNOSTIC, 1);
	ask_session(out, 3, 8, HWCTR_ALL, 2);
	ask_session(out, 3, 8, 0, 1);
	ask_session(out, 3, 8, 0x10, 1);
	ask_session(out, 0, 8, HWCTR_ALL, 1);
	ask_session(out, 1ULL << 40, 8, HWCTR_ALL, 1);
	ask_session(out, 3, 0, HWCTR_ALL, 1);
	ask_session(out, 3, 4, HWCTR_ALL, 1);
}

static struct question {
	const char *name;
	void (*ask)(FILE *out);
	char *answer[2];
} questions[] = {
	{ .name = "sysfs, the device and the service level", .ask = ask_files },
	{ .name = "2400 combinations of attributes", .ask = ask_attributes },
	{ .name = "the values of all counters", .ask = ask_values },
	{ .name = "the bytes of a sample", .ask = ask_sample },
	{ .name = "ioctl replies", .ask = ask_ioctls },
};

static void ask_all(int driver)
{
	for (size_t i = 0; i < ARRAY_SIZE(questions); i++) {
		size_t size;
		FILE *out = open_memstream(&questions[i].answer[driver], &size);

		questions[i].ask(out);
		fclose(out);
	}
}

static void compare(const struct question *question)
{
	const char *ours = question->answer[0], *peer = question->answer[1];
	size_t line = 0;

	if (ok(*ours && !strcmp(ours, peer), "both agree on %s", question->name))
		return;
	for (size_t i = 0; ours[i] && ours[i] == peer[i]; i++)
		if (ours[i] == '\n')
			line = i + 1;
	diag("ours:    %.*s", (int)strcspn(ours + line, "\n"), ours + line);
	diag("in-tree: %.*s", (int)strcspn(peer + line, "\n"), peer + line);
}

static void test_name_taken(void)
{
	int event = cf_start(0, -1, 1);
	uint64_t lcctl = cf_cpu(1).lcctl;

	log_mark();
	ok(sh("insmod /modules/fwpmu_cpum_cf.ko 2>/dev/null") &&
	   log_count("initcall_blacklist=cpum_cf_init,cpumf_pmu_init"),
	   "ours refuses to load beside the in-tree driver, and gives the way out");
	ok(cf_cpu(1).lcctl == lcctl && cf_cpu(1).active == HWCTR_BASIC,
	   "... leaving its control words alone");
	close(event);
}

int main(void)
{
	double scheduling, reading;

	pin_to_cpu(0);
	must("modprobe fwpmu_sim frozen=1 && modprobe cpum_cf_native && modprobe fwpmu_cpum_cf");
	is_str(file_text(PMU_DIR "/" CF "/fwpmu/backend"), "hardware", "the real back end loads");
	ask_all(0);
	scheduling = cf_switch_cost(32).instructions;
	reading = cf_read_cost(32).instructions;

	must("rmmod fwpmu_cpum_cf cpum_cf_native && modprobe in_tree_cpum_cf");
	ask_all(1);
	scheduling = cf_switch_cost(32).instructions / scheduling;
	reading = cf_read_cost(32).instructions / reading;

	for (size_t i = 0; i < ARRAY_SIZE(questions); i++)
		compare(&questions[i]);
	ok(scheduling >= 8, "scheduling a group of 32 takes %.1f times fewer instructions", scheduling);
	ok(reading >= 8, "reading it takes %.1f times fewer", reading);
	test_name_taken();
	return done_testing();
}
