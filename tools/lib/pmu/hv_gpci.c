// SPDX-License-Identifier: GPL-2.0
/* hv_gpci: PowerVM's totals for partitions and processors, and its list of partitions. */
#include "lib/pmu/hv_gpci.h"

#define OWN_INDEX	U32_MAX
#define REQUEST_BITS	U32_MAX
#define LENGTH_SHIFT	24

char *gpci_index_term(const struct pmu *pmu, const char *event)
{
	char *name __autofree = strchr(event, '=') ? NULL : event_name(pmu, event);
	char *text __autofree = name ? file_line("%s/events/%s", pmu->dir, name) : NULL;
	struct strings terms __autostrings = strings_split(text ?: "", ",");

	for_each(term, terms.item, terms.count)
		if (ends_with(*term, "=?"))
			return xasprintf("%.*s", (int)strcspn(*term, "="), *term);
	return NULL;
}

bool gpci_is_partition_term(const char *term)
{
	return term && (!strcmp(term, "sibling_part_id") || !strcmp(term, "partition_id"));
}

static char *partition_terms(const struct pmu *pmu, const char *column, const char *id)
{
	char *first __autofree = xasprintf("%.*s", (int)strcspn(column, ","), column);
	char *term __autofree = gpci_index_term(pmu, first);

	if (!gpci_is_partition_term(term) && !strstr(column, "request="))
		return NULL;
	return xasprintf("%s,%s=0", column, term ?: "partition_id");
}

static const struct spot own_partition = { .number = OWN_INDEX, .id = OWN_ID };

static void list_partitions(const struct pmu *pmu, const struct numbers *named, struct spots *spots)
{
	powervm_list(pmu, named, &own_partition, spots);
}

/* All terms for an index are the same bits. */
static const struct scope partition_scope = {
	.name = "lpar", .list = list_partitions, .terms = partition_terms,
	.number_term = "partition_id", .guessed = true, .own = &own_partition, .may_leave = true,
	.division = BY_PARTITION, .identify = powervm_identify,
};

static int by_number(const void *a, const void *b)
{
	u64 left = *(const u64 *)a, right = *(const u64 *)b;

	return (left > right) - (left < right);
}

static int hv_gpci_roll(const struct pmu *pmu, bool members, struct spots *spots)
{
	struct numbers all __autonumbers = {};
	struct blob text __autoblob = {};
	int err = file_read(&text, "%s/firmware/%s", pmu->dir, members ? "virtual_cpus" : "partitions");

	for (char *rest = text.data, *line; !err && (line = strsep(&rest, "\n")) && *line;) {
		u64 lpar = strtoul(line, &line, 10), member = strtoul(line, NULL, 10);

		/* These stand for the caller, where 24x7 counts the members. */
		if (!members || (lpar && lpar < OWN_PLACE))
			push(all.item, all.count, lpar << 16 | (u16)member);
	}

	sort(all.item, all.count, sizeof(*all.item), by_number, NULL);
	for_each(one, all.item, all.count) {
		if (one == all.item || one[-1] >> 16 != *one >> 16)
			spots_add(spots, *one >> 16, 0, NULL);
		spots->item[spots->count - 1].listed++;
		spots->item[spots->count - 1].reach = (u16)*one + 1;
	}
	return err;
}

/* An element begins with its partition's id, in 8 bytes or in 2. */
static bool hv_gpci_label(const struct event *event, struct event *label, u64 *partition)
{
	u32 request = event->config[0];
	u64 length = request == 0x20 || request == 0x30 ? 8 : request == 0xe0 || request == 0x100 ? 2 : 0;

	*label = *event;
	label->config[1] = (event->config[1] & (BIT(LENGTH_SHIFT) - 1)) | length << LENGTH_SHIFT;
	*partition = event->config[0] >> 32;
	return length && *partition != OWN_INDEX;
}

static bool hv_gpci_answers(const struct pmu *pmu)
{
	u64 version;

	return file_number(&version, "%s/interface/version", pmu->dir);
}

static const struct scope *hv_gpci_locate(struct event_text *event, char **id, char **member)
{
	char *lpar __autofree = event_text_take(event, "sibling_part_id") ?:
				event_text_take(event, "partition_id");

	if (!lpar)
		return NULL;
	*id = xstrdup(strtoull(lpar, NULL, 10) == OWN_INDEX ? OWN_ID : lpar);
	return &partition_scope;
}

/* EACCES is from 24x7, where that has to tell whether a partition exists. */
static const char *hv_gpci_refusal(int err)
{
	if (err == -ENXIO)
		return "without hv_24x7, the in-tree driver cannot tell a partition from the next";
	return err == -EPERM || err == -EACCES ? COLLECTION_OFF : NULL;
}

static const struct place_term place_terms[] = {
	{ "sibling_part_id", &partition_scope }, { "partition_id", &partition_scope }, {}
};

const struct family hv_gpci_family = {
	.name		= HV_GPCI_MODEL,
	.module		= "fwpmu_hv_gpci",
	.scopes		= (const struct scope *const []){ &partition_scope, NULL },
	.in_tree	= "in_tree_hv_gpci",
	.shares		= true,
	.any_cpu	= true,
	.call_bits	= REQUEST_BITS,
	.answers	= hv_gpci_answers,
	.no_answer	= -EINVAL,
	.roll		= hv_gpci_roll,
	.label		= hv_gpci_label,
	.host		= powervm_host,
	.refusal	= hv_gpci_refusal,
	.naming		= { .locate = hv_gpci_locate, .place_terms = place_terms },
};
