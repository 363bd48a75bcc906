// SPDX-License-Identifier: GPL-2.0
/* A file that takes a firmware image, and gives it back. */
#include <linux/log2.h>
#include <linux/mm.h>
#include <linux/module.h>
#include <linux/slab.h>
#include <linux/uaccess.h>

#include "sim.h"

void sim_blob_free(struct sim_blob *blob)
{
	kvfree(blob->data);
	blob->data = NULL;
	blob->size = 0;
}

static int blob_open(struct inode *inode, struct file *file)
{
	struct sim_blob *blob = inode->i_private;
	int err = 0;

	file->private_data = blob;
	if (!(file->f_mode & FMODE_WRITE))
		return 0;

	mutex_lock(blob->lock);
	if (blob->busy)
		err = -EBUSY;
	else
		sim_blob_free(blob);
	mutex_unlock(blob->lock);
	return err;
}

static int append(struct sim_blob *blob, const char __user *buf, size_t count)
{
	size_t size = blob->size + count;
	void *data;

	if (blob->busy)
		return -EBUSY;
	if (size > blob->limit)
		return -EFBIG;

	/* Room doubles, so that many small writes stay linear. */
	if (!blob->size || size > roundup_pow_of_two(blob->size)) {
		data = kvmalloc(roundup_pow_of_two(size), GFP_KERNEL);
		if (!data)
			return -ENOMEM;
		if (blob->size)
			memcpy(data, blob->data, blob->size);
		kvfree(blob->data);
		blob->data = data;
	}

	if (copy_from_user(blob->data + blob->size, buf, count))
		return -EFAULT;
	blob->size = size;
	return 0;
}

static ssize_t blob_write(struct file *file, const char __user *buf, size_t count, loff_t *pos)
{
	struct sim_blob *blob = file->private_data;
	int err;

	if (!count)
		return 0;

	mutex_lock(blob->lock);
	err = append(blob, buf, count);
	mutex_unlock(blob->lock);
	return err ?: count;
}

static ssize_t blob_read(struct file *file, char __user *buf, size_t count, loff_t *pos)
{
	struct sim_blob *blob = file->private_data;
	ssize_t len;

	mutex_lock(blob->lock);
	len = simple_read_from_buffer(buf, count, pos, blob->data, blob->size);
	mutex_unlock(blob->lock);
	return len;
}

static const struct file_operations blob_fops = {
	.owner = THIS_MODULE,
	.open = blob_open,
	.read = blob_read,
	.write = blob_write,
};

void sim_blob_create_file(const char *name, struct dentry *dir, struct sim_blob *blob)
{
	debugfs_create_file(name, 0600, dir, blob, &blob_fops);
}
