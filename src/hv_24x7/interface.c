// SPDX-License-Identifier: GPL-2.0
/*
 * interface/ and firmware/ in sysfs.  A migration can change any of this, and
 * tells a module nothing for sure, so each read asks firmware.
 */
#include <linux/device.h>
#include <linux/slab.h>
#include <linux/sysfs.h>

#include "driver.h"

static struct hv24x7 *dev_to_hv(struct device *dev)
{
	return to_fwpmu_pmu(dev_get_drvdata(dev))->priv;
}

static int get_catalog_page(struct hv24x7 *hv, void *page, u64 version, u32 index)
{
	long status = hv24x7_get_catalog_page(hv, page, version, index);

	if (!status)
		return 0;
	fwpmu_account_failure(hv->pmu, -EIO,
			      "H_GET_24X7_CATALOG_PAGE failed with status %ld for page %u",
			      status, index);
	return -EIO;
}

/* Returns page 0 for the caller to free, or an ERR_PTR. */
static void *get_header(struct hv24x7 *hv, struct hv24x7_header *header)
{
	void *page = kmalloc(HV24X7_PAGE_SIZE, GFP_KERNEL);

	if (!page)
		return ERR_PTR(-ENOMEM);
	if (!get_catalog_page(hv, page, 0, 0) &&
	    !hv24x7_parse_header(page, HV24X7_PAGE_SIZE, header))
		return page;
	kfree(page);
	return ERR_PTR(-EIO);
}

static ssize_t catalog_read(struct file *file, struct kobject *kobj,
			    FWPMU_BIN_READ_CONST struct bin_attribute *attr,
			    char *buf, loff_t pos, size_t count)
{
	struct hv24x7 *hv = dev_to_hv(kobj_to_dev(kobj));
	u64 index = (u64)pos / HV24X7_PAGE_SIZE;
	size_t start = (u64)pos % HV24X7_PAGE_SIZE;
	struct hv24x7_header header;
	void *page = get_header(hv, &header);
	int err = 0;

	if (IS_ERR(page))
		return PTR_ERR(page);

	count = index < header.pages ? min_t(size_t, count, HV24X7_PAGE_SIZE - start) : 0;
	if (count && index)
		err = get_catalog_page(hv, page, header.version, index);
	if (!err)
		memcpy(buf, page + start, count);
	kfree(page);
	return err ?: (ssize_t)count;
}
static BIN_ATTR_RO(catalog, 0);

static ssize_t catalog_len_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	struct hv24x7_header header;
	void *page = get_header(dev_to_hv(dev), &header);

	if (IS_ERR(page))
		return PTR_ERR(page);
	kfree(page);
	return sysfs_emit(buf, "%u\n", header.pages * HV24X7_PAGE_SIZE);
}
static DEVICE_ATTR_RO(catalog_len);

static ssize_t catalog_version_show(struct device *dev, struct device_attribute *attr,
				    char *buf)
{
	struct hv24x7_header header;
	void *page = get_header(dev_to_hv(dev), &header);

	if (IS_ERR(page))
		return PTR_ERR(page);
	kfree(page);
	return sysfs_emit(buf, "%lld\n", (s64)header.version);
}
static DEVICE_ATTR_RO(catalog_version);

static ssize_t domains_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	unsigned int domain;
	int len = 0;

	for (domain = HV24X7_PHYS_CHIP; domain <= HV24X7_DOMAIN_MAX; domain++)
		len += sysfs_emit_at(buf, len, "%u: %s\n", domain, hv24x7_domain_name(domain));
	return len;
}
static DEVICE_ATTR_RO(domains);

static ssize_t show_level(struct device *dev, enum hv24x7_level level, char *buf)
{
	struct hv24x7 *hv = dev_to_hv(dev);

	hv24x7_update_topology(hv);
	return sysfs_emit(buf, "%u\n", READ_ONCE(hv->topology[level]));
}

static ssize_t sockets_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	return show_level(dev, HV24X7_SOCKETS, buf);
}
static DEVICE_ATTR_RO(sockets);

static ssize_t chipspersocket_show(struct device *dev, struct device_attribute *attr,
				   char *buf)
{
	return show_level(dev, HV24X7_CHIPS_PER_SOCKET, buf);
}
static DEVICE_ATTR_RO(chipspersocket);

static ssize_t coresperchip_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	return show_level(dev, HV24X7_CORES_PER_CHIP, buf);
}
static DEVICE_ATTR_RO(coresperchip);

static struct attribute *interface_attrs[] = {
	&dev_attr_catalog_len.attr,
	&dev_attr_catalog_version.attr,
	&dev_attr_domains.attr,
	&dev_attr_sockets.attr,
	&dev_attr_chipspersocket.attr,
	&dev_attr_coresperchip.attr,
	NULL
};

static FWPMU_BIN_ATTRS_CONST struct bin_attribute *interface_bin_attrs[] = {
	&bin_attr_catalog,
	NULL
};

static const struct attribute_group interface_group = {
	.name = "interface",
	.attrs = interface_attrs,
	.bin_attrs = interface_bin_attrs,
};

static ssize_t collect_privileged_show(struct device *dev, struct device_attribute *attr,
				       char *buf)
{
	bool privileged;
	long status;
	int err = hv24x7_get_privilege(dev_to_hv(dev), &privileged, &status);

	return err ?: sysfs_emit(buf, "%d\n", privileged);
}
static DEVICE_ATTR_RO(collect_privileged);

/* The words for the bits that are set; @words is by bit number. */
ssize_t hv24x7_show_words(char *buf, unsigned long bits, const char *const *words,
			  unsigned int count)
{
	unsigned int bit;
	int len = 0;

	for_each_set_bit(bit, &bits, count)
		len += sysfs_emit_at(buf, len, "%s%s", len ? " " : "", words[bit]);
	return len + sysfs_emit_at(buf, len, "\n");
}

static ssize_t rectangles_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	return hv24x7_rect_show(dev_to_hv(dev), buf);
}
static DEVICE_ATTR_RO(rectangles);

static ssize_t odd_fields_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	static const char *const words[] = {
		"index", "partition", "thread_group", "complete", "version"
	};
	const struct hv24x7_wire *wire = &dev_to_hv(dev)->fetch.caller.channel.wire;

	return hv24x7_show_words(buf, READ_ONCE(wire->unreliable), words, ARRAY_SIZE(words));
}
static DEVICE_ATTR_RO(odd_fields);

static struct attribute *firmware_attrs[] = {
	&dev_attr_collect_privileged.attr,
	&dev_attr_rectangles.attr,
	&dev_attr_odd_fields.attr,
	NULL
};

static const struct attribute_group firmware_group = {
	.name = "firmware",
	.attrs = firmware_attrs,
};

int hv24x7_add_interface(struct hv24x7 *hv)
{
	unsigned int level;

	for (level = 0; level < HV24X7_LEVELS; level++)
		hv->topology[level] = 1;
	hv24x7_update_topology(hv);

	return fwpmu_pmu_add_group(hv->pmu, &interface_group) ?:
	       fwpmu_pmu_add_group(hv->pmu, &firmware_group);
}
