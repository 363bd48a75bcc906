// SPDX-License-Identifier: GPL-2.0
/* Our firmware calls alone, which depend on the kernel's perf core.  It needs no peer. */
#include <sys/utsname.h>

#include "../../tests/hv_24x7/machine.h"
#include "cf.h"

static struct events events;

static void print_row(const char *name, double calls)
{
	printf("%-48s %8.0f\n", name, calls);
}

static uint64_t open_to_close(const char *model)
{
	uint64_t before = sim_calls(model);

	open_events(&events, false);
	ioctl_events(&events, PERF_EVENT_IOC_ENABLE);
	ioctl_events(&events, PERF_EVENT_IOC_DISABLE);
	close_events(&events);
	return sim_calls(model) - before;
}

static void measure_cpum_cf(void)
{
	print_row("cpum_cf: a group of 32 switches out and in", cf_switch_cost(32).instructions);
	print_row("cpum_cf: reading that group", cf_read_cost(32).instructions);
	events = (struct events){ .pmu = CF };
	for (; events.count < 32; events.count++)
		events.config[events.count] = 128 + events.count;
	print_row("cpum_cf: 32 ungrouped, from open to close", open_to_close(CF));
}

static void measure_kvm_hv(void)
{
	must("modprobe fwpmu_kvm_hv");
	events = (struct events){ .pmu = "kvm-hv", .count = 5, .config = { 0, 1, 2, 3, 4 } };
	print_row("kvm-hv: 5 ungrouped, from open to close", open_to_close("kvm-hv"));
}

static uint64_t settled_read(int names, int cores, bool grouped)
{
	uint64_t before, calls;

	choose_named(&events, MODEL, names, cores);
	open_events(&events, grouped);
	for (unsigned int i = 0; i < (grouped ? 1 : events.count); i++)
		event_ioctl(events.fd[i], PERF_EVENT_IOC_ENABLE);
	await_rectangles(&events, grouped, "offsets");
	count_right(&events, grouped, 0);
	before = sim_calls(MODEL);
	count_right(&events, grouped, 0);
	calls = sim_calls(MODEL) - before;
	close_events(&events);
	return calls;
}

static void measure_hv_24x7(void)
{
	/* Under emulation a tick outlasts the default. */
	load_driver(catalog_of_253(), "read_ahead_ms=3600000");
	choose_named(&events, MODEL, 253, 1);
	print_row("hv_24x7: 253 ungrouped, from open to close", open_to_close(MODEL));
	print_row("hv_24x7: reading a group of 1,000", settled_read(250, 4, true));
	print_row("hv_24x7: a tick of 2,024 ungrouped", settled_read(253, 8, false));
}

int main(void)
{
	struct utsname system;

	uname(&system);
	printf("%s %s\n", system.release, system.machine);
	pin_to_cpu(0);
	start_simulator("frozen=1");
	must("modprobe fwpmu_cpum_cf");
	measure_cpum_cf();
	measure_kvm_hv();
	measure_hv_24x7();
	return 0;
}
