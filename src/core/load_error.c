// SPDX-License-Identifier: GPL-2.0
/*
 * Why a driver did not load, in /sys/kernel/fwpmu: MODULE for people, and
 * MODULE.errno for programs.  The kernel log needs privilege and forgets.
 */
#include <linux/kobject.h>
#include <linux/mutex.h>
#include <linux/slab.h>
#include <fwpmu/text.h>

#include "internal.h"

struct load_error {
	struct list_head node;
	struct kobj_attribute attr;
	struct kobj_attribute errno_attr;
	int err;
	char module[MODULE_NAME_LEN];
	char errno_name[MODULE_NAME_LEN + sizeof(".errno")];
	char message[];
};

static struct kobject *errors_dir;
static LIST_HEAD(errors);
static DEFINE_MUTEX(errors_lock);	/* guards errors */

static ssize_t error_show(struct kobject *kobj, struct kobj_attribute *attr, char *buf)
{
	return sysfs_emit(buf, "%s\n", container_of(attr, struct load_error, attr)->message);
}

static ssize_t errno_show(struct kobject *kobj, struct kobj_attribute *attr, char *buf)
{
	return sysfs_emit(buf, "%d\n", -container_of(attr, struct load_error, errno_attr)->err);
}

static int add_file(struct kobj_attribute *attr, const char *name, typeof(error_show) *show)
{
	sysfs_attr_init(&attr->attr);
	attr->attr.name = name;
	attr->attr.mode = 0444;
	attr->show = show;
	return sysfs_create_file(errors_dir, &attr->attr);
}

/* Forget the error of one module, or of all for NULL. */
static void forget(const char *module)
{
	struct load_error *error, *next;

	mutex_lock(&errors_lock);
	list_for_each_entry_safe(error, next, &errors, node) {
		if (module && strcmp(error->module, module))
			continue;
		sysfs_remove_file(errors_dir, &error->attr.attr);
		sysfs_remove_file(errors_dir, &error->errno_attr.attr);
		list_del(&error->node);
		kfree(error);
	}
	mutex_unlock(&errors_lock);
}

static void remember(const char *module, int err, const char *message)
{
	size_t size = strlen(message) + 1;
	struct load_error *error;

	error = kzalloc(struct_size(error, message, size), GFP_KERNEL);
	if (!error)
		return;

	strscpy(error->module, module, sizeof(error->module));
	memcpy(error->message, message, size);
	snprintf(error->errno_name, sizeof(error->errno_name), "%s.errno", module);
	error->err = err;

	mutex_lock(&errors_lock);
	if (add_file(&error->errno_attr, error->errno_name, errno_show)) {
		kfree(error);
	} else if (add_file(&error->attr, error->module, error_show)) {
		sysfs_remove_file(errors_dir, &error->errno_attr.attr);
		kfree(error);
	} else {
		list_add(&error->node, &errors);
	}
	mutex_unlock(&errors_lock);
}

/**
 * fwpmu_load_error() - say why a driver cannot load
 * @module: the driver
 * @err: the errno that it fails with
 * @fmt: the cause and the way out, as one line without its newline
 * @...: arguments for @fmt
 *
 * Return: @err.
 */
int fwpmu_load_error(struct module *module, int err, const char *fmt, ...)
{
	char message[384];
	va_list args;

	va_start(args, fmt);
	fwpmu_text_clean(message, vscnprintf(message, sizeof(message), fmt, args));
	va_end(args);

	pr_err("%s: %s\n", module_name(module), message);
	/* The core's own files do not outlive its failure. */
	if (module == THIS_MODULE)
		return err;

	forget(module_name(module));
	remember(module_name(module), err, message);
	return err;
}
EXPORT_SYMBOL_GPL(fwpmu_load_error);

void fwpmu_load_error_clear(struct module *module)
{
	forget(module_name(module));
}

int fwpmu_load_errors_init(void)
{
	errors_dir = kobject_create_and_add("fwpmu", kernel_kobj);
	return errors_dir ? 0 : -ENOMEM;
}

void fwpmu_load_errors_exit(void)
{
	forget(NULL);
	kobject_put(errors_dir);
}
