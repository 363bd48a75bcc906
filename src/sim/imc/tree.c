// SPDX-License-Identifier: GPL-2.0
/*
 * Reads a flattened device tree, as the Devicetree Specification defines it,
 * into nodes that can be added to.  Only kernels with CONFIG_OF have libfdt,
 * and they do not export it.  The blob is a user's, and is not trusted.
 */
#include "tree.h"

/* Properties are found by a linear search. */
#define MAX_PROPS	1024

struct span {
	const u8 *at;
	size_t left;
};

void *sim_tree_alloc(struct sim_tree *tree, size_t size)
{
	void *piece = tree->room;

	size = DIV_ROUND_UP(size, sizeof(u64)) * sizeof(u64);
	if (size > tree->left) {
		tree->full = true;
		return NULL;
	}
	tree->room += size;
	tree->left -= size;
	return memset(piece, 0, size);
}

void sim_node_adopt(struct sim_node *parent, struct sim_node *child)
{
	child->parent = parent;
	if (parent->last)
		parent->last->sibling = child;
	else
		parent->first = child;
	parent->last = child;
}

struct sim_node *sim_node_add(struct sim_tree *tree, struct sim_node *parent, const char *name)
{
	struct sim_node *node = sim_tree_alloc(tree, sizeof(*node));

	if (!node)
		return NULL;
	node->name = name;
	if (parent)
		sim_node_adopt(parent, node);
	return node;
}

void sim_prop_add(struct sim_tree *tree, struct sim_node *node, const char *name,
		  const void *value, size_t len)
{
	struct sim_prop *prop = sim_tree_alloc(tree, sizeof(*prop));

	if (!prop || !node)
		return;
	*prop = (struct sim_prop) { name, value, len, node->props };
	node->props = prop;
	node->nr_props++;
}

const struct sim_prop *sim_prop_find(const struct sim_node *node, const char *name)
{
	const struct sim_prop *prop = node->props;

	while (prop && strcmp(prop->name, name))
		prop = prop->next;
	return prop;
}

/* The next @len bytes, which are padded to whole cells; or NULL. */
static const u8 *take(struct span *span, size_t len)
{
	const u8 *bytes = span->at;
	size_t padded = len + -len % 4;

	if (len > span->left || padded > span->left)
		return NULL;
	span->at += padded;
	span->left -= padded;
	return bytes;
}

static void note_phandle(struct sim_tree *tree, struct sim_node *node, u32 phandle)
{
	struct sim_node **head = &tree->phandles[phandle % ARRAY_SIZE(tree->phandles)];

	if (node->phandle || !phandle)
		return;
	node->phandle = phandle;
	node->same_hash = *head;
	*head = node;
}

static const char *read_prop(struct sim_tree *tree, struct sim_node *node, struct span *cells,
			     const struct span *strings)
{
	const u8 *head = take(cells, 8);
	const char *name;
	const u8 *value;
	u32 len, at;

	if (!head)
		return "a property is cut short";
	len = get_unaligned_be32(head);
	at = get_unaligned_be32(head + 4);

	value = take(cells, len);
	if (!value)
		return "a property is cut short";
	if (at >= strings->left)
		return "a property's name is outside the strings";
	if (node->nr_props == MAX_PROPS)
		return "a node has too many properties";

	name = (const char *)strings->at + at;
	sim_prop_add(tree, node, name, value, len);
	if (len == 4 && (!strcmp(name, "phandle") || !strcmp(name, "linux,phandle")))
		note_phandle(tree, node, get_unaligned_be32(value));
	return NULL;
}

static const char *begin_node(struct sim_tree *tree, struct sim_node **node, struct span *cells)
{
	const char *name = (const char *)cells->at;

	if (!take(cells, strnlen(name, cells->left) + 1))
		return "a node's name is cut short";
	if (!*node && tree->root)
		return "it has two roots";

	*node = sim_node_add(tree, *node, name);
	if (!tree->root)
		tree->root = *node;
	return NULL;
}

static const char *read_nodes(struct sim_tree *tree, struct span *cells,
			      const struct span *strings)
{
	struct sim_node *node = NULL;
	const char *fault = NULL;

	while (!fault && !tree->full) {
		const u8 *cell = take(cells, 4);
		u32 token;

		if (!cell)
			return "its nodes are cut short";

		token = get_unaligned_be32(cell);
		if (token == SIM_FDT_BEGIN_NODE)
			fault = begin_node(tree, &node, cells);
		else if (token == SIM_FDT_PROP && node)
			fault = read_prop(tree, node, cells, strings);
		else if (token == SIM_FDT_END_NODE && node)
			node = node->parent;
		else if (token == SIM_FDT_END && !node && tree->root)
			return NULL;
		else if (token != SIM_FDT_NOP)
			fault = "its nodes are malformed";
	}
	return fault ?: "it is too large";
}

static bool find_block(const struct sim_fdt_header *header, __be32 offset, __be32 size,
		       struct span *block)
{
	if ((u64)be32_to_cpu(offset) + be32_to_cpu(size) > be32_to_cpu(header->total_size))
		return false;
	block->at = (const u8 *)header + be32_to_cpu(offset);
	block->left = be32_to_cpu(size);
	return true;
}

/**
 * sim_tree_unflatten() - read a blob into an empty tree
 * @tree: the tree, with SIM_TREE_ROOM(@size) bytes of room
 * @blob: the bytes, which must outlive it
 * @size: their number
 *
 * Return: NULL, or what is wrong with the blob.
 */
const char *sim_tree_unflatten(struct sim_tree *tree, const void *blob, size_t size)
{
	const struct sim_fdt_header *header = blob;
	struct span cells, strings;

	if (size < sizeof(header->magic) || get_unaligned_be32(blob) != SIM_FDT_MAGIC)
		return "it is not a flattened device tree (compile it with dtc -O dtb)";
	if (size < sizeof(*header) || be32_to_cpu(header->total_size) > size)
		return "it is truncated";
	if (be32_to_cpu(header->version) < SIM_FDT_VERSION ||
	    be32_to_cpu(header->oldest_version) > SIM_FDT_VERSION)
		return "its format is not version 17";
	if (!find_block(header, header->struct_offset, header->struct_size, &cells) ||
	    !find_block(header, header->strings_offset, header->strings_size, &strings))
		return "its header points outside it";
	if (strings.left && strings.at[strings.left - 1])
		return "its last string has no end";

	return read_nodes(tree, &cells, &strings);
}

static const struct sim_tree *to_sim_tree(const struct fwpmu_tree *ops)
{
	static_assert(offsetof(struct sim_tree, ops) == 0, "the cast needs it");
	return (const struct sim_tree *)ops;
}

static const void *tree_root(const struct fwpmu_tree *ops)
{
	return to_sim_tree(ops)->root;
}

static const void *tree_next_child(const void *node, const void *prev)
{
	const struct sim_node *parent = node, *child = prev;

	return child ? child->sibling : parent->first;
}

static const char *tree_name(const void *node)
{
	return ((const struct sim_node *)node)->name;
}

static const void *tree_property(const void *node, const char *name, size_t *len)
{
	const struct sim_prop *prop = sim_prop_find(node, name);

	*len = prop ? prop->len : 0;
	return prop ? prop->value : NULL;
}

static const void *tree_by_phandle(const struct fwpmu_tree *ops, u32 phandle)
{
	const struct sim_tree *tree = to_sim_tree(ops);
	const struct sim_node *node = tree->phandles[phandle % ARRAY_SIZE(tree->phandles)];

	while (node && node->phandle != phandle)
		node = node->same_hash;
	return node;
}

/* @room is aligned for any type, and must outlive the tree. */
void sim_tree_init(struct sim_tree *tree, void *room, size_t size)
{
	memset(tree, 0, sizeof(*tree));
	tree->ops.root = tree_root;
	tree->ops.next_child = tree_next_child;
	tree->ops.name = tree_name;
	tree->ops.property = tree_property;
	tree->ops.by_phandle = tree_by_phandle;
	tree->room = room;
	tree->left = size;
}
