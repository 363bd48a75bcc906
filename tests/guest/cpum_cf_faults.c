// SPDX-License-Identifier: GPL-2.0
/* cpum_cf when instructions fail, data is lost and authorization changes. */
#include <errno.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cf.h"

#define MT_DATA_LOST	0x20
#define AUTH_CHANGED	0x10
#define DATA_LOST	0x08

static int alerts_of(const struct diag_sample *sample)
{
	return sample->trailer[0] & (MT_DATA_LOST | AUTH_CHANGED | DATA_LOST);
}

static void test_failed_instructions(void)
{
	struct perf_event_attr attr = event_attr(CF, 0, 0);
	int fd = event_open(&attr, -1, 1, -1);

	sim_fail(CF, 1, 0);
	event_ioctl(fd, PERF_EVENT_IOC_ENABLE);
	cf_add(0, 1, 5);
	is(event_read(fd), 5, "a failed LCCTL at the start is repeated");
	cf_add(0, 1, 2);
	sim_fail(CF, 1, 0);
	is(event_read(fd), 5, "a failed read changes nothing");
	is(event_read(fd), 7, "and the next makes up for it");
	cf_add(0, 1, 1);
	sim_fail(CF, 3, 0);
	event_ioctl(fd, PERF_EVENT_IOC_DISABLE);
	ok(event_read(fd) == 8 && !pmu_stat(CF, "gaps"), "a failed read at the stop is repeated");

	sim_set(CF, 0, 0, 1, 1000);
	sim_fail(CF, 1000, 0);
	event_ioctl(fd, PERF_EVENT_IOC_ENABLE);
	sim_fail(CF, 0, 0);
	is(pmu_stat(CF, "gaps"), 1, "a start that never succeeds is a gap");
	event_read(fd);
	event_read(fd);
	cf_add(0, 1, 10);
	is(event_read(fd), 18, "... after which counting resumes, and invents nothing");
	close(fd);
}

static void test_failed_start(void)
{
	int fd = hwctr_open(), event = cf_start(0, -1, 0);

	/* CPU 0 needs no LCCTL, so only CPU 1 fails. */
	sim_fail(CF, 1000, 0);
	is(hwctr_try_start(fd, 3, HWCTR_BASIC), -EIO, "START fails if one CPU does");
	sim_fail(CF, 0, 0);
	close(event);
	is(cf_cpu(-1).enabled, 0, "... and is undone on all");
	is(hwctr_try_start(fd, 3, HWCTR_BASIC), 0, "... so that it can be tried again");
	close(fd);
}

static void test_random_failures(void)
{
	uint64_t gaps = pmu_stat(CF, "gaps"), failures = pmu_stat(CF, "failures");
	uint64_t values[3], sampled = 0;
	struct perf_event_attr attr = diag_attr();
	struct diag_event diag = diag_open(&attr, -1, 0);
	int fds[3], session = hwctr_open(), wrong = 0;
	const struct diag_sample *sample;

	cf_group(fds, (unsigned int []){ 0, 1, 128 }, 3, -1, 0);
	cf_set("fail_rate", "5 0 1");
	for (int round = 0; round < 200; round++) {
		event_ioctl(fds[0], PERF_EVENT_IOC_ENABLE);
		wrong += !!hwctr_try_start(session, 1, HWCTR_CRYPTO);
		event_ioctl(diag.fd, PERF_EVENT_IOC_ENABLE);
		cf_add(1, 0, 1);
		cf_add(128, 0, 2);
		cf_add(64, 0, 3);
		wrong += hwctr_read(session)->cpu[0].value[64] != 3;
		event_ioctl(diag.fd, PERF_EVENT_IOC_DISABLE);
		hwctr_ioctl(session, S390_HWCTR_STOP, NULL);
		event_ioctl(fds[0], PERF_EVENT_IOC_DISABLE);
		while ((sample = diag_next(&diag)))
			sampled += sample->sets.value[128];
	}
	cf_set("fail_rate", "0");

	ok(pmu_stat(CF, "failures") > failures + 50 && pmu_stat(CF, "gaps") == gaps,
	   "5%% of the instructions fail");
	ok(!group_read(fds[0], values, 3) && !values[0] && values[1] == 200 && values[2] == 400,
	   "... and events stay exact");
	ok(sampled == 400 && !wrong, "... as do samples and sessions");
	cf_close(fds, 3);
	close(session);
	diag_close(&diag);
}

static void test_unreadable_set(void)
{
	struct diag_event diag = diag_start(-1, 1);
	const struct diag_sample *sample;

	cf_add(64, 1, 4);
	/* Four STCCTMs of the first set, with a QCTRI between each two */
	sim_fail(CF, 4 + 3, 0);
	sample = diag_finish(&diag);
	ok(sample->sets.mask == (HWCTR_ALL & ~HWCTR_BASIC) && sample->sets.value[64] == 4,
	   "a set that cannot be read at the stop leaves the others in the sample");
	is(alerts_of(sample), DATA_LOST, "... which says that data is missing");
	is(pmu_stat("cpum_cf_diag", "gaps"), 1, "... and is accounted as a gap");
}

static void test_loss(const char *file, unsigned int lost, unsigned int kept, int flag)
{
	int fds[] = { cf_start(lost, -1, 1), cf_start(kept, -1, 1) };
	struct diag_event diag = diag_start(-1, 1);
	uint64_t resets = pmu_stat(CF, "resets");
	const struct diag_sample *sample;

	/* Afterwards the counter is higher than before, so only the alert tells. */
	cf_add(lost, 1, 10);
	cf_add(kept, 1, 10);
	event_read(fds[0]);
	cf_set(file, "1");
	cf_add(lost, 1, 500);
	ok(event_read(fds[0]) == 10 && pmu_stat(CF, "resets") == resets + 1,
	   "%s: the interval adds nothing, and is accounted", file);
	cf_add(lost, 1, 1);
	ok(event_read(fds[0]) == 11 && event_read(fds[1]) == 10, "%s: counting goes on", file);
	sample = diag_finish(&diag);
	ok(alerts_of(sample) == flag && !sample->sets.value[lost] && sample->sets.value[kept] == 10,
	   "%s: a sample is flagged", file);
	cf_close(fds, 2);
}

static void test_withdrawal(const char *how)
{
	int session = hwctr_start(2, HWCTR_BASIC | HWCTR_CRYPTO), fds[2], other;
	const struct diag_sample *sample;
	struct diag_event diag;
	uint64_t values[2];

	cf_group(fds, (unsigned int []){ 0, 64 }, 2, -1, 1);
	event_ioctl(fds[0], PERF_EVENT_IOC_ENABLE);
	cf_add(64, 1, 3);
	group_read(fds[0], values, 2);
	diag = diag_start(-1, 1);

	cf_set("authorization", "27");
	cf_add(0, 1, 5);
	sample = diag_finish(&diag);
	ok(sample->sets.mask == 0x27 && sample->sets.value[0] == 5 &&
	   alerts_of(sample) == (AUTH_CHANGED | DATA_LOST), "%s: a sample has the other sets", how);
	is(hwctr_read(session)->cpu[1].mask, HWCTR_BASIC, "%s: so has a READ", how);
	for (int i = 0; i < 4; i++)
		group_read(fds[0], values, 2);
	ok(!group_read(fds[0], values, 2) && values[0] == 5 && values[1] == 3,
	   "%s: a group stays readable", how);
	other = cf_start(128, -1, 1);
	is(cf_cpu(1).active, HWCTR_BASIC | HWCTR_EXTENDED, "%s: other sets still start", how);

	cf_set("authorization", "2f");
	group_read(fds[0], values, 2);
	cf_add(64, 1, 4);
	ok(!group_read(fds[0], values, 2) && values[1] == 7, "%s: the set comes back", how);
	cf_close(fds, 2);
	cf_close((int []){ session, other }, 2);
}

/* Unlike the others, this set runs on while it is not ours. */
static void test_mt_withdrawal(void)
{
	int fd = cf_start(448, -1, 1);

	cf_add(448, 1, 3);
	event_read(fd);
	cf_set("authorization", "0f");
	event_read(fd);
	cf_add(448, 1, 1000);
	cf_set("authorization", "2f");
	event_read(fd);
	cf_add(448, 1, 4);
	is(event_read(fd), 7, "the MT set comes back without what it counted meanwhile");
	close(fd);
}

static void test_withdrawal_while_offline(void)
{
	int session = hwctr_start(2, HWCTR_BASIC | HWCTR_CRYPTO);
	uint64_t failures = pmu_stat(CF, "failures");

	cpu_set_online(1, false);
	cf_set("authorization", "27");
	cpu_set_online(1, true);
	ok(cf_cpu(1).active == HWCTR_BASIC && pmu_stat(CF, "failures") == failures,
	   "a CPU that has missed an alert asks before it loads its control word");
	close(session);
	cf_set("authorization", "2f");
}

/* The alert has not arrived, so the next LCCTL names the withdrawn set. */
static void test_stale_control_word(const char *traps)
{
	struct perf_event_attr attr = event_attr(CF, 0, 0);
	int fds[] = { cf_start(64, -1, 1), event_open(&attr, -1, 1, -1) };

	cf_set("lcctl_traps", traps);
	cf_set("authorization", "27");
	event_ioctl(fds[1], PERF_EVENT_IOC_ENABLE);
	cf_add(0, 1, 6);
	is(event_read(fds[1]), 6, "an LCCTL refused with %s is repeated without the lost set",
	   *traps == '1' ? "an exception" : "cc 3");
	cf_close(fds, 2);
	cf_set("authorization", "2f");
}

static void test_unauthorized(void)
{
	struct perf_event_attr attr = event_attr(CF, 64, 0), diag = diag_attr();
	int session = hwctr_open(), fds[2];
	uint64_t lcctl;
	pid_t child;

	attr.inherit = 1;
	diag.inherit = 1;
	fds[0] = event_open(&attr, 0, -1, -1);
	fds[1] = event_open(&diag, 0, -1, -1);
	cf_set("authorization", "0");
	child = fork();
	if (!child)
		_exit(0);
	ok(fds[0] >= 0 && fds[1] >= 0 && child > 0 && wait(NULL) == child,
	   "a task whose events lost their sets can still fork");
	cf_close(fds, 2);
	is(event_refusal(diag, -1, 1), EINVAL, "cpum_cf_diag needs some authorized set");

	cf_set("authorization", "2");
	lcctl = cf_cpu(-1).lcctl;
	is(event_refusal(attr, -1, 1), ENOENT, "an open sees a withdrawal without an alert");
	is(hwctr_try_start(session, 3, HWCTR_BASIC | HWCTR_CRYPTO), -EIO, "so does START");
	is(cf_cpu(-1).lcctl, lcctl, "... before any LCCTL");
	ok(strstr(file_text("/proc/service_levels"),
		  "CPU-MF: Counter facility: version=3.6 authorization=0002"),
	   "so does /proc/service_levels");

	cf_set("authorization", "2f");
	fds[0] = cf_start(64, -1, 1);
	cf_add(64, 1, 2);
	is(event_read(fds[0]), 2, "and a new authorization is usable at once");
	cf_close((int []){ fds[0], session }, 2);
}

static void test_unload(void)
{
	int fd = cf_start(0, -1, 1);

	sim_fail(CF, 1000, 0);
	close(fd);
	sim_fail(CF, 0, 0);
	is(cf_cpu(1).active, HWCTR_BASIC, "a set runs on after a stop that failed");
	must("rmmod fwpmu_cpum_cf");
	is(cf_cpu(1).active, 0, "... until the driver unloads");
}

static void test_failed_load(void)
{
	sim_fail(CF, 1000, 0);
	log_mark();
	ok(sh("insmod /modules/fwpmu_cpum_cf.ko 2>/dev/null") && access(PMU_DIR "/" CF, F_OK) &&
	   !sh("rmmod fwpmu_sim"), "a load without an answer to QCTRI leaves nothing behind");
	ok(log_count("does not answer") == 1 && log_count("cpum_cf:") == 1,
	   "... and logs only its cause");
}

int main(void)
{
	pin_to_cpu(0);
	cf_load("");
	set_checkpoint_ms(0);
	test_failed_instructions();
	test_failed_start();
	test_random_failures();
	test_unreadable_set();
	test_loss("lose_data", 1, 448, DATA_LOST);
	test_loss("lose_mt_data", 449, 1, MT_DATA_LOST);
	test_withdrawal("withdrawn");
	test_mt_withdrawal();
	test_withdrawal_while_offline();

	cf_set("alerts", "0");
	test_withdrawal("withdrawn silently");
	test_stale_control_word("0");
	test_stale_control_word("1");
	test_unauthorized();
	test_unload();
	test_failed_load();
	return done_testing();
}
