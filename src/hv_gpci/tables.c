// SPDX-License-Identifier: GPL-2.0
/*
 * The tables of the machine's layout, and the lists of partitions and virtual CPUs.
 *
 * sysfs gives a page at a time, and the machine may change between two.  So the
 * first read fetches the whole table, and it is kept for that file until its end.
 */
#include <linux/mm.h>
#include <linux/sched/signal.h>
#include <linux/sizes.h>
#include <linux/slab.h>

#include "driver.h"

#define PROCESSOR_POWER10	0x0080
/* That is 250,000 virtual CPUs. */
#define TEXT_MAX		SZ_16M
/* No byte of a reply takes more than three characters. */
#define TEXT_OF_REPLY		(3 * GPCI_BUFFER)

struct table {
	u32 request;
	void (*print)(struct gpci_text *text, const struct gpci_reply *reply, size_t at);
};

static void print_line(struct gpci_text *text, const u8 *bytes, size_t count)
{
	while (count--)
		text->len += sprintf(text->data + text->len, "%02x", *bytes++);
	text->data[text->len++] = '\n';
}

static void print_element(struct gpci_text *text, const struct gpci_reply *reply, size_t at)
{
	print_line(text, reply->buf + GPCI_HEADER + at, reply->size);
}

static void print_placement(struct gpci_text *text, const struct gpci_reply *reply, size_t at)
{
	size_t each = gpci_field(reply, at + GPCI_ENTRY_SIZE_AT, 2);
	size_t end = at + gpci_element_size(reply, at);

	print_element(text, reply, at);
	for (at += reply->size; at < end; at += each)
		print_line(text, reply->buf + GPCI_HEADER + at, each);
	text->data[text->len++] = '\n';
}

static void print_partition(struct gpci_text *text, const struct gpci_reply *reply, size_t at)
{
	text->len += scnprintf(text->data + text->len, text->room - text->len, "%llu\n",
			       gpci_label(reply, at));
}

static void print_virtual_cpu(struct gpci_text *text, const struct gpci_reply *reply, size_t at)
{
	u32 label = gpci_label(reply, at);

	text->len += scnprintf(text->data + text->len, text->room - text->len, "%u %u\n",
			       label >> 16, label & U16_MAX);
}

static void free_text(struct gpci_text *text)
{
	kvfree(text->data);
	*text = (struct gpci_text) {};
}

static int make_room(struct gpci_text *text)
{
	size_t room = max_t(size_t, 2 * text->room, SZ_16K);
	char *data;

	if (text->len + TEXT_OF_REPLY <= text->room)
		return 0;
	if (room > TEXT_MAX)
		return -EFBIG;
	data = kvmalloc(room, GFP_KERNEL_ACCOUNT);
	if (!data)
		return -ENOMEM;
	if (text->len)
		memcpy(data, text->data, text->len);
	kvfree(text->data);
	text->data = data;
	text->room = room;
	return 0;
}

static int add_reply(struct gpci *gpci, const struct table *table, struct gpci_reply *reply,
		     struct gpci_text *text)
{
	int err = fatal_signal_pending(current) ? -EINTR : make_room(text);
	size_t at;

	if (err)
		return err;
	err = gpci_call_and_wait(gpci, reply);
	if (err == -EPERM)
		return err;
	if (err) {
		gpci_report_failure(gpci, reply, -EIO);
		return -EIO;
	}

	for (at = 0; at < reply->used; at += gpci_element_size(reply, at))
		table->print(text, reply, at);
	cond_resched();
	return 0;
}

static int fetch_text(struct gpci *gpci, const struct table *table, struct gpci_text *text)
{
	struct gpci_reply reply = {
		.asked.layout = gpci_layout_of(table->request),
		.buf = kmalloc(GPCI_BUFFER, GFP_KERNEL),
	};
	unsigned int moves = gpci->seam->moves();
	int err;

	if (!reply.buf)
		return -ENOMEM;
	do
		err = add_reply(gpci, table, &reply, text);
	while (!err && gpci_ask_on(&reply));
	kfree(reply.buf);

	/* Its parts would be of two machines. */
	return err ?: gpci->seam->moves() != moves ? -EIO : 0;
}

/* Take a file's text out of those that are kept, or leave @text empty. */
static void take_text(struct gpci *gpci, struct gpci_text *text)
{
	struct gpci_text *kept;

	mutex_lock(&gpci->texts_lock);
	for (kept = gpci->texts; kept < gpci->texts + GPCI_READINGS; kept++) {
		if (kept->file != text->file)
			continue;
		if (kept->table == text->table && kept->pos == text->pos)
			swap(*kept, *text);
		free_text(kept);
	}
	mutex_unlock(&gpci->texts_lock);
}

static void keep_text(struct gpci *gpci, struct gpci_text *text)
{
	struct gpci_text *kept = gpci->texts;

	mutex_lock(&gpci->texts_lock);
	while (kept < gpci->texts + GPCI_READINGS && kept->data)
		kept++;
	if (kept == gpci->texts + GPCI_READINGS)
		kept = &gpci->texts[gpci->next_text++ % GPCI_READINGS];
	swap(*kept, *text);
	mutex_unlock(&gpci->texts_lock);
}

static ssize_t read_table(const struct table *table, struct file *file, struct kobject *kobj,
			  char *buf, loff_t pos, size_t count)
{
	struct gpci *gpci = dev_to_gpci(kobj_to_dev(kobj));
	struct gpci_text text = { file, table, pos };
	ssize_t done;

	take_text(gpci, &text);
	done = text.data ? 0 : fetch_text(gpci, table, &text);
	if (!done)
		done = memory_read_from_buffer(buf, count, &text.pos, text.data, text.len);
	if (done > 0)
		keep_text(gpci, &text);
	free_text(&text);
	return done;
}

#define TABLE_ATTR(name, request, print)					\
static ssize_t name##_read(struct file *file, struct kobject *kobj,		\
			   FWPMU_BIN_READ_CONST struct bin_attribute *attr,	\
			   char *buf, loff_t pos, size_t count)			\
{										\
	static const struct table table = { request, print };			\
										\
	return read_table(&table, file, kobj, buf, pos, count);			\
}										\
static BIN_ATTR_RO(name, 0)

TABLE_ATTR(processor_bus_topology, GPCI_BUSES, print_element);
TABLE_ATTR(processor_config, GPCI_PROCESSORS, print_element);
TABLE_ATTR(affinity_domain_via_virtual_processor, GPCI_VIRTUAL_CPUS, print_element);
TABLE_ATTR(affinity_domain_via_domain, GPCI_DOMAINS, print_element);
TABLE_ATTR(affinity_domain_via_partition, GPCI_PLACEMENT, print_placement);
TABLE_ATTR(partitions, GPCI_PARTITION_TIMES, print_partition);
TABLE_ATTR(virtual_cpus, GPCI_VIRTUAL_CPUS, print_virtual_cpu);

FWPMU_BIN_ATTRS_CONST struct bin_attribute *gpci_table_attrs[] = {
	&bin_attr_processor_bus_topology,
	&bin_attr_processor_config,
	&bin_attr_affinity_domain_via_virtual_processor,
	&bin_attr_affinity_domain_via_domain,
	&bin_attr_affinity_domain_via_partition,
	NULL
};

FWPMU_BIN_ATTRS_CONST struct bin_attribute *gpci_list_attrs[] = {
	&bin_attr_partitions,
	&bin_attr_virtual_cpus,
	NULL
};

/* Returns 1 if interface/ should have the five tables, 0 if not, or -ENOMEM. */
int gpci_has_tables(struct gpci *gpci)
{
	static const u32 requests[] = {
		GPCI_BUSES, GPCI_PROCESSORS, GPCI_VIRTUAL_CPUS, GPCI_DOMAINS, GPCI_PLACEMENT
	};
	bool has = gpci->seam->processor() >= PROCESSOR_POWER10;
	struct gpci_reply reply = { .buf = kmalloc(GPCI_BUFFER, GFP_KERNEL) };
	size_t i;

	if (!reply.buf)
		return -ENOMEM;
	/* Any other failure may pass. */
	for (i = 0; has && i < ARRAY_SIZE(requests); i++) {
		reply.asked.layout = gpci_layout_of(requests[i]);
		gpci_call_and_wait(gpci, &reply);
		has = reply.status != FWPMU_H_NOT_AVAILABLE;
	}
	kfree(reply.buf);
	return has;
}

/* Nobody reads any more. */
void gpci_free_texts(struct gpci *gpci)
{
	unsigned int i;

	for (i = 0; i < GPCI_READINGS; i++)
		free_text(&gpci->texts[i]);
}
