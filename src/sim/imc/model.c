// SPDX-License-Identifier: GPL-2.0
/*
 * A PowerNV machine with nest IMC counters: its device tree, its chips, and
 * the files that shape and steer it.  It is built when first needed, and lasts
 * across loads of the driver until the user describes another.
 */
#include <linux/cpumask.h>
#include <linux/log2.h>
#include <linux/module.h>
#include <linux/sizes.h>
#include <linux/slab.h>
#include <linux/workqueue.h>
#include <fwpmu/seam_imc.h>

#include "host.h"
#include "microcode.h"
#include "../sim.h"

#define TICK_MS		4

/**
 * struct imc_sim_machine - the machine in force
 * @dtb: a copy of the blob that it was built from, which @tree points into
 * @dtb_size: its size
 * @wanted: the user's chips at that time
 * @room: for the nodes of @tree
 * @tree: its device tree
 * @plan: its layout
 * @chips: one for each chip of @plan
 */
struct imc_sim_machine {
	void *dtb;
	size_t dtb_size;
	struct sim_imc_chips wanted;
	void *room;
	struct sim_tree tree;
	struct sim_imc_plan plan;
	struct sim_imc_chip chips[SIM_IMC_MAX_CHIPS];
};

/* Guards the four below.  While a driver is attached, only chips change. */
static DEFINE_MUTEX(imc_lock);
static unsigned int attached;
static struct imc_sim_machine *machine;
static struct sim_imc_chips wanted;
static struct sim_blob dtb = { .limit = SZ_4M, .lock = &imc_lock };

/* CPUs have no chip id.  A driver gets the setting as it was when it attached. */
static bool chipless_wanted, chipless;

static u64 default_dtb[SIM_IMC_DEFAULT_ROOM / sizeof(u64)];
static size_t default_dtb_size;

static void tick_work_fn(struct work_struct *work);
static DECLARE_DELAYED_WORK(tick_work, tick_work_fn);

static void tick(void)
{
	bool again = false;
	unsigned int i;

	lockdep_assert_held(&imc_lock);
	for (i = 0; machine && i < machine->plan.chips.count; i++)
		again |= sim_imc_chip_tick(&machine->chips[i]);

	/* Without a driver nobody looks, except through our files, which tick. */
	if (again && dtb.busy)
		queue_delayed_work(system_highpri_wq, &tick_work, msecs_to_jiffies(TICK_MS));
}

static void tick_work_fn(struct work_struct *work)
{
	mutex_lock(&imc_lock);
	tick();
	mutex_unlock(&imc_lock);
}

static void machine_free(struct imc_sim_machine *m)
{
	unsigned int i;

	if (!m)
		return;
	for (i = 0; i < ARRAY_SIZE(m->chips); i++)
		sim_imc_chip_free(&m->chips[i]);
	kvfree(m->room);
	kvfree(m->dtb);
	kvfree(m);
}

static int machine_build(struct imc_sim_machine *m, const void *blob, size_t size,
			 const char **fault)
{
	unsigned int i;
	int err = 0;

	m->dtb = kvmalloc(size, GFP_KERNEL);
	m->room = kvmalloc(SIM_TREE_ROOM(size), GFP_KERNEL);
	if (!m->dtb || !m->room)
		return -ENOMEM;

	memcpy(m->dtb, blob, size);
	m->dtb_size = size;
	m->wanted = wanted;

	sim_tree_init(&m->tree, m->room, SIM_TREE_ROOM(size));
	*fault = sim_tree_unflatten(&m->tree, m->dtb, size) ?:
		 sim_imc_boot(&m->tree, &wanted, &m->plan);
	if (*fault)
		return -EINVAL;

	for (i = 0; !err && i < m->plan.chips.count; i++)
		err = sim_imc_chip_init(&m->chips[i], m->plan.chips.ids[i], &m->plan);
	return err;
}

/* Make the machine match the user's files.  -EINVAL comes with a @fault. */
static int machine_update(const char **fault)
{
	const void *blob = dtb.size ? dtb.data : default_dtb;
	size_t size = dtb.size ?: default_dtb_size;
	struct imc_sim_machine *m;
	int err;

	if (machine && machine->dtb_size == size && !memcmp(machine->dtb, blob, size) &&
	    !memcmp(&machine->wanted, &wanted, sizeof(wanted)))
		return 0;

	m = kvzalloc(sizeof(*m), GFP_KERNEL);
	if (!m)
		return -ENOMEM;

	err = machine_build(m, blob, size, fault);
	if (!err)
		swap(machine, m);
	machine_free(m);
	return err;
}

/* Before a user looks or acts. */
static int catch_up(void)
{
	const char *fault;
	int err = machine_update(&fault);

	if (!err)
		tick();
	return err;
}

/* The dtb file reads back the default catalog too. */
static int show_default(void)
{
	if (dtb.size)
		return 0;

	sim_blob_free(&dtb);
	dtb.data = kvmalloc(roundup_pow_of_two(default_dtb_size), GFP_KERNEL);
	if (!dtb.data)
		return -ENOMEM;
	memcpy(dtb.data, default_dtb, default_dtb_size);
	dtb.size = default_dtb_size;
	return 0;
}

static int imc_sim_attach(void)
{
	int err;

	mutex_lock(&imc_lock);
	err = show_default();
	if (!err) {
		attached++;
		dtb.busy = true;
		chipless = READ_ONCE(chipless_wanted);
	}
	mutex_unlock(&imc_lock);
	return err;
}

static void imc_sim_detach(void)
{
	mutex_lock(&imc_lock);
	dtb.busy = --attached;
	mutex_unlock(&imc_lock);
}

static const struct fwpmu_tree *imc_sim_tree(const char **fault)
{
	int err;

	mutex_lock(&imc_lock);
	err = machine_update(fault);
	if (!err)
		tick();
	mutex_unlock(&imc_lock);
	return err ? ERR_PTR(err) : &machine->tree.ops;
}

/* Runs of CPUs share a chip, so that the threads of a core stay together. */
static struct sim_imc_chip *chip_of_cpu(unsigned int cpu)
{
	unsigned int cpus = num_present_cpus();
	unsigned int chips = min(machine->plan.populated, cpus);

	return &machine->chips[cpu % cpus * chips / cpus];
}

static int imc_sim_cpu_chip(unsigned int cpu)
{
	return chipless ? -1 : chip_of_cpu(cpu)->id;
}

static __be64 *imc_sim_map(u64 address, size_t size)
{
	const struct sim_imc_plan *plan = &machine->plan;
	unsigned int i;

	for (i = 0; i < plan->chips.count; i++) {
		u64 at = address - plan->homers[i] - plan->offset;

		if (at < plan->size && size <= plan->size - at && !(at % 8))
			return &machine->chips[i].words[at / 8];
	}
	return ERR_PTR(-ENXIO);
}

static void imc_sim_unmap(__be64 *words)
{
}

static void imc_sim_store(__be64 *word, __be64 value)
{
	struct sim_imc_chip *chip;

	mutex_lock(&imc_lock);
	WRITE_ONCE(*word, value);
	for (chip = machine->chips; chip < machine->chips + machine->plan.chips.count; chip++)
		if (chip->control && word == &chip->control[SIM_IMC_COMMAND])
			sim_imc_chip_command(chip, be64_to_cpu(value));
	mod_delayed_work(system_highpri_wq, &tick_work, 0);
	mutex_unlock(&imc_lock);
}

static struct fwpmu_imc_backend imc_sim_backend = {
	.backend = {
		SIM_BACKEND(FWPMU_SEAM_IMC),
		.attach	= imc_sim_attach,
		.detach	= imc_sim_detach,
	},
	.tree		= imc_sim_tree,
	.cpu_chip	= imc_sim_cpu_chip,
	.map		= imc_sim_map,
	.unmap		= imc_sim_unmap,
	.store		= imc_sim_store,
};

static int move_chips(const struct sim_imc_host *host)
{
	const struct sim_imc_plan *plan = &machine->plan;
	__be64 *words[SIM_IMC_MAX_CHIPS];
	unsigned int i;

	for (i = 0; i < plan->chips.count; i++) {
		words[i] = host->window(plan->homers[i] + plan->offset, plan->size);
		if (!words[i] || !host->control(plan->chips.ids[i]) || !machine->chips[i].control)
			return -EINVAL;
	}
	for (i = 0; i < plan->chips.count; i++) {
		sim_imc_chip_move(&machine->chips[i], words[i]);
		machine->chips[i].opal = host->control(plan->chips.ids[i]);
	}
	return 0;
}

int fwpmu_sim_imc_enter(const struct sim_imc_host *host)
{
	int err;

	mutex_lock(&imc_lock);
	err = attached ? -EBUSY : catch_up() ?: move_chips(host);
	if (!err) {
		dtb.busy = ++attached;
		tick();
	}
	mutex_unlock(&imc_lock);
	return err;
}
EXPORT_SYMBOL_GPL(fwpmu_sim_imc_enter);

void fwpmu_sim_imc_leave(void)
{
	unsigned int i;

	mutex_lock(&imc_lock);
	for (i = 0; i < machine->plan.chips.count; i++)
		machine->chips[i].opal = NULL;
	dtb.busy = --attached;
	mutex_unlock(&imc_lock);
}
EXPORT_SYMBOL_GPL(fwpmu_sim_imc_leave);

/* Add @delta to a counter, and give its new value. */
static int change_counter(const struct sim_counter *counter, u64 delta, u64 *value)
{
	__be64 *word;
	int err;

	mutex_lock(&imc_lock);
	err = catch_up();
	word = err ? NULL : sim_imc_chip_counter(chip_of_cpu(counter->cpu), counter->config);
	if (word) {
		*value = sim_imc_load(word) + delta;
		sim_imc_store(word, *value);
	}
	mutex_unlock(&imc_lock);
	return word ? 0 : err ?: -EINVAL;
}

static int imc_sim_get(const struct sim_counter *counter, u64 *value)
{
	return change_counter(counter, 0, value);
}

static int imc_sim_add(const struct sim_counter *counter, u64 delta)
{
	u64 value;

	return change_counter(counter, delta, &value);
}

static int imc_sim_set_rate(const struct sim_counter *counter, u64 rate)
{
	int err;

	mutex_lock(&imc_lock);
	err = catch_up() ?: sim_imc_chip_set_rate(chip_of_cpu(counter->cpu), counter->config, rate);
	mutex_unlock(&imc_lock);
	return err;
}

/* An engine that is starting gets there, so that a step counts the same on every run. */
static void imc_sim_catch_up(void)
{
	unsigned int i;

	mutex_lock(&imc_lock);
	tick();
	for (i = 0; machine && i < machine->plan.chips.count; i++)
		machine->chips[i].ready = jiffies - 1;
	tick();
	mutex_unlock(&imc_lock);
}

static int chips_show(struct seq_file *file)
{
	int err = catch_up();
	unsigned int i;

	for (i = 0; !err && i < machine->plan.populated; i++)
		seq_printf(file, "%u%c", machine->chips[i].id,
			   i + 1 < machine->plan.populated ? ' ' : '\n');
	return err;
}

static int parse_chips(char *line, struct sim_imc_chips *chips)
{
	unsigned int i;
	u64 id;
	int err;

	while (!(err = sim_next_u64(&line, &id))) {
		if (id > INT_MAX || chips->count == SIM_IMC_MAX_CHIPS)
			return -EINVAL;
		for (i = 0; i < chips->count; i++)
			if (chips->ids[i] == id)
				return -EINVAL;
		chips->ids[chips->count++] = id;
	}
	return err == -ENODATA ? 0 : err;
}

static int chips_store(char *line)
{
	struct sim_imc_chips chips = {};
	int err = parse_chips(line, &chips);

	if (!err)
		wanted = chips;
	return err;
}

static const char *const word_names[] = {
	[SIM_IMC_STATUS]	= "status",
	[SIM_IMC_COMMAND]	= "command",
	[SIM_IMC_SPEED]		= "speed",
	[SIM_IMC_MODE]		= "mode",
};

static void show_control(struct seq_file *file, const struct sim_imc_chip *chip)
{
	size_t i;

	seq_printf(file, "%u", chip->id);
	for (i = 0; chip->control && i < ARRAY_SIZE(word_names); i++)
		if (word_names[i])
			seq_printf(file, " %s %llu", word_names[i],
				   sim_imc_load(&chip->control[i]));
	seq_puts(file, chip->stalled ? " stalled\n" : "\n");
}

static int control_show(struct seq_file *file)
{
	int err = catch_up();
	unsigned int i;

	for (i = 0; !err && i < machine->plan.chips.count; i++)
		show_control(file, &machine->chips[i]);
	return err;
}

/* "restart", "stalled 0|1", or "WORD VALUE": what another party writes to the control block. */
static int control_chip(struct sim_imc_chip *chip, char *line)
{
	const char *name = sim_next_word(&line);
	size_t i;
	u64 value;

	if (name && !strcmp(name, "restart") && !sim_next_word(&line)) {
		sim_imc_chip_restart(chip);
		return 0;
	}
	if (!name || sim_next_u64(&line, &value) || sim_next_word(&line))
		return -EINVAL;
	if (!strcmp(name, "stalled") && value <= 1) {
		chip->stalled = value;
		return 0;
	}

	for (i = 0; chip->control && i < ARRAY_SIZE(word_names); i++) {
		if (!word_names[i] || strcmp(name, word_names[i]))
			continue;
		if (i == SIM_IMC_STATUS)
			chip->starting = false;
		if (i == SIM_IMC_COMMAND)
			chip->fault = 0;
		sim_imc_store(&chip->control[i], value);
		return 0;
	}
	return -EINVAL;
}

static int control_machine(char *line)
{
	unsigned int i;
	u64 id;

	if (sim_next_u64(&line, &id))
		return -EINVAL;
	for (i = 0; i < machine->plan.chips.count; i++)
		if (machine->chips[i].id == id)
			return control_chip(&machine->chips[i], line);
	return -EINVAL;
}

static int control_store(char *line)
{
	return catch_up() ?: control_machine(line) ?: catch_up();
}

static const struct sim_control controls[] = {
	{ "chips", chips_show, chips_store, &imc_lock, &dtb.busy },
	{ "control", control_show, control_store, &imc_lock },
};

static int imc_sim_init(struct sim_model *model)
{
	int err;

	default_dtb_size = sim_imc_default_catalog(default_dtb);
	err = show_default();
	if (err)
		return err;

	sim_blob_create_file("dtb", model->dir, &dtb);
	sim_create_controls(model->dir, controls, ARRAY_SIZE(controls));
	debugfs_create_bool("chipless", 0600, model->dir, &chipless_wanted);
	return 0;
}

static void imc_sim_exit(struct sim_model *model)
{
	cancel_delayed_work_sync(&tick_work);
	machine_free(machine);
	sim_blob_free(&dtb);
}

struct sim_model sim_imc = {
	.name		= "imc",
	.backend	= &imc_sim_backend.backend,
	.failure	= SIM_IMC_LOST,
	.init		= imc_sim_init,
	.exit		= imc_sim_exit,
	.get		= imc_sim_get,
	.add		= imc_sim_add,
	.set_rate	= imc_sim_set_rate,
	.catch_up	= imc_sim_catch_up,
};
