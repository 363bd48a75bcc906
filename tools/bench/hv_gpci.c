// SPDX-License-Identifier: GPL-2.0
/* The 16 counters of 1,000 partitions.  Documentation/figures.md has the method. */
#include "../../tests/hv_gpci/events.h"
#include "stretch.h"

#define PER_GROUP	2000
#define ROWS		24

static struct set set;
static const char *pmu, *names[ROWS];
static double cells[ROWS][2];
static unsigned int column, row;

static void note(const char *name, double value)
{
	names[row] = name;
	cells[row++][column] = value;
}

/* The in-tree driver makes 150,000 calls to start and stop these, which small replies make bearable. */
static void start_all(bool by_partition, bool as_groups)
{
	set_choose(&set, 1000, by_partition);
	set_file(TOTALS("room"), column ? "4096" : "112");
	set_open(&set, pmu, PER_GROUP, as_groups);
	set_ioctl(&set, PERF_EVENT_IOC_ENABLE);
	set_file(TOTALS("room"), "4096");
}

static void close_all(void)
{
	set_file(TOTALS("room"), column ? "4096" : "112");
	set_close(&set);
	set_file(TOTALS("room"), "4096");
}

static void measure_tick(const char *name)
{
	double time = now_seconds();
	uint64_t calls = set_read(&set);

	time = 1e3 * (now_seconds() - time);
	note(name, calls);
	note("... ms of CPU", time);
}

static void measure_background(void)
{
	double undisturbed = spin(1), turns;

	set_checkpoint_ms(1);
	begin_stretch();
	turns = spin(1);
	note("nobody reads: longest stretch, ms", end_stretch());
	note("... background work, % of the CPU", 100 * (1 - turns / undisturbed));
	set_checkpoint_ms(0);
}

static void measure_group_stretch(const char *name)
{
	begin_stretch();
	group_read(set.fd[0], set.values, PER_GROUP);
	note(name, end_stretch());
}

static void measure(void)
{
	uint64_t calls = sim_calls(GPCI);
	double time;

	set_choose(&set, 1, true);
	set.count = 1;
	set_open(&set, pmu, 1, false);
	set_ioctl(&set, PERF_EVENT_IOC_ENABLE);
	set_read(&set);
	time = now_seconds();
	event_read(set.fd[0]);
	time = 1e3 * (now_seconds() - time);
	set_close(&set);
	note("one event, read twice, open to close: calls", sim_calls(GPCI) - calls);
	note("... ms of CPU for a read", time);

	start_all(true, false);
	measure_tick("read singly, by partition: calls");
	measure_background();
	close_all();

	start_all(false, true);
	measure_tick("read as 8 groups, by request: calls");
	measure_group_stretch("a group of 2000: longest stretch, ms");
	set_file(MACHINE("stop"), "2-999");
	measure_group_stretch("... with 998 partitions stopped");
	set_file(MACHINE("start"), "2-999");
	sim_fail(GPCI, 1000000, 1);
	measure_group_stretch("... with firmware busy");
	sim_fail(GPCI, 0, 0);
	close_all();

	start_all(true, true);
	measure_tick("read as 8 groups, by partition: calls");
	close_all();
}

int main(void)
{
	must("modprobe fwpmu_sim && modprobe irq_watch");
	must("modprobe in_tree_hv_gpci && modprobe fwpmu_hv_gpci prefix=fw_");
	set_file(MACHINE("partitions"), "1000");
	set_checkpoint_ms(0);
	pin_to_cpu(0);

	for (column = 0; column < 2; column++) {
		pmu = column ? "fw_" GPCI : GPCI;
		row = 0;
		measure();
	}
	printf("%-46s %10s %10s\n", "16 counters of 1,000 partitions; 38 calls fit", "in-tree", "ours");
	for (unsigned int i = 0; i < row; i++)
		printf("%-46s %10.2f %10.2f\n", names[i], cells[i][0], cells[i][1]);
	return 0;
}
