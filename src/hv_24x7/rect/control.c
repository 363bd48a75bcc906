// SPDX-License-Identifier: GPL-2.0
/* Rectangles in the kernel: the parameter, sysfs, and the check's turn in the worker. */
#include <linux/module.h>

#include "../driver.h"

static bool rectangles = true;
module_param(rectangles, bool, 0444);
MODULE_PARM_DESC(rectangles, "Ask for several counters in one request, if firmware can (default Y)");

void hv24x7_rect_init(struct hv24x7 *hv)
{
	if (rectangles)
		hv24x7_use_rectangles(&hv->fetch.rects, &hv->fetch.reader);
}

/* Make the check that a read has asked for, if one has. */
void hv24x7_rect_work(struct hv24x7 *hv)
{
	struct hv24x7_check *check = &hv->worker.check;
	struct hv24x7_channel *channel;
	unsigned long flags;

	flags = fwpmu_lock(&hv->fetch.lock);
	check->corners = hv->fetch.rects.corners;
	fwpmu_unlock(&hv->fetch.lock, flags);
	if (!check->corners.count)
		return;

	channel = hv24x7_slow_begin(hv);
	hv24x7_check_rectangles(channel, check);
	hv24x7_slow_end(hv);

	flags = fwpmu_lock(&hv->fetch.lock);
	hv24x7_take_verdict(&hv->fetch.rects, channel, check);
	fwpmu_unlock(&hv->fetch.lock, flags);

	if (!check->fault)
		return;
	WRITE_ONCE(rectangles, false);
	pr_warn("%s: firmware %s requests for several counters; asking for each singly from now on\n",
		hv->pmu->name, check->fault);
}

ssize_t hv24x7_rect_show(struct hv24x7 *hv, char *buf)
{
	static const char *const words[] = { "offsets", "indexes", "partitions" };
	unsigned long flags = fwpmu_lock(&hv->fetch.lock);
	bool on = hv->fetch.reader.shortcut;
	unsigned int shapes = on ? hv24x7_usable_shapes(&hv->fetch.rects) : 0;

	fwpmu_unlock(&hv->fetch.lock, flags);
	if (!shapes)
		return sysfs_emit(buf, on ? "untried\n" : "off\n");
	return hv24x7_show_words(buf, shapes, words, ARRAY_SIZE(words));
}
