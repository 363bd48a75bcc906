// SPDX-License-Identifier: GPL-2.0
/* A model's "counter" file: get, set or add to one of its counters. */
#include <linux/cpumask.h>
#include <linux/module.h>
#include <linux/slab.h>

#include "sim.h"

/* Makes a set atomic, and guards the replies. */
static DEFINE_MUTEX(counter_lock);

struct counter_file {
	struct sim_model *model;
	char reply[24];		/* to the last command */
};

static int parse_counter(char **line, struct sim_counter *counter)
{
	u64 cpu;

	if (sim_next_u64(line, &counter->config) || sim_next_u64(line, &counter->config1) ||
	    sim_next_u64(line, &cpu) || cpu >= nr_cpu_ids || !cpu_possible(cpu))
		return -EINVAL;
	counter->cpu = cpu;
	return 0;
}

static int run_command(struct counter_file *cf, char *line)
{
	const char *verb = sim_next_word(&line);
	struct sim_counter counter;
	u64 operand = 0, value;
	bool get;
	int err;

	if (!verb || parse_counter(&line, &counter))
		return -EINVAL;

	get = !strcmp(verb, "get");
	if ((!get && sim_next_u64(&line, &operand)) || sim_next_word(&line))
		return -EINVAL;

	if (!strcmp(verb, "add"))
		return cf->model->add(&counter, operand);
	if (!get && strcmp(verb, "set"))
		return -EINVAL;

	err = cf->model->get(&counter, &value);
	if (err)
		return err;
	if (!get)
		return cf->model->add(&counter, operand - value);

	snprintf(cf->reply, sizeof(cf->reply), "%llu\n", value);
	return 0;
}

static ssize_t counter_write(struct file *file, const char __user *buf, size_t count,
			     loff_t *pos)
{
	struct counter_file *cf = file->private_data;
	char line[128];
	int err;

	err = sim_line_from_user(line, sizeof(line), buf, count);
	if (err)
		return err;

	mutex_lock(&counter_lock);
	cf->reply[0] = '\0';
	*pos = 0;
	err = run_command(cf, line);
	mutex_unlock(&counter_lock);
	return err ?: count;
}

static ssize_t counter_read(struct file *file, char __user *buf, size_t count, loff_t *pos)
{
	struct counter_file *cf = file->private_data;
	char reply[sizeof(cf->reply)];

	mutex_lock(&counter_lock);
	memcpy(reply, cf->reply, sizeof(reply));
	mutex_unlock(&counter_lock);
	return simple_read_from_buffer(buf, count, pos, reply, strlen(reply));
}

static int counter_open(struct inode *inode, struct file *file)
{
	struct counter_file *cf = kzalloc(sizeof(*cf), GFP_KERNEL);

	if (!cf)
		return -ENOMEM;
	cf->model = inode->i_private;
	file->private_data = cf;
	return 0;
}

static int counter_release(struct inode *inode, struct file *file)
{
	kfree(file->private_data);
	return 0;
}

static const struct file_operations counter_fops = {
	.owner = THIS_MODULE,
	.open = counter_open,
	.read = counter_read,
	.write = counter_write,
	.release = counter_release,
};

void sim_counter_create_file(struct sim_model *model)
{
	debugfs_create_file("counter", 0600, model->dir, model, &counter_fops);
}
