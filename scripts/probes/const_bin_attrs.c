// SPDX-License-Identifier: GPL-2.0
/* Groups list const attributes (6.16). */
#include <linux/sysfs.h>

static const struct bin_attribute *const attrs[1];

struct attribute_group probe = { .bin_attrs = attrs };
