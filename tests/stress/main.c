// SPDX-License-Identifier: GPL-2.0
/*
 * Random operations on all PMUs from several processes, while another takes
 * CPUs, firmware, partitions and modules away, and one more samples our events
 * from tracepoints.  The machine is frozen and each process has counters to
 * itself, so what the simulator was told to add is the whole truth.
 *
 * SEED and OPS come from the environment, and TRACE=0 leaves out the sampling.
 * The seed fixes what each process chooses, but not how the processes interleave.
 */
#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "stress.h"

#define OPS_A_ROUND	100000
#define FAIL_PERCENT	5
#define PROCESSES	(WORKERS + 2)

static const char *const tally_names[TALLIES] = {
	[EXACT_KVM_HV]		= "exact kvm-hv reads",
	[EXACT_HV_24X7]		= "exact hv_24x7 reads",
	[EXACT_HV_GPCI]		= "exact hv_gpci reads",
	[EXACT_IMC]		= "exact nest reads",
	[EXACT_CPUM_CF]		= "exact cpum_cf reads",
	[EXACT_HWCTR]		= "exact hwctr reads",
	[EXACT_DIAG]		= "exact cpum_cf_diag samples",
	[EXACT_LARGE]		= "exact reads of a group of hundreds",
	[HOTPLUGS]		= "CPUs taken offline",
	[BURSTS]		= "spells of busy or failing firmware",
	[RELOADS]		= "drivers reloaded",
	[REFUSED_UNLOADS]	= "unloads refused",
	[PARTITION_STOPS]	= "partitions stopped and started",
	[RECONFIGURATIONS]	= "reconfigurations",
	[MIGRATIONS]		= "partition migrations",
	[CHECKPOINT_CHANGES]	= "changes of checkpoint_ms",
	[FAILED_OPENS]		= "opens that failed with cause",
	[EXACT_BESIDE_STOPPED]	= "exact reads of a group with a stopped partition",
	[EXACT_AFTER_LAG]	= "exact reads after a place was set aside",
	[LAGGING]		= "reads that waited for such a place",
	[GAP]			= "retries used up at a start or stop",
	[FAILED_RESET]		= "failed RESET read",
	[EARLY_RESET]		= "RESET served by read-ahead",
	[SOURCE_RESET]		= "source reset",
	[WENT_OFFLINE]		= "the event's CPU went offline",
	[RE_ENABLED]		= "re-enabled by a move to another CPU",
};

struct shared *shared;
int cpus;
bool shared_sw_context;
static bool tracing;

static unsigned long from_env(const char *name, unsigned long fallback)
{
	const char *text = getenv(name);

	return text && *text ? strtoul(text, NULL, 0) : fallback;
}

static void work(int worker)
{
	while (running()) {
		unsigned int choice = pick(100);

		if (choice < 80)
			shared->ops += group_spell(worker);
		else if (choice < 90)
			shared->ops += session_spell(worker);
		else
			shared->ops += diag_spell(worker);
		groups_let_go();
		session_let_go();
	}
	groups_close();
}

static void load(unsigned long seed)
{
	char path[128];
	int driver;

	must("fwpmu sim start --frozen");
	must("echo %d >" SIM_DIR "/hv_24x7/partitions", GPCI_LPARS);
	for (driver = 0; driver < DRIVERS; driver++) {
		shared->type[driver] = event_attr(driver_names[driver].pmu, 0, 0).type;
		snprintf(path, sizeof(path), SIM_DIR "/%s/fail_rate", driver_names[driver].model);
		if (file_write(path, "%d 0 %lu", FAIL_PERCENT, seed + driver))
			bail("cannot write %s", path);
	}
}

static void play_round(unsigned long seed)
{
	int i, status;

	load(seed);
	if (tracing)
		hold_tracepoints();
	shared->mischief_due = true;
	shared->tracing_due = tracing;
	for (i = 0; i < PROCESSES; i++) {
		if (fork())
			continue;
		srandom(seed * PROCESSES + i);
		if (i < WORKERS)
			work(i);
		else if (i == WORKERS)
			chaos();
		else if (tracing)
			trace();
		_exit(0);
	}

	while (wait(&status) > 0) {
		if (status) {
			wrong("a process ended with status %#x", status);
			shared->ops_limit = 0;
			shared->mischief_due = false;
			shared->tracing_due = false;
		}
	}
	release_tracepoints();
	must("fwpmu sim stop");
}

int main(void)
{
	unsigned long seed = from_env("SEED", 1), ops = from_env("OPS", 100000), round = 0;
	time_t start = time(NULL);
	int i;

	tracing = from_env("TRACE", 1);
	cpus = cpu_count();
	shared_sw_context = !kernel_has("PMU_CONTEXT");
	shared = mmap(NULL, sizeof(*shared), PROT_READ | PROT_WRITE,
		      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	if (shared == MAP_FAILED || cpus < 4 || cpus > MAX_CPUS)
		bail("needs shared memory and 4 to %d CPUs", MAX_CPUS);

	while (shared->ops < ops && !shared->tallies[WRONG]) {
		shared->ops_limit = shared->ops + OPS_A_ROUND;
		if (shared->ops_limit > ops)
			shared->ops_limit = ops;
		play_round(seed * 1000 + round++);
		diag("%lu operations in %ld s", shared->ops, (long)(time(NULL) - start));
	}

	diag("seed %lu, %d%% of firmware calls failing", seed, FAIL_PERCENT);
	for (i = 0; i <= FAILED_OPENS; i++)
		ok(shared->tallies[i], "%s: %lu", tally_names[i], shared->tallies[i]);
	for (; i < WRONG; i++)
		diag("%s%s: %lu", i < GAP ? "" : "exception, ", tally_names[i], shared->tallies[i]);
	if (tracing)
		report_tracing();
	is(shared->tallies[WRONG], 0, "no other count was lost or invented");
	return done_testing();
}
