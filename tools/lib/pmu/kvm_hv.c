// SPDX-License-Identifier: GPL-2.0
/* kvm-hv: the hypervisor's pools for nested guests. */
#include "lib/pmu/kvm_hv.h"

static void list_pools(const struct pmu *pmu, const struct numbers *named, struct spots *spots)
{
	spots_add(spots, 0, pmu_cpu(pmu), "heap");
	spots_add(spots, 1, pmu_cpu(pmu), "pagetable");
}

/* An event is in the pool that its name has.  In a column, "?" stands for that. */
static char *pool_terms(const struct pmu *pmu, const char *column, const char *id)
{
	const char *hole = strchr(column, '?');

	if (hole)
		return xasprintf("%.*s%s%s", (int)(hole - column), column, id ?: "pagetable", hole + 1);
	return !id || strcasestr(column, id) ? xstrdup(column) : NULL;
}

static const struct scope pool_scope = {
	.name = "pool", .list = list_pools, .terms = pool_terms, .levels = true,
};

static bool kvm_hv_owns(const char *name)
{
	return !strncasecmp(name, "host_", 5);
}

/* "host_heap_max" is "host_?_max" in the pool "heap". */
static const struct scope *kvm_hv_locate(struct event_text *event, char **id, char **member)
{
	char **name = event->terms.item, *whole, *rest;

	if (event->terms.count != 1 || !kvm_hv_owns(*name))
		return NULL;
	whole = *name;
	rest = strchrnul(whole + 5, '_');
	*id = xasprintf("%.*s", (int)(rest - whole - 5), whole + 5);
	*name = xasprintf("host_?%s", rest);
	free(whole);
	return &pool_scope;
}

const struct family kvm_hv_family = {
	.name		= "kvm-hv",
	.module		= "fwpmu_kvm_hv",
	.scopes		= (const struct scope *const []){ &pool_scope, NULL },
	.in_tree	= "in_tree_kvm_hv",
	.shares		= true,
	.levels		= true,
	.any_cpu	= true,
	.naming		= { .owns = kvm_hv_owns, .locate = kvm_hv_locate },
};
