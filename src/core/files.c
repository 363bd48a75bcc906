// SPDX-License-Identifier: GPL-2.0
/* A PMU's sysfs directories: events, formats and other constant text. */
#include <linux/device.h>
#include <linux/rbtree.h>
#include <linux/slab.h>
#include <fwpmu/text.h>

#include "internal.h"

/* What fits the smallest page, with a newline and a terminator. */
#define TEXT_MAX	4094

struct text_file {
	struct device_attribute attr;
	struct rb_node node;
	char *text;
	char name[];
};

struct text_dir {
	struct list_head node;
	struct attribute_group group;
	struct rb_root files;		/* by name: sysfs takes a repeat badly */
	size_t count;
};

static ssize_t text_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	return sysfs_emit(buf, "%s\n", container_of(attr, struct text_file, attr)->text);
}

static int compare_files(struct rb_node *a, const struct rb_node *b)
{
	return strcmp(rb_entry(a, struct text_file, node)->name,
		      rb_entry(b, struct text_file, node)->name);
}

/**
 * fwpmu_pmu_add_group() - give a PMU sysfs files with callbacks of their own
 * @pmu: a PMU that is not registered yet
 * @group: the files; must outlive the PMU
 *
 * Return: 0, or -ENOSPC if the PMU has too many groups and directories.
 */
int fwpmu_pmu_add_group(struct fwpmu_pmu *pmu, const struct attribute_group *group)
{
	struct fwpmu_instance *inst = to_instance(pmu);

	if (inst->nr_groups == FWPMU_MAX_GROUPS)
		return -ENOSPC;
	inst->groups[inst->nr_groups++] = group;
	return 0;
}
EXPORT_SYMBOL_GPL(fwpmu_pmu_add_group);

static struct text_dir *get_dir(struct fwpmu_instance *inst, const char *name)
{
	struct text_dir *dir;

	list_for_each_entry(dir, &inst->dirs, node)
		if (!strcmp(dir->group.name, name))
			return dir;

	dir = kzalloc(sizeof(*dir), GFP_KERNEL);
	if (dir) {
		dir->group.name = name;
		list_add_tail(&dir->node, &inst->dirs);
	}
	return dir;
}

static __printf(2, 0)
struct text_file *make_file(const char *name, const char *fmt, va_list args)
{
	size_t name_size = strlen(name) + 1, text_len;
	struct text_file *file;
	va_list copy;

	va_copy(copy, args);
	text_len = min(vsnprintf(NULL, 0, fmt, copy), TEXT_MAX);
	va_end(copy);

	file = kzalloc(struct_size(file, name, name_size + text_len + 1), GFP_KERNEL);
	if (!file)
		return NULL;

	memcpy(file->name, name, name_size);
	file->text = file->name + name_size;
	vsnprintf(file->text, text_len + 1, fmt, args);
	fwpmu_text_clean(file->text, text_len);

	sysfs_attr_init(&file->attr.attr);
	file->attr.attr.name = file->name;
	file->attr.attr.mode = 0444;
	file->attr.show = text_show;
	return file;
}

/**
 * fwpmu_pmu_add_file() - give a PMU a sysfs file of constant text
 * @pmu: a PMU that is not registered yet
 * @dir: the directory, such as "events"; must outlive the PMU
 * @name: the file's name, which is copied and may come from firmware
 * @fmt: its text, without the newline; unprintable bytes become '?'
 * @...: arguments for @fmt
 *
 * Return: 0; -EINVAL if fwpmu_name_ok() refuses @name; -EEXIST; -ENOMEM.
 */
int fwpmu_pmu_add_file(struct fwpmu_pmu *pmu, const char *dir,
		       const char *name, const char *fmt, ...)
{
	struct text_file *file;
	struct text_dir *parent;
	va_list args;

	if (!fwpmu_name_ok(name, strlen(name)))
		return -EINVAL;

	parent = get_dir(to_instance(pmu), dir);
	if (!parent)
		return -ENOMEM;

	va_start(args, fmt);
	file = make_file(name, fmt, args);
	va_end(args);
	if (!file)
		return -ENOMEM;

	if (rb_find_add(&file->node, &parent->files, compare_files)) {
		kfree(file);
		return -EEXIST;
	}
	parent->count++;
	return 0;
}
EXPORT_SYMBOL_GPL(fwpmu_pmu_add_file);

/**
 * fwpmu_pmu_add_property() - tell perf more about a named event
 * @pmu: a PMU that is not registered yet
 * @event: the event's name
 * @property: "scale", "unit" or "snapshot"
 * @text: its value, or NULL if the event has none
 *
 * Return: as fwpmu_pmu_add_file().
 */
int fwpmu_pmu_add_property(struct fwpmu_pmu *pmu, const char *event,
			   const char *property, const char *text)
{
	char name[FWPMU_NAME_MAX + 1];

	if (!text)
		return 0;
	if (snprintf(name, sizeof(name), "%s.%s", event, property) > FWPMU_NAME_MAX)
		return -EINVAL;
	return fwpmu_pmu_add_file(pmu, "events", name, "%s", text);
}
EXPORT_SYMBOL_GPL(fwpmu_pmu_add_property);

/**
 * fwpmu_pmu_files_error() - fail a load if a PMU did not get its files
 * @pmu: the PMU
 * @err: what adding them returned
 *
 * Return: @err, after fwpmu_load_error() unless it is 0.
 */
int fwpmu_pmu_files_error(struct fwpmu_pmu *pmu, int err)
{
	if (!err)
		return 0;
	return fwpmu_load_error(pmu->driver->module, err, "cannot make the files of %s (%pe)",
				pmu->name, ERR_PTR(err));
}
EXPORT_SYMBOL_GPL(fwpmu_pmu_files_error);

/* Turn the directories into attribute groups. */
int fwpmu_files_finish(struct fwpmu_instance *inst)
{
	struct text_file *file, *next;
	struct attribute **attrs;
	struct text_dir *dir;
	int err;

	list_for_each_entry(dir, &inst->dirs, node) {
		attrs = kvcalloc(dir->count + 1, sizeof(*attrs), GFP_KERNEL);
		if (!attrs)
			return -ENOMEM;

		dir->group.attrs = attrs;
		rbtree_postorder_for_each_entry_safe(file, next, &dir->files, node)
			*attrs++ = &file->attr.attr;

		err = fwpmu_pmu_add_group(&inst->pub, &dir->group);
		if (err)
			return err;
	}
	return 0;
}

void fwpmu_files_free(struct fwpmu_instance *inst)
{
	struct text_file *file, *next_file;
	struct text_dir *dir, *next_dir;

	list_for_each_entry_safe(dir, next_dir, &inst->dirs, node) {
		rbtree_postorder_for_each_entry_safe(file, next_file, &dir->files, node)
			kfree(file);
		kvfree(dir->group.attrs);
		kfree(dir);
	}
}
