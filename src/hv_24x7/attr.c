// SPDX-License-Identifier: GPL-2.0
/* How an event's attributes name a counter. */
#include <linux/bitfield.h>

#include "driver.h"

#define ATTR_DOMAIN	GENMASK_ULL(3, 0)
#define ATTR_RESERVED	GENMASK_ULL(15, 4)
#define ATTR_INDEX	GENMASK_ULL(31, 16)
#define ATTR_OFFSET	GENMASK_ULL(63, 32)
/* The driver of 2014 had 0xffffffff for one's own partition. */
#define ATTR1_LPAR	GENMASK_ULL(31, 0)

int hv24x7_add_formats(struct hv24x7 *hv)
{
	static const char *const formats[][2] = {
		{ "domain",		"config:0-3" },
		{ "chip",		"config:16-31" },
		{ "core",		"config:16-31" },
		{ "vcpu",		"config:16-31" },
		{ "starting_index",	"config:16-31" },	/* its name in 2014 */
		{ "offset",		"config:32-63" },
		{ "lpar",		"config1:0-31" },
	};
	unsigned int i;
	int err = 0;

	for (i = 0; i < ARRAY_SIZE(formats) && !err; i++)
		err = fwpmu_pmu_add_file(hv->pmu, "format", formats[i][0], "%s", formats[i][1]);
	return err;
}

int hv24x7_check_attr(struct fwpmu_pmu *pmu, struct perf_event *event)
{
	const struct perf_event_attr *attr = &event->attr;
	unsigned int domain = FIELD_GET(ATTR_DOMAIN, attr->config);
	u32 offset = FIELD_GET(ATTR_OFFSET, attr->config);

	if (attr->config & ATTR_RESERVED || attr->config1 & ~ATTR1_LPAR ||
	    attr->config2)
		return fwpmu_refuse(pmu, -EINVAL, "reserved bits of the configuration are set");
	if (attr->config1 > U16_MAX && attr->config1 != ATTR1_LPAR)
		return fwpmu_refuse(pmu, -EINVAL,
				    "there is no lpar %#llx: one's own is 0xffff or 0xffffffff",
				    attr->config1);
	if (has_branch_stack(event))
		return fwpmu_refuse(pmu, -EOPNOTSUPP, "there is no branch stack");
	if (offset % HV24X7_COUNTER_SIZE)
		return fwpmu_refuse(pmu, -EINVAL, "offset %#x is not a multiple of 8", offset);
	if (!hv24x7_domain_name(domain))
		return fwpmu_refuse(pmu, -EINVAL, "there is no domain %u: see interface/domains",
				    domain);
	return 0;
}

u64 hv24x7_attr_key(const struct perf_event_attr *attr)
{
	return hv24x7_key(FIELD_GET(ATTR_DOMAIN, attr->config), attr->config1 & U16_MAX,
			  FIELD_GET(ATTR_INDEX, attr->config),
			  FIELD_GET(ATTR_OFFSET, attr->config));
}
