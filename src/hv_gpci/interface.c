// SPDX-License-Identifier: GPL-2.0
/* interface/ and firmware/ in sysfs.  Any of it can change, so each read asks firmware. */
#include <linux/sysfs.h>

#include "driver.h"

static ssize_t kernel_version_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	return sysfs_emit(buf, "%#x\n", GPCI_VERSION);
}
static DEVICE_ATTR_RO(kernel_version);

static ssize_t version_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	struct gpci_capabilities caps;
	long status;
	int err = gpci_get_capabilities(dev_to_gpci(dev), &caps, &status);

	return err ?: sysfs_emit(buf, "0x%x\n", caps.version);
}
static DEVICE_ATTR_RO(version);

struct flag_attribute {
	struct device_attribute attr;
	size_t offset;
};

static ssize_t flag_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	size_t offset = container_of(attr, struct flag_attribute, attr)->offset;
	struct gpci_capabilities caps;
	long status;
	int err = gpci_get_capabilities(dev_to_gpci(dev), &caps, &status);

	return err ?: sysfs_emit(buf, "%d\n", *(bool *)((char *)&caps + offset));
}

#define FLAG_ATTR(name, member)							\
	static struct flag_attribute flag_##name = {				\
		__ATTR(name, 0444, flag_show, NULL),				\
		offsetof(struct gpci_capabilities, member)			\
	}

FLAG_ATTR(ga, ga);
FLAG_ATTR(expanded, expanded);
FLAG_ATTR(lab, lab);
FLAG_ATTR(collect_privileged, privileged);

static struct attribute *interface_attrs[] = {
	&dev_attr_kernel_version.attr,
	&dev_attr_version.attr,
	&flag_ga.attr.attr,
	&flag_expanded.attr.attr,
	&flag_lab.attr.attr,
	&flag_collect_privileged.attr.attr,
	NULL
};

static const struct attribute_group interface_group = {
	.name = "interface",
	.attrs = interface_attrs,
};

static const struct attribute_group interface_group_with_tables = {
	.name = "interface",
	.attrs = interface_attrs,
	.bin_attrs = gpci_table_attrs,
};

static const struct attribute_group firmware_group = {
	.name = "firmware",
	.bin_attrs = gpci_list_attrs,
};

int gpci_add_interface(struct gpci *gpci)
{
	int tables = gpci_has_tables(gpci);

	if (tables < 0)
		return tables;
	return fwpmu_pmu_add_group(gpci->pmu, tables ? &interface_group_with_tables :
						       &interface_group) ?:
	       fwpmu_pmu_add_group(gpci->pmu, &firmware_group);
}
