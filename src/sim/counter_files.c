// SPDX-License-Identifier: GPL-2.0
/* A model's "counter" and "rates" files: the values of its counters, and their speed. */
#include <linux/cpumask.h>
#include <linux/module.h>
#include <linux/slab.h>
#include <linux/uaccess.h>

#include "sim.h"

/* Lets in one change at a time, and guards the replies. */
static DEFINE_MUTEX(counter_lock);

struct counter_file {
	struct sim_model *model;
	char reply[24];		/* to the last command */
};

static int check_cpu(const struct sim_counter *counter)
{
	return counter->cpu < nr_cpu_ids && cpu_possible(counter->cpu) ? 0 : -EINVAL;
}

static int parse_counter(char **line, struct sim_counter *counter)
{
	return sim_next_u64(line, &counter->config) ?: sim_next_u64(line, &counter->config1) ?:
	       sim_next_u64(line, &counter->cpu) ?: check_cpu(counter);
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

/* The records before a bad one count, and make the write a short one. */
static ssize_t rates_write(struct file *file, const char __user *buf, size_t count, loff_t *pos)
{
	struct sim_model *model = file->private_data;
	struct sim_rate record;
	size_t done;
	int err = 0;

	if (count % sizeof(record))
		return -EINVAL;

	mutex_lock(&counter_lock);
	for (done = 0; done < count; done += sizeof(record)) {
		err = copy_from_user(&record, buf + done, sizeof(record)) ? -EFAULT :
		      check_cpu(&record.counter) ?: model->set_rate(&record.counter, record.rate);
		if (err)
			break;
		cond_resched();
	}
	mutex_unlock(&counter_lock);
	return done ? (ssize_t)done : err;
}

static const struct file_operations rates_fops = {
	.owner = THIS_MODULE,
	.open = simple_open,
	.write = rates_write,
};

void sim_counter_create_files(struct sim_model *model)
{
	debugfs_create_file("counter", 0600, model->dir, model, &counter_fops);
	if (model->set_rate)
		debugfs_create_file("rates", 0200, model->dir, model, &rates_fops);
}
