// SPDX-License-Identifier: GPL-2.0
/*
 * Stands in for the microcode that QEMU's PowerNV machine lacks.  It serves
 * each chip's mailbox, and lets a test write the counters through debugfs:
 *
 *   imc_window/ramN	the 4 MiB that the lab reserves for chip N
 *   imc_window/homerN	QEMU's own HOMER of chip N, which lies outside RAM
 *
 * OPAL posts its commands in the latter, so a chip's two control blocks are
 * kept in step.
 */
#include <linux/debugfs.h>
#include <linux/io.h>
#include <linux/module.h>
#include <linux/sizes.h>
#include <linux/workqueue.h>
#include <asm/machdep.h>

#define CHIPS		2
#define RAM_BASE	0x38000000
#define HOMER_BASE	0x203ffd800000
#define AREA_SIZE	SZ_4M
#define STATUS		(0x1bfc00 / sizeof(__be64))
#define MAILBOX		(STATUS + 1)
#define PAUSED		2

static __be64 *ram[CHIPS], *homer[CHIPS];
static struct dentry *dir;

static ssize_t area_read(struct file *file, char __user *buf, size_t count, loff_t *pos)
{
	return simple_read_from_buffer(buf, count, pos, file->private_data, AREA_SIZE);
}

static ssize_t area_write(struct file *file, const char __user *buf, size_t count, loff_t *pos)
{
	return simple_write_to_buffer(file->private_data, AREA_SIZE, pos, buf, count);
}

static const struct file_operations area_fops = {
	.owner = THIS_MODULE,
	.open = simple_open,
	.read = area_read,
	.write = area_write,
	.llseek = default_llseek,
};

static __be64 *map_area(const char *kind, unsigned int chip, u64 base)
{
	__be64 *area = memremap(base + chip * AREA_SIZE, AREA_SIZE, MEMREMAP_WB);
	char name[16];

	if (!area)
		return NULL;

	area[STATUS] = cpu_to_be64(PAUSED);
	area[MAILBOX] = 0;
	snprintf(name, sizeof(name), "%s%u", kind, chip);
	debugfs_create_file(name, 0600, dir, area, &area_fops);
	return area;
}

/* Resume and pause have the numbers of the states that they lead to. */
static void serve(unsigned int chip, __be64 *mailbox)
{
	__be64 command = READ_ONCE(*mailbox);

	if (!command)
		return;
	WRITE_ONCE(ram[chip][STATUS], command);
	WRITE_ONCE(homer[chip][STATUS], command);
	/* An empty mailbox promises the new status. */
	smp_wmb();
	WRITE_ONCE(*mailbox, 0);
}

static void tick(struct work_struct *work)
{
	unsigned int chip;

	for (chip = 0; chip < CHIPS; chip++) {
		/* In one mailbox, our driver would have waited for OPAL's command. */
		bool ours = smp_load_acquire(&ram[chip][MAILBOX]);

		serve(chip, &homer[chip][MAILBOX]);
		if (ours)
			serve(chip, &ram[chip][MAILBOX]);
	}
	schedule_delayed_work(to_delayed_work(work), 1);
}

static DECLARE_DELAYED_WORK(tick_work, tick);

static void imc_window_exit(void)
{
	unsigned int chip;

	cancel_delayed_work_sync(&tick_work);
	debugfs_remove_recursive(dir);
	for (chip = 0; chip < CHIPS; chip++) {
		memunmap(ram[chip]);
		memunmap(homer[chip]);
	}
}

static int __init imc_window_init(void)
{
	unsigned int chip;

	if (!machine_is(powernv))
		return -ENODEV;

	dir = debugfs_create_dir(KBUILD_MODNAME, NULL);
	for (chip = 0; chip < CHIPS; chip++) {
		ram[chip] = map_area("ram", chip, RAM_BASE);
		homer[chip] = map_area("homer", chip, HOMER_BASE);
		if (!ram[chip] || !homer[chip]) {
			imc_window_exit();
			return -ENOMEM;
		}
	}
	schedule_delayed_work(&tick_work, 0);
	return 0;
}

module_init(imc_window_init);
module_exit(imc_window_exit);

MODULE_DESCRIPTION("Test stand-in for the IMC microcode of a PowerNV guest");
MODULE_LICENSE("GPL");
