// SPDX-License-Identifier: GPL-2.0
/* Device trees that describe IMC counters. */
#include <libfdt.h>
#include <sys/stat.h>

#include "lib/profile/imc/imc.h"

#define IMC_COMPATIBLE	"ibm,opal-in-memory-counters"
#define HOMER_NODE	"ibm,homer-image"
#define NEST_UNIT	0x10
#define CAPTURE_SIZE	(8 << 20)

static void check_tree(const struct blob *tree, const char *path)
{
	int err;

	if (!tree->size)
		die("%s is not a flattened device tree: it is empty", path);
	if (tree->size < sizeof(fdt32_t) || fdt_magic(tree->data) != FDT_MAGIC)
		die("%s is not a flattened device tree.  If it is compressed, unpack it.  If it is source, compile it with 'dtc -O dtb'",
		    path);
	if (tree->size < sizeof(struct fdt_header))
		die("%s is truncated: %zu bytes do not hold a device tree's header",
		    path, tree->size);
	if (tree->size < fdt_totalsize(tree->data))
		die("%s is truncated: it has %zu of %u bytes", path, tree->size,
		    fdt_totalsize(tree->data));
	err = fdt_check_full(tree->data, tree->size);
	if (err)
		die("%s is a damaged device tree: %s", path, fdt_strerror(err));
	if (fdt_node_offset_by_compatible(tree->data, -1, IMC_COMPATIBLE) < 0)
		die("%s has no IMC counters: no node is compatible with " IMC_COMPATIBLE, path);
}

struct blob tree_load(const char *path)
{
	struct blob tree = file_load(path);

	check_tree(&tree, path);
	return tree;
}

static bool is_imc_root(const char *name)
{
	return starts_with(name, "imc-counters") || starts_with(name, "ima-counters");
}

bool tree_present(void)
{
	struct strings names __autostrings = file_list("%s/device-tree", procfs());

	for (size_t i = 0; i < names.count; i++)
		if (is_imc_root(names.item[i]))
			return true;
	return false;
}

/*
 * A machine's tree also holds serial numbers, the boot command line and
 * perhaps seeds, none of which belongs in a file that is passed around.
 */
static bool keep_node(int depth, const char *parent, const char *name)
{
	if (depth == 1)
		return is_imc_root(name) || !strcmp(name, "reserved-memory");
	if (depth == 2 && !strcmp(parent, "reserved-memory"))
		return starts_with(name, HOMER_NODE);
	return depth < 8;
}

static bool keep_property(int depth, const char *name)
{
	/* The kernel adds "name" to each node that it unflattens. */
	return depth ? strcmp(name, "name") : *name == '#';
}

static void built(int err)
{
	if (err)
		die("cannot copy the device tree: %s", fdt_strerror(err));
}

static void copy_node(void *out, const void *in, int node, int depth)
{
	const char *name = fdt_get_name(in, node, NULL);
	int offset;

	built(fdt_begin_node(out, name));
	fdt_for_each_property_offset(offset, in, node) {
		const char *property;
		const void *value;
		int len;

		value = fdt_getprop_by_offset(in, offset, &property, &len);
		if (value && keep_property(depth, property))
			built(fdt_property(out, property, value, len));
	}
	fdt_for_each_subnode(offset, in, node)
		if (keep_node(depth + 1, name, fdt_get_name(in, offset, NULL)))
			copy_node(out, in, offset, depth + 1);
	built(fdt_end_node(out));
}

static bool is_directory(const char *dir, const char *name)
{
	char *path __autofree = xasprintf("%s/%s", dir, name);
	struct stat status;

	return !lstat(path, &status) && S_ISDIR(status.st_mode);
}

static void copy_directory(void *out, const char *dir, const char *name, int depth)
{
	struct strings entries __autostrings = file_list("%s", dir);

	built(fdt_begin_node(out, name));
	for (size_t i = 0; i < entries.count; i++) {
		const char *entry = entries.item[i];
		struct blob value __autoblob = {};
		int err;

		if (is_directory(dir, entry) || !keep_property(depth, entry))
			continue;
		err = file_read(&value, "%s/%s", dir, entry);
		if (err)
			die("cannot read %s/%s: %s", dir, entry, strerror(-err));
		built(fdt_property(out, entry, value.data, value.size));
	}
	for (size_t i = 0; i < entries.count; i++) {
		char *child __autofree = xasprintf("%s/%s", dir, entries.item[i]);
		const char *entry = entries.item[i];

		if (is_directory(dir, entry) && keep_node(depth + 1, name, entry))
			copy_directory(out, child, entry, depth + 1);
	}
	built(fdt_end_node(out));
}

struct blob tree_capture(void)
{
	char *dir __autofree = xasprintf("%s/device-tree", procfs());
	struct blob out = { .data = xcalloc(CAPTURE_SIZE + 1, 1) };
	struct blob boot __autoblob = {};

	built(fdt_create(out.data, CAPTURE_SIZE));
	built(fdt_finish_reservemap(out.data));
	/* The boot tree keeps the order of the nodes, but only root may read it. */
	if (!file_read(&boot, "%s/firmware/fdt", sysfs()) && !fdt_check_full(boot.data, boot.size))
		copy_node(out.data, boot.data, 0, 0);
	else
		copy_directory(out.data, dir, "", 0);
	built(fdt_finish(out.data));

	out.size = fdt_totalsize(out.data);
	check_tree(&out, "this machine's device tree");
	return out;
}

static void append_ids(char **list, const fdt32_t *ids, int len)
{
	for (int i = 0; ids && i < len / (int)sizeof(*ids); i++)
		append(list, " ", "%u", fdt32_ld(&ids[i]));
}

char *tree_chips(const struct blob *tree)
{
	const void *fdt = tree->data, *ids;
	int parent, node, len;
	char *list = NULL;

	parent = fdt_node_offset_by_compatible(fdt, -1, IMC_COMPATIBLE);
	fdt_for_each_subnode(node, fdt, parent) {
		ids = fdt_getprop(fdt, node, "chip-id", &len);
		append_ids(&list, ids, len);
		if (list)
			return list;
	}

	/* The 2016 binding has a reserved area for each chip instead. */
	parent = fdt_path_offset(fdt, "/reserved-memory");
	if (parent < 0)
		return NULL;
	fdt_for_each_subnode(node, fdt, parent) {
		ids = fdt_getprop(fdt, node, "ibm,chip-id", &len);
		if (starts_with(fdt_get_name(fdt, node, NULL), HOMER_NODE))
			append_ids(&list, ids, len);
	}
	return list;
}

const char *tree_unit_missing(const struct blob *wanted, const struct blob *tree)
{
	int units = fdt_node_offset_by_compatible(tree->data, -1, IMC_COMPATIBLE), node, len;
	const void *fdt = wanted->data;

	fdt_for_each_subnode(node, fdt, fdt_node_offset_by_compatible(fdt, -1, IMC_COMPATIBLE)) {
		const fdt32_t *type = fdt_getprop(fdt, node, "type", &len);
		const char *name = fdt_get_name(fdt, node, NULL);

		if (len == sizeof(*type) && fdt32_ld(type) == NEST_UNIT &&
		    fdt_subnode_offset(tree->data, units, name) < 0)
			return name;
	}
	return NULL;
}
