// SPDX-License-Identifier: GPL-2.0
/* The state of the simulated PowerVM machine, and the files that change it. */
#include <linux/module.h>
#include <linux/seq_file.h>
#include <linux/string.h>

#include "hv_24x7.h"
#include "sim.h"

#define MIGRATION_STEP	BIT_ULL(44)

static DEFINE_RAW_SPINLOCK(machine_lock);	/* guards the machine; innermost */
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
};

/* A file that holds one number */
static const struct knob {
	const char *name;
	u32 *value;
	u32 least, most, initial;
} knobs[] = {
	{ "version",		&machine.version,	1,  2,		  2 },
	{ "threads",		&machine.threads,	1,  8,		  4 },
	{ "thread_groups",	&machine.thread_groups,	1,  4,		  2 },
	{ "partitions",		&machine.partitions,	1,  1000,	  3 },
	{ "privileged",		&machine.privileged,	0,  1,		  1 },
	{ "absent",		&machine.absent,	0,  U16_MAX,	  U16_MAX },
	{ "room",		&machine.room,		32, PVM_PAGE,	  PVM_PAGE },
	{ "refresh_us",		&machine.refresh_us,	0,  USEC_PER_SEC, 0 },
	{ "latency_us",		&machine.latency_us,	0,  1000,	  0 },
};

void pvm_machine_get(struct pvm_machine *copy)
{
	unsigned long flags;

	raw_spin_lock_irqsave(&machine_lock, flags);
	*copy = machine;
	raw_spin_unlock_irqrestore(&machine_lock, flags);
}

void pvm_set_catalog_version(u64 version)
{
	raw_spin_lock_irq(&machine_lock);
	machine.catalog_version = version + machine.catalog_updates;
	raw_spin_unlock_irq(&machine_lock);
}

unsigned int pvm_processor(void)
{
	/* POWER8E, which is easily taken for something newer, or POWER9 */
	return READ_ONCE(machine.version) == 1 ? 0x004b : 0x004e;
}

unsigned int pvm_threads(void)
{
	return READ_ONCE(machine.threads);
}

/* The locking of a call in between orders two of these against a migration. */
unsigned int pvm_moves(void)
{
	return READ_ONCE(machine.moves);
}

static int knob_get(void *data, u64 *value)
{
	const struct knob *knob = data;

	*value = READ_ONCE(*knob->value);
	return 0;
}

static int knob_set(void *data, u64 value)
{
	const struct knob *knob = data;

	if (value < knob->least || value > knob->most)
		return -EINVAL;

	raw_spin_lock_irq(&machine_lock);
	WRITE_ONCE(*knob->value, value);
	raw_spin_unlock_irq(&machine_lock);
	return 0;
}

DEFINE_DEBUGFS_ATTRIBUTE(knob_fops, knob_get, knob_set, "%llu\n");

static int set_topology(char *line)
{
	u64 sockets, chips, cores;

	if (sim_next_u64(&line, &sockets) || sim_next_u64(&line, &chips) ||
	    sim_next_u64(&line, &cores) || sim_next_word(&line) ||
	    (sockets | chips | cores) > U16_MAX || sockets * chips * cores - 1 >= U16_MAX)
		return -EINVAL;

	machine.sockets = sockets;
	machine.chips_per_socket = chips;
	machine.cores_per_chip = cores;
	machine.cores = sockets * chips * cores;
	return 0;
}

static void show_topology(struct seq_file *file, const struct pvm_machine *now)
{
	seq_printf(file, "%u %u %u\n", now->sockets, now->chips_per_socket, now->cores_per_chip);
}

static int set_quirks(char *line)
{
	const char *word;
	u32 quirks = 0;

	while ((word = sim_next_word(&line))) {
		int quirk = match_string(quirk_names, PVM_QUIRKS, word);

		if (quirk >= 0)
			quirks |= BIT(quirk);
		else if (strcmp(word, "none"))
			return -EINVAL;
	}
	machine.quirks = quirks;
	return 0;
}

/* All names, with those in force in brackets */
static void show_quirks(struct seq_file *file, const struct pvm_machine *now)
{
	unsigned int i;

	for (i = 0; i < PVM_QUIRKS; i++)
		seq_printf(file, pvm_has(now, i) ? "[%s]\n" : "%s\n", quirk_names[i]);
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

	if (higher < 0)
		return -EINVAL;
	while ((word = sim_next_word(&line))) {
		int sign = match_string(signs, ARRAY_SIZE(signs), word);

		if (sign < 0)
			return -EINVAL;
		given |= BIT(sign);
	}
	given = given ?: TREE | CONFIG;

	machine.shift += higher ? MIGRATION_STEP : -MIGRATION_STEP;
	WRITE_ONCE(machine.moves, machine.moves + !!(given & TREE));
	machine.config_id += !!(given & CONFIG);
	machine.catalog_updates += !!(given & CATALOG);
	machine.catalog_version += !!(given & CATALOG);
	return 0;
}

/* A file that takes a line.  @set runs under the machine's lock. */
static const struct command {
	const char *name;
	int (*set)(char *line);
	void (*show)(struct seq_file *file, const struct pvm_machine *now);
} commands[] = {
	{ "topology", set_topology, show_topology },
	{ "quirks", set_quirks, show_quirks },
	{ "migrate", migrate },
};

static int command_show(struct seq_file *file, void *unused)
{
	const struct command *command = file->private;
	struct pvm_machine now;

	if (!command->show)
		return -EINVAL;
	pvm_machine_get(&now);
	command->show(file, &now);
	return 0;
}

static int command_open(struct inode *inode, struct file *file)
{
	return single_open(file, command_show, inode->i_private);
}

static ssize_t command_write(struct file *file, const char __user *buf, size_t count,
			     loff_t *pos)
{
	const struct command *command = file_inode(file)->i_private;
	char line[256];
	int err;

	err = sim_line_from_user(line, sizeof(line), buf, count);
	if (err)
		return err;

	raw_spin_lock_irq(&machine_lock);
	err = command->set(line);
	raw_spin_unlock_irq(&machine_lock);
	return err ?: count;
}

static const struct file_operations command_fops = {
	.owner = THIS_MODULE,
	.open = command_open,
	.read = seq_read,
	.write = command_write,
	.llseek = seq_lseek,
	.release = single_release,
};

void pvm_machine_init(struct dentry *dir)
{
	size_t i;

	machine.sockets = min(sim_cores, 2U);
	machine.chips_per_socket = 1;
	machine.cores_per_chip = DIV_ROUND_UP(sim_cores, machine.sockets);
	machine.cores = sim_cores;
	machine.config_id = 1;

	for (i = 0; i < ARRAY_SIZE(knobs); i++) {
		*knobs[i].value = knobs[i].initial;
		debugfs_create_file_unsafe(knobs[i].name, 0600, dir, (void *)&knobs[i],
					   &knob_fops);
	}
	for (i = 0; i < ARRAY_SIZE(commands); i++)
		debugfs_create_file(commands[i].name, commands[i].show ? 0600 : 0200, dir,
				    (void *)&commands[i], &command_fops);
}
