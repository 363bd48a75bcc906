// SPDX-License-Identifier: GPL-2.0
/* The files that steer the simulator, and the one-line commands that they take. */
#include <linux/kernel.h>
#include <linux/module.h>
#include <linux/slab.h>
#include <linux/string.h>
#include <linux/uaccess.h>

#include "sim.h"

#define CONTROL_LINE_MAX	1024

int sim_line_from_user(char *line, size_t size, const char __user *buf, size_t count)
{
	const char *start;

	if (count >= size)
		return -EINVAL;
	if (copy_from_user(line, buf, count))
		return -EFAULT;

	line[count] = '\0';
	start = strim(line);
	memmove(line, start, strlen(start) + 1);
	return 0;
}

char *sim_next_word(char **line)
{
	char *word;

	do
		word = strsep(line, " \t");
	while (word && !*word);
	return word;
}

int sim_next_u64(char **line, u64 *value)
{
	const char *word = sim_next_word(line);

	if (!word)
		return -ENODATA;
	return kstrtou64(word, 0, value) ? -EINVAL : 0;
}

int sim_next_long(char **line, long *value)
{
	const char *word = sim_next_word(line);

	if (!word)
		return -ENODATA;
	return kstrtol(word, 0, value) ? -EINVAL : 0;
}

static int control_show(struct seq_file *file, void *unused)
{
	const struct sim_control *control = file->private;
	int err;

	if (!control->show)
		return -EINVAL;
	if (!control->lock)
		return control->show(file);

	mutex_lock(control->lock);
	err = control->show(file);
	mutex_unlock(control->lock);
	return err;
}

static int control_open(struct inode *inode, struct file *file)
{
	return single_open(file, control_show, inode->i_private);
}

static int control_store(const struct sim_control *control, char *line)
{
	int err;

	if (!control->store)
		return -EINVAL;
	if (!control->lock)
		return control->store(line);

	mutex_lock(control->lock);
	err = control->busy && *control->busy ? -EBUSY : control->store(line);
	mutex_unlock(control->lock);
	return err;
}

static ssize_t control_write(struct file *file, const char __user *buf, size_t count,
			     loff_t *pos)
{
	char *line = kmalloc(CONTROL_LINE_MAX, GFP_KERNEL);
	int err;

	if (!line)
		return -ENOMEM;
	err = sim_line_from_user(line, CONTROL_LINE_MAX, buf, count) ?:
	      control_store(file_inode(file)->i_private, line);
	kfree(line);
	return err ?: count;
}

static const struct file_operations control_fops = {
	.owner = THIS_MODULE,
	.open = control_open,
	.read = seq_read,
	.write = control_write,
	.llseek = seq_lseek,
	.release = single_release,
};

void sim_create_controls(struct dentry *dir, const struct sim_control *controls, size_t count)
{
	const struct sim_control *control;

	for (control = controls; control < controls + count; control++)
		debugfs_create_file(control->name,
				    (control->show ? 0400 : 0) | (control->store ? 0200 : 0),
				    dir, (void *)control, &control_fops);
}
