// SPDX-License-Identifier: GPL-2.0
/* Counting firmware calls, and failing the ones that a user has ordered. */
#include <linux/module.h>

#include "sim.h"

bool sim_call_fails(struct sim_model *model, long *code)
{
	struct sim_faults *faults = &model->faults;
	unsigned long flags;
	bool fails = false;

	atomic64_inc(&model->calls);

	flags = fwpmu_lock(&faults->lock);
	if (faults->skip) {
		faults->skip--;
	} else if (faults->count) {
		faults->count--;
		*code = faults->code;
		fails = true;
	} else if (faults->percent && sim_mix(faults->random++) % 100 < faults->percent) {
		*code = faults->random_code;
		fails = true;
	}
	fwpmu_unlock(&faults->lock, flags);
	return fails;
}

/* Both files take "AMOUNT [CODE [EXTRA]]". */
struct order {
	u64 amount;
	long code;
	u64 extra;
};

static int read_order(struct sim_model *model, struct order *order,
		      const char __user *buf, size_t count)
{
	char line[80], *rest = line;
	int err;

	err = sim_line_from_user(line, sizeof(line), buf, count);
	if (err)
		return err;

	*order = (struct order) {};
	if (sim_next_u64(&rest, &order->amount) ||
	    sim_next_long(&rest, &order->code) == -EINVAL ||
	    sim_next_u64(&rest, &order->extra) == -EINVAL || sim_next_word(&rest))
		return -EINVAL;

	if (!order->code)
		order->code = model->failure;
	return 0;
}

static ssize_t fail_write(struct file *file, const char __user *buf, size_t count, loff_t *pos)
{
	struct sim_model *model = file->private_data;
	unsigned long flags;
	struct order order;
	int err;

	err = read_order(model, &order, buf, count);
	if (err)
		return err;

	flags = fwpmu_lock(&model->faults.lock);
	model->faults.count = order.amount;
	model->faults.code = order.code;
	model->faults.skip = order.extra;
	fwpmu_unlock(&model->faults.lock, flags);
	return count;
}

static ssize_t fail_rate_write(struct file *file, const char __user *buf, size_t count,
			       loff_t *pos)
{
	struct sim_model *model = file->private_data;
	unsigned long flags;
	struct order order;
	int err;

	err = read_order(model, &order, buf, count);
	if (err)
		return err;
	if (order.amount > 100)
		return -EINVAL;

	flags = fwpmu_lock(&model->faults.lock);
	model->faults.percent = order.amount;
	model->faults.random_code = order.code;
	model->faults.random = sim_mix(order.extra);
	fwpmu_unlock(&model->faults.lock, flags);
	return count;
}

static const struct file_operations fail_fops = {
	.owner = THIS_MODULE,
	.open = simple_open,
	.write = fail_write,
};

static const struct file_operations fail_rate_fops = {
	.owner = THIS_MODULE,
	.open = simple_open,
	.write = fail_rate_write,
};

static int calls_get(void *data, u64 *value)
{
	struct sim_model *model = data;

	*value = atomic64_read(&model->calls);
	return 0;
}

DEFINE_DEBUGFS_ATTRIBUTE(calls_fops, calls_get, NULL, "%llu\n");

void sim_faults_init(struct sim_model *model)
{
	raw_spin_lock_init(&model->faults.lock);
	debugfs_create_file_unsafe("calls", 0400, model->dir, model, &calls_fops);
	debugfs_create_file("fail", 0200, model->dir, model, &fail_fops);
	debugfs_create_file("fail_rate", 0200, model->dir, model, &fail_rate_fops);
}
