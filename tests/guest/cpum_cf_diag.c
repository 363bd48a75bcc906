// SPDX-License-Identifier: GPL-2.0
/* The cpum_cf_diag PMU on a healthy machine. */
#include <endian.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "cf.h"

#define RATE		"/sys/module/fwpmu_cpum_cf/parameters/diag_rate"
#define SECONDS_TO_1970	2208988800LL

#define OPENS(change, result) do {						\
	struct perf_event_attr attr = diag_attr();				\
										\
	attr.remove_on_exec = sigtrap_known;					\
	attr.change;								\
	is(event_refusal(attr, 0, -1), result, "an event with " #change);		\
} while (0)

static void test_attributes(void)
{
	bool sigtrap_known = kernel_has("ATTR_SIGTRAP");

	is_str(file_text(PMU_DIR "/cpum_cf_diag/events/CF_DIAG"), "event=0xbc000", "the name");
	OPENS(config = 0, ENOENT);
	OPENS(exclude_kernel = 1, EOPNOTSUPP);
	OPENS(exclude_user = 1, EOPNOTSUPP);
	OPENS(exclude_hv = 1, EOPNOTSUPP);
	if (sigtrap_known)
		OPENS(sigtrap = 1, EOPNOTSUPP);
	else
		skip("this kernel has no sigtrap", "an event with sigtrap = 1");
	OPENS(sample_type = PERF_SAMPLE_IP, EOPNOTSUPP);
	OPENS(sample_type = PERF_SAMPLE_CPU, 0);
	OPENS(exclude_guest = 1, 0);
}

static uint64_t field(const struct diag_sample *sample, int offset)
{
	uint64_t value;

	memcpy(&value, sample->trailer + offset, sizeof(value));
	return be64toh(value);
}

static void test_sample(void)
{
	const struct diag_sample *sample;
	struct diag_event diag;
	time_t begun = time(NULL), stopped;

	sim_set(CF, 1, 0, 1, -10ULL);
	diag = diag_start(-1, 1);
	cf_add(1, 1, 15);
	cf_add(32, 1, 2);
	cf_add(83, 1, 3);
	cf_add(287, 1, 4);
	cf_add(495, 1, 5);
	is(event_read(diag.fd), 0, "reading the event does nothing");
	sample = diag_finish(&diag);

	is(sample->size, 1996, "a sample of five sets");
	is(sample->sets.value[1], 15, "from 2^64 - 10 to 5 is 15");
	ok(sample->sets.value[32] == 2 && sample->sets.value[83] == 3 &&
	   sample->sets.value[287] == 4 && sample->sets.value[495] == 5, "each set has its counts");
	is(sample->trailer[0], (uint32_t)field(sample, 8) ? 0xc0 : 0x80, "the trailer's flags");
	is(field(sample, 8) >> 32, 0x00030006, "its versions");
	is(field(sample, 56) >> 48, 0x8561, "its machine type");
	stopped = (field(sample, 16) >> 12) / 1000000 - SECONDS_TO_1970;
	ok(field(sample, 48) < field(sample, 24) && field(sample, 24) < field(sample, 16) &&
	   stopped >= begun - 2 && stopped <= time(NULL) + 2, "its times: boot, start, stop");
	is(cf_cpu(-1).enabled, 0, "the sets are off again");
	ok(pmu_stat("cpum_cf_diag", "last_read"), "the read is accounted");
}

static void test_two_events(void)
{
	struct diag_event early = diag_start(-1, 1), late;

	cf_add(0, 1, 100);
	late = diag_start(-1, 1);
	cf_add(0, 1, 1);
	is(diag_finish(&late)->sets.value[0], 1, "the later of two events on a CPU has its counts");
	cf_add(0, 1, 10);
	event_ioctl(early.fd, PERF_EVENT_IOC_DISABLE);

	/* Enabling the later one made perf stop and restart this one. */
	for (uint64_t sum = 0;;) {
		const struct diag_sample *sample = diag_next(&early);

		if (!sample) {
			is(sum, 111, "and so has the earlier");
			break;
		}
		sum += sample->sets.value[0];
	}
	diag_close(&early);
}

struct tally {
	uint64_t samples;
	uint64_t sum;
};

static void drain(struct diag_event *diag, struct tally *tally)
{
	const struct diag_sample *sample;

	while ((sample = diag_next(diag))) {
		tally->samples++;
		tally->sum += sample->sets.value[0];
	}
}

static void test_ticks(void)
{
	struct perf_event_attr attr = diag_attr();
	struct tally tally = {};
	struct diag_event diag;
	uint64_t added = 0;

	attr.freq = 1;
	attr.sample_freq = 100;
	diag = diag_open(&attr, -1, 0);
	event_ioctl(diag.fd, PERF_EVENT_IOC_ENABLE);
	for (; tally.samples < 5 && added < 100000; added++) {
		cf_add(0, 0, 1);
		drain(&diag, &tally);
	}
	ok(tally.samples >= 5, "in frequency mode the ticks give samples");
	event_ioctl(diag.fd, PERF_EVENT_IOC_DISABLE);
	drain(&diag, &tally);
	is(tally.sum, added, "... with nothing lost between them");
	is(event_read(diag.fd), tally.samples, "... and the count is their number");
	diag_close(&diag);
}

static void test_inherit(void)
{
	struct perf_event_attr attr = diag_attr();
	struct tally tally = {};
	struct diag_event diag;

	attr.inherit = 1;
	diag = diag_open(&attr, 0, 0);
	event_ioctl(diag.fd, PERF_EVENT_IOC_ENABLE);
	cf_add(0, 0, 1);
	if (!fork()) {
		cf_add(0, 0, 20);
		_exit(0);
	}
	wait(NULL);
	event_ioctl(diag.fd, PERF_EVENT_IOC_DISABLE);
	drain(&diag, &tally);
	is(tally.sum, 21, "a task and its child are sampled");
	diag_close(&diag);
}

static void one_stretch(struct diag_event *diag)
{
	event_ioctl(diag->fd, PERF_EVENT_IOC_ENABLE);
	cf_add(0, 0, 1);
	event_ioctl(diag->fd, PERF_EVENT_IOC_DISABLE);
}

static void test_no_period(void)
{
	struct perf_event_attr attr = diag_attr();
	struct diag_event diag;

	attr.sample_period = 0;
	diag = diag_open(&attr, -1, 0);
	one_stretch(&diag);
	ok(event_read(diag.fd) == 1 && !diag_next(&diag), "period 0 counts stops, without samples");
	diag_close(&diag);
}

static void test_rate_limit(void)
{
	struct perf_event_attr attr = diag_attr();
	struct diag_event diag = diag_open(&attr, -1, 0);
	struct tally tally = {};
	uint64_t stops;

	file_write(RATE, "1");
	for (stops = 0; stops < tally.samples + 5 && stops < 10000; stops++) {
		one_stretch(&diag);
		drain(&diag, &tally);
	}
	ok(tally.samples < stops, "diag_rate holds samples back");
	file_write(RATE, "100000");
	one_stretch(&diag);
	drain(&diag, &tally);
	is(tally.sum, stops + 1, "... and later samples carry their counts");
	diag_close(&diag);
}

static void test_time_off(void)
{
	int holder = cf_start(0, -1, 1);
	struct diag_event diag = diag_start(-1, 1);

	event_ioctl(diag.fd, PERF_EVENT_IOC_DISABLE);
	diag_next(&diag);
	cf_add(1, 1, 1000);
	event_ioctl(diag.fd, PERF_EVENT_IOC_ENABLE);
	cf_add(1, 1, 5);
	is(diag_finish(&diag)->sets.value[1], 5, "what a set counts while the event is off is left out");
	close(holder);
}

int main(void)
{
	pin_to_cpu(0);
	cf_load("");
	test_time_off();
	test_attributes();
	test_sample();
	test_two_events();
	test_ticks();
	test_inherit();
	test_no_period();
	test_rate_limit();
	return done_testing();
}
