// SPDX-License-Identifier: GPL-2.0
/*
 * The longest time with interrupts off, with 24,000 events on the largest
 * machine.  Documentation/figures.md has the method.  An argument picks one PMU.
 */
#include <sys/ioctl.h>

#include "../../tests/hv_24x7/machine.h"
#include "stretch.h"

#define EVENTS		24000
#define PER_VCPU	12
/* Enabling ungrouped events takes perf a time that grows with their square. */
#define PER_GROUP	2000
#define ROWS		24

static const char *pmu;
static unsigned int column, row;
static const char *names[ROWS];
static char cells[ROWS][2][16];

static uint64_t config[EVENTS], lpar[EVENTS];
static int fds[EVENTS];

static void choose_events(void)
{
	unsigned int partition = 1, vcpu = 0, count = 0, i;

	while (count < EVENTS) {
		if (file_write(KNOB("counter"), "get %u %u 0", vcpu << 16 | 3, partition)) {
			if (!vcpu)
				bail("the machine has too few virtual CPUs");
			partition++;
			vcpu = 0;
			continue;
		}
		for (i = 0; i < PER_VCPU; i++, count++) {
			config[count] = config_of(3 + i % 4, vcpu, paired_offset(i / 4));
			lpar[count] = partition;
		}
		vcpu++;
	}
}

/* Returns the leader.  With @as_group they are read as one, else singly. */
static int open_group(unsigned int first, unsigned int count, int leader, bool as_group)
{
	struct perf_event_attr attr = event_attr(pmu, 0, 0);

	attr.read_format = as_group ? PERF_FORMAT_GROUP : 0;
	for (unsigned int i = first; i < first + count; i++) {
		attr.config = config[i];
		attr.config1 = lpar[i];
		attr.disabled = leader < 0;
		fds[i] = event_open(&attr, -1, 0, leader);
		if (fds[i] < 0)
			bail("cannot open event %u: %s", i, strerror(-fds[i]));
		leader = leader < 0 ? fds[i] : leader;
	}
	return leader;
}

static void close_all(unsigned int count)
{
	while (count--)
		close(fds[count]);
}

static void note(const char *name, bool worked, double value)
{
	names[row] = name;
	snprintf(cells[row++][column], sizeof(cells[0][0]), worked ? "%.2f" : "fails", value);
}

static void end(const char *name, bool worked)
{
	note(name, worked, end_stretch());
}

static void measure_background(const char *stall, const char *share, double undisturbed)
{
	double turns;

	set_checkpoint_ms(1);
	begin_stretch();
	turns = spin(4);
	end(stall, true);
	note(share, true, 100 * (1 - turns / undisturbed));
	set_checkpoint_ms(0);
}

/* The in-tree driver makes a call for each, and one is like the other. */
static void measure_reads(const char *name)
{
	begin_stretch();
	for (unsigned int i = 0; i < (column ? EVENTS : PER_GROUP); i++)
		event_read(fds[i]);
	end(name, true);
}

static void measure_many(void)
{
	double undisturbed;
	unsigned int i;

	for (i = 0; i < EVENTS; i += PER_GROUP)
		open_group(i, PER_GROUP, -1, false);
	undisturbed = spin(1);
	for (i = 0; i < EVENTS; i += PER_GROUP)
		event_ioctl(fds[i], PERF_EVENT_IOC_ENABLE);

	measure_reads("a read of each, the first");
	measure_reads("a read of each, the second");
	measure_background("nobody reads", "... background work, % of the CPU", undisturbed);

	set_file(KNOB("quirks"), "absent-fails");
	set_file(KNOB("stop"), "2-1000");
	measure_background("999 partitions stopped: nobody reads",
			   "... background work, % of the CPU", undisturbed);
	set_file(KNOB("start"), "2-1000");
	for (i = 0; i < EVENTS; i += PER_GROUP)
		event_ioctl(fds[i], PERF_EVENT_IOC_DISABLE);
	for (i = 0; i < EVENTS; i += PER_GROUP)
		event_ioctl(fds[i], PERF_EVENT_IOC_ENABLE);
	set_file(KNOB("stop"), "2-1000");
	measure_reads("999 partitions stopped: a read of each");
	set_file(KNOB("start"), "2-1000");
	set_file(KNOB("quirks"), "none");

	for (i = 0; i < EVENTS; i += PER_GROUP)
		event_ioctl(fds[i], PERF_EVENT_IOC_DISABLE);
	close_all(EVENTS);
}

static bool read_group(int fd)
{
	static uint64_t values[PER_GROUP + 2];

	return read(fd, values, sizeof(values)) > 0;
}

static void measure_group_read(const char *name, int fd)
{
	begin_stretch();
	end(name, read_group(fd));
}

static void measure_groups(void)
{
	struct perf_event_attr attr = event_attr("software", PERF_COUNT_SW_DUMMY, 0);
	int leader = open_group(0, 120, -1, true);

	event_ioctl(leader, PERF_EVENT_IOC_ENABLE);
	measure_group_read("a group of 120", leader);
	sim_fail(MODEL, 1000000, H_BUSY);
	measure_group_read("a group of 120, firmware busy", leader);
	sim_fail(MODEL, 0, 0);
	close_all(120);

	attr.read_format = PERF_FORMAT_GROUP;
	leader = open_group(0, 120, event_open(&attr, -1, 0, -1), true);
	event_ioctl(leader, PERF_EVENT_IOC_ENABLE);
	measure_group_read("the same under a software leader", leader);
	close_all(120);
	close(leader);

	/* A read without one of its members costs the group its plan. */
	leader = open_group(0, PER_GROUP, -1, true);
	event_ioctl(leader, PERF_EVENT_IOC_ENABLE);
	event_ioctl(fds[1], PERF_EVENT_IOC_DISABLE);
	read_group(leader);
	event_ioctl(fds[1], PERF_EVENT_IOC_ENABLE);
	measure_group_read("a group of 2000, to be planned", leader);
	measure_group_read("a group of 2000, planned", leader);
	event_ioctl(leader, PERF_EVENT_IOC_DISABLE);
	close_all(PER_GROUP);
}

int main(int argc, char **argv)
{
	static const char *const pmus[] = { "hv_24x7", "fw_hv_24x7" };
	struct rlimit files = { 2 * EVENTS, 2 * EVENTS };

	if (setrlimit(RLIMIT_NOFILE, &files))
		bail("cannot have more files: %m");
	must("fwpmu sim start --machine e1080 --drivers both 2>/dev/null");
	must("modprobe irq_watch");
	set_checkpoint_ms(0);
	choose_events();

	for (column = 0; column < 2; column++) {
		pmu = pmus[column];
		if (argc > 1 && strcmp(argv[1], pmu))
			continue;
		row = 0;
		measure_many();
		measure_groups();
	}

	printf("%-42s %8s %8s\n", "longest time with interrupts off, ms", "in-tree", "ours");
	for (unsigned int i = 0; i < row; i++)
		printf("%-42s %8s %8s\n", names[i], cells[i][0], cells[i][1]);
	return 0;
}
