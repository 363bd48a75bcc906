// SPDX-License-Identifier: GPL-2.0
/* What happens to the machine under the workers. */
#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "stress.h"

#define H_BUSY		1
#define ATTEMPTS	2000

static void let_pass(unsigned long ops)
{
	unsigned long until = shared->ops + ops;

	while (running() && shared->ops < until)
		usleep(20000);
}

/* One CPU at a time, so that each chip keeps one. */
static void hotplug(void)
{
	int cpu;

	do
		cpu = pick(cpus);
	while (cpu == STABLE_CPU || (!cpu && access("/sys/devices/system/cpu/cpu0/online", F_OK)));

	shared->cpu_seq[cpu]++;
	shared->hotplug_seq++;
	cpu_set_online(cpu, false);
	shared->hotplug_seq++;
	let_pass(300);
	cpu_set_online(cpu, true);
	shared->cpu_seq[cpu]++;
	tally(HOTPLUGS);
}

static void burst(void)
{
	sim_fail(driver_names[pick(DRIVERS)].model, 1 + pick(12), pick(2) ? H_BUSY : 0);
	tally(BURSTS);
}

static void unload_in_use(void)
{
	static const uint64_t configs[DRIVERS] = { [HV_24X7] = 2, [HV_GPCI] = 0xf0, [IMC] = 0x2000 };
	enum driver driver = pick(DRIVERS);
	struct perf_event_attr attr = event_attr(driver_names[driver].pmu, configs[driver],
						 driver == HV_GPCI ? GPCI_LENGTH : 0);
	int attempt, fd;

	/* Firmware's failures can fail an open, and a short run comes here only once. */
	for (attempt = 0; (fd = event_open(&attr, -1, STABLE_CPU, -1)) < 0; attempt++)
		if (attempt == ATTEMPTS / 20)
			bail("%s opens no event", driver_names[driver].pmu);

	if (module_unload(driver_names[driver].module) == EWOULDBLOCK &&
	    module_unload("fwpmu_sim") == EWOULDBLOCK)
		tally(REFUSED_UNLOADS);
	else
		wrong("%s or the simulator was unloaded under an event", driver_names[driver].module);
	close(fd);
}

/* The workers let go of the driver, but keep trying to open its events. */
static void reload(void)
{
	enum driver driver = pick(DRIVERS);
	int attempt;

	shared->reload_seq[driver]++;
	/* While each lock gives a sample, the tracer can take a minute to notice. */
	while (shared->traced_groups[driver] && !shared->tallies[WRONG])
		usleep(10000);
	for (attempt = 0; module_unload(driver_names[driver].module); attempt++) {
		if (attempt == ATTEMPTS)
			bail("%s stays in use", driver_names[driver].module);
		usleep(10000);
	}
	for (attempt = 0; module_load(driver_names[driver].module); attempt++)
		if (attempt == ATTEMPTS / 20)
			bail("%s does not load again", driver_names[driver].module);

	shared->type[driver] = event_attr(driver_names[driver].pmu, 0, 0).type;
	shared->reload_seq[driver]++;
	tally(RELOADS);
}

static void tell_hypervisor(const char *file, const char *text)
{
	char path[128];

	snprintf(path, sizeof(path), SIM_DIR "/hv_24x7/%s", file);
	if (file_write(path, "%s", text))
		bail("cannot write %s to %s", text, path);
}

/* Under each way that firmware may have of saying so */
static void stop_partition(void)
{
	static const char *const quirks[] = { "none", "absent-fails", "absent-empties" };
	int lpar = 2 + pick(LPARS - 1);
	char name[16];

	sprintf(name, "%d", lpar);
	tell_hypervisor("quirks", quirks[pick(ARRAY_SIZE(quirks))]);
	shared->lpar_seq[lpar]++;
	tell_hypervisor("stop", name);
	let_pass(500 + pick(2000));
	if (!pick(4))
		hotplug();
	tell_hypervisor("start", name);
	shared->lpar_seq[lpar]++;
	tally(PARTITION_STOPS);
}

static void reconfigure(void)
{
	shared->reconfigure_seq++;
	tell_hypervisor("reconfigure", "1");
	shared->reconfigure_seq++;
	tally(RECONFIGURATIONS);
}

static void migrate(void)
{
	shared->migration_seq++;
	tell_hypervisor("migrate", pick(2) ? "lower" : "higher");
	shared->migration_seq++;
	tally(MIGRATIONS);
}

static void change_checkpoint(void)
{
	static const int periods[] = { 20, 10000, 200, 0 };

	set_checkpoint_ms(periods[shared->tallies[CHECKPOINT_CHANGES] % ARRAY_SIZE(periods)]);
	tally(CHECKPOINT_CHANGES);
}

/* First each kind in quick succession, for a short run; then so that groups live through several. */
void chaos(void)
{
	static void (*const mischief[])(void) = {
		change_checkpoint, hotplug, burst, reconfigure, stop_partition, unload_in_use, burst,
		migrate, reload, burst, reconfigure, stop_partition,
	};
	unsigned int turn;

	for (turn = 0; running(); turn++) {
		mischief[turn % ARRAY_SIZE(mischief)]();
		if (turn == ARRAY_SIZE(mischief) - 1)
			shared->mischief_due = false;
		let_pass(pick(shared->mischief_due ? 400 : 2000));
	}
}
