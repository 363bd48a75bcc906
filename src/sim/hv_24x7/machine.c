// SPDX-License-Identifier: GPL-2.0
/* The state of the simulated PowerVM machine, and the files that change it. */
#include <linux/bitmap.h>
#include <linux/string.h>

#include "powervm.h"
#include "../sim.h"

#define MIGRATION_STEP	BIT_ULL(44)

unsigned int sim_cores = 8;
u16 sim_processor;

/* Guards the machine and its counters.  Only the clock's lock nests inside. */
static DEFINE_RAW_SPINLOCK(machine_lock);
static struct pvm_machine machine;

static const char *const quirk_names[PVM_QUIRKS] = {
	[PVM_RECTANGLES_REFUSED]	= "rectangles-refused",
	[PVM_RECTANGLES_CLIPPED]	= "rectangles-clipped",
	[PVM_RECTANGLES_WRONG]		= "rectangles-wrong",
	[PVM_ELEMENTS_REVERSED]		= "elements-reversed",
	[PVM_RESULTS_REVERSED]		= "results-reversed",
	[PVM_RESULTS_SPLIT]		= "results-split",
	[PVM_ABSENT_FAILS]		= "absent-fails",
	[PVM_ABSENT_SKIPPED]		= "absent-skipped",
	[PVM_ABSENT_EMPTIES]		= "absent-empties",
	[PVM_PAST_END_ZERO]		= "past-end-zero",
	[PVM_FULL_OMITS]		= "full-omits",
	[PVM_FULL_FAILS]		= "full-fails",
	[PVM_FAILURE_KEEPS_RESULTS]	= "failure-keeps-results",
	[PVM_NO_SNAPSHOT]		= "no-snapshot",
	[PVM_LPAR0_FAILS]		= "lpar0-fails",
	[PVM_LPAR0_EMPTY]		= "lpar0-empty",
	[PVM_AUTHORITY_AS_PARAMETER]	= "authority-as-parameter",
	[PVM_NO_TOPOLOGY]		= "no-topology",
	[PVM_BAD_RESULT_INDEX]		= "bad-result-index",
	[PVM_BAD_RESULT_COUNT]		= "bad-result-count",
	[PVM_BAD_ELEMENT_COUNT]		= "bad-element-count",
	[PVM_BAD_ELEMENT_SIZE]		= "bad-element-size",
	[PVM_GARBAGE_PARTITION]		= "garbage-partition",
	[PVM_GARBAGE_INDEX]		= "garbage-index",
	[PVM_GARBAGE_THREAD_GROUP]	= "garbage-thread-group",
	[PVM_NEVER_COMPLETE]		= "never-complete",
	[PVM_REPLY_V1]			= "reply-v1",
	[PVM_ODD_CATALOG_ENTRY]		= "odd-catalog-entry",
	[PVM_NO_CAPABILITIES]		= "no-capabilities",
};

static const struct pvm_knob machine_knobs[] = {
	{ "version",		&machine.version,	1,  2,		  2 },
	{ "threads",		&machine.threads,	1,  8,		  4 },
	{ "thread_groups",	&machine.thread_groups,	1,  4,		  2 },
	{ "partitions",		&machine.partitions,	1,  PVM_MAX_LPARS, 3 },
	{ "privileged",		&machine.privileged,	0,  1,		  1 },
	{ "absent",		&machine.absent,	0,  U16_MAX,	  U16_MAX },
	{ "room",		&machine.room,		32, PVM_PAGE,	  PVM_PAGE },
	{ "refresh_us",		&machine.refresh_us,	0,  USEC_PER_SEC, 0 },
	{ "latency_us",		&machine.latency_us,	0,  1000,	  0 },
};

struct pvm_machine *pvm_lock(unsigned long *flags)
	__acquires(&machine_lock)
{
	*flags = fwpmu_lock(&machine_lock);
	return &machine;
}

void pvm_unlock(unsigned long flags)
	__releases(&machine_lock)
{
	fwpmu_unlock(&machine_lock, flags);
}

unsigned int pvm_processor(void)
{
	/* POWER8E, which is easily taken for something newer, or POWER9 */
	return READ_ONCE(sim_processor) ?: READ_ONCE(machine.version) == 1 ? 0x004b : 0x004e;
}

unsigned int pvm_latency_us(void)
{
	return READ_ONCE(machine.latency_us);
}

unsigned int pvm_threads(void)
{
	return READ_ONCE(machine.threads);
}

/* The locking of a call in between orders two of these against a migration. */
unsigned int pvm_migrations(void)
{
	return READ_ONCE(machine.migrations);
}

static int knob_get(void *data, u64 *value)
{
	const struct pvm_knob *knob = data;

	*value = READ_ONCE(*knob->value);
	return 0;
}

static int knob_set(void *data, u64 value)
{
	const struct pvm_knob *knob = data;
	unsigned long flags;

	if (value < knob->least || value > knob->most)
		return -EINVAL;

	flags = fwpmu_lock(&machine_lock);
	WRITE_ONCE(*knob->value, value);
	fwpmu_unlock(&machine_lock, flags);
	return 0;
}

DEFINE_DEBUGFS_ATTRIBUTE(knob_fops, knob_get, knob_set, "%llu\n");

void pvm_create_knobs(struct dentry *dir, const struct pvm_knob *knobs, size_t count)
{
	const struct pvm_knob *knob;

	for (knob = knobs; knob < knobs + count; knob++) {
		*knob->value = knob->initial;
		debugfs_create_file_unsafe(knob->name, 0600, dir, (void *)knob, &knob_fops);
	}
}

static int set_topology(char *line)
{
	u64 sockets, chips, cores;
	unsigned long flags;

	if (sim_next_u64(&line, &sockets) || sim_next_u64(&line, &chips) ||
	    sim_next_u64(&line, &cores) || sim_next_word(&line) ||
	    (sockets | chips | cores) > U16_MAX || sockets * chips * cores - 1 >= U16_MAX)
		return -EINVAL;

	flags = fwpmu_lock(&machine_lock);
	machine.sockets = sockets;
	machine.chips_per_socket = chips;
	machine.cores_per_chip = cores;
	machine.cores = sockets * chips * cores;
	fwpmu_unlock(&machine_lock, flags);
	return 0;
}

static int show_topology(struct seq_file *file)
{
	unsigned long flags;

	flags = fwpmu_lock(&machine_lock);
	seq_printf(file, "%u %u %u\n", machine.sockets, machine.chips_per_socket,
		   machine.cores_per_chip);
	fwpmu_unlock(&machine_lock, flags);
	return 0;
}

int pvm_set_quirks(char *line, const char *const *names, unsigned int count, u32 *in_force)
{
	unsigned long flags;
	const char *word;
	u32 quirks = 0;

	while ((word = sim_next_word(&line))) {
		int quirk = match_string(names, count, word);

		if (quirk >= 0)
			quirks |= BIT(quirk);
		else if (strcmp(word, "none"))
			return -EINVAL;
	}
	flags = fwpmu_lock(&machine_lock);
	WRITE_ONCE(*in_force, quirks);
	fwpmu_unlock(&machine_lock, flags);
	return 0;
}

/* All names, with those in force in brackets */
int pvm_show_quirks(struct seq_file *file, const char *const *names, unsigned int count, u32 quirks)
{
	unsigned int i;

	for (i = 0; i < count; i++)
		seq_printf(file, quirks & BIT(i) ? "[%s]\n" : "%s\n", names[i]);
	return 0;
}

static int set_quirks(char *line)
{
	return pvm_set_quirks(line, quirk_names, PVM_QUIRKS, &machine.quirks);
}

static int show_quirks(struct seq_file *file)
{
	return pvm_show_quirks(file, quirk_names, PVM_QUIRKS, READ_ONCE(machine.quirks));
}

/* "lower" or "higher", then the signs that the partition gets, if not the usual */
static int migrate(char *line)
{
	static const char *const ways[] = { "lower", "higher" };
	static const char *const signs[] = { "tree", "config", "catalog", "silent" };
	enum { TREE = BIT(0), CONFIG = BIT(1), CATALOG = BIT(2) };
	const char *word = sim_next_word(&line);
	int higher = word ? match_string(ways, ARRAY_SIZE(ways), word) : -EINVAL;
	unsigned int given = 0;
	unsigned long flags;

	if (higher < 0)
		return -EINVAL;
	while ((word = sim_next_word(&line))) {
		int sign = match_string(signs, ARRAY_SIZE(signs), word);

		if (sign < 0)
			return -EINVAL;
		given |= BIT(sign);
	}
	given = given ?: TREE | CONFIG;

	flags = fwpmu_lock(&machine_lock);
	machine.migration_offset += higher ? MIGRATION_STEP : -MIGRATION_STEP;
	WRITE_ONCE(machine.migrations, machine.migrations + !!(given & TREE));
	machine.config_id += !!(given & CONFIG);
	machine.catalog_updates += !!(given & CATALOG);
	machine.catalog_version += !!(given & CATALOG);
	fwpmu_unlock(&machine_lock, flags);
	return 0;
}

static int reconfigure(char *line)
{
	unsigned long flags;

	if (strcmp(line, "1"))
		return -EINVAL;

	flags = fwpmu_lock(&machine_lock);
	machine.config_id++;
	machine.lpar_config_id++;
	fwpmu_unlock(&machine_lock, flags);
	return 0;
}

/* A list such as "2,5-9" */
int pvm_parse_lpars(const char *list, unsigned long *lpars)
{
	if (!list || bitmap_parselist(list, lpars, PVM_MAX_LPARS + 1))
		return -EINVAL;
	return find_first_bit(lpars, PVM_MAX_LPARS + 1) - 1 < PVM_MAX_LPARS ? 0 : -EINVAL;
}

enum fate { STOP, START, DELETE };

static void seal_fate(u32 lpar, enum fate fate, u64 now_us)
{
	struct pvm_partition *partition = &machine.lpars[lpar];

	if (!partition->stopped) {
		partition->stopped_us = now_us;
	} else if (fate == START) {
		pvm_partition_starts(&machine, lpar);
		partition->paused_us += now_us - partition->stopped_us;
	}
	WRITE_ONCE(partition->stopped, fate != START);
	if (fate != STOP)
		partition->deleted = fate == DELETE;
}

static int change_lpars(const char *list, enum fate fate)
{
	DECLARE_BITMAP(lpars, PVM_MAX_LPARS + 1);
	unsigned long flags;
	unsigned int lpar;
	u64 now_us;

	if (pvm_parse_lpars(list, lpars))
		return -EINVAL;

	flags = fwpmu_lock(&machine_lock);
	now_us = pvm_now_us(&machine);
	for_each_set_bit(lpar, lpars, PVM_MAX_LPARS + 1)
		seal_fate(lpar, fate, now_us);
	fwpmu_unlock(&machine_lock, flags);
	return 0;
}

static int stop_lpars(char *line)
{
	return change_lpars(line, STOP);
}

static int start_lpars(char *line)
{
	return change_lpars(line, START);
}

static int delete_lpars(char *line)
{
	return change_lpars(line, DELETE);
}

static int show_stopped(struct seq_file *file)
{
	DECLARE_BITMAP(lpars, PVM_MAX_LPARS + 1) = {};
	unsigned int lpar;

	for (lpar = 1; lpar <= PVM_MAX_LPARS; lpar++)
		if (READ_ONCE(machine.lpars[lpar].stopped))
			__set_bit(lpar, lpars);
	seq_printf(file, "%*pbl\n", PVM_MAX_LPARS + 1, lpars);
	return 0;
}

/* "LIST COUNT" */
static int set_vcpus(char *line)
{
	DECLARE_BITMAP(lpars, PVM_MAX_LPARS + 1);
	unsigned long flags;
	unsigned int lpar;
	u64 count;

	if (pvm_parse_lpars(sim_next_word(&line), lpars) || sim_next_u64(&line, &count) ||
	    sim_next_word(&line) || count > PVM_MAX_VCPUS)
		return -EINVAL;

	flags = fwpmu_lock(&machine_lock);
	for_each_set_bit(lpar, lpars, PVM_MAX_LPARS + 1)
		WRITE_ONCE(machine.lpars[lpar].vcpus, count);
	fwpmu_unlock(&machine_lock, flags);
	return 0;
}

/* "FIRST-LAST COUNT" for each run of partitions of one size */
static int show_vcpus(struct seq_file *file)
{
	unsigned int first = 1, lpar, last = READ_ONCE(machine.partitions);

	for (lpar = 1; lpar <= last; lpar++) {
		u16 vcpus = READ_ONCE(machine.lpars[lpar].vcpus);

		if (lpar < last && READ_ONCE(machine.lpars[lpar + 1].vcpus) == vcpus)
			continue;
		seq_printf(file, "%u-%u %u\n", first, lpar, vcpus);
		first = lpar + 1;
	}
	return 0;
}

static const struct sim_control controls[] = {
	{ "topology",	 show_topology,	set_topology },
	{ "quirks",	 show_quirks,	set_quirks },
	{ "vcpus",	 show_vcpus,	set_vcpus },
	{ "migrate",	 NULL,		migrate },
	{ "reconfigure", NULL,		reconfigure },
	{ "stop",	 NULL,		stop_lpars },
	{ "start",	 NULL,		start_lpars },
	{ "delete",	 NULL,		delete_lpars },
	{ "stopped",	 show_stopped },
};

void pvm_machine_init(struct dentry *dir)
{
	machine.sockets = min(sim_cores, 2U);
	machine.chips_per_socket = 1;
	machine.cores_per_chip = DIV_ROUND_UP(sim_cores, machine.sockets);
	machine.cores = sim_cores;
	machine.config_id = 1;

	pvm_create_knobs(dir, machine_knobs, ARRAY_SIZE(machine_knobs));
	sim_create_controls(dir, controls, ARRAY_SIZE(controls));
	debugfs_create_u32("migrations", 0400, dir, &machine.migrations);
}
