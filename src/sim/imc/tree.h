/* SPDX-License-Identifier: GPL-2.0 */
/* A device tree in memory, for kernels that have no device tree code. */
#ifndef SIM_IMC_TREE_H
#define SIM_IMC_TREE_H

#include <fwpmu/tree.h>

#define SIM_FDT_MAGIC		0xd00dfeed
#define SIM_FDT_VERSION		17
#define SIM_FDT_BEGIN_NODE	1
#define SIM_FDT_END_NODE	2
#define SIM_FDT_PROP		3
#define SIM_FDT_NOP		4
#define SIM_FDT_END		9

struct sim_fdt_header {
	__be32 magic;
	__be32 total_size;
	__be32 struct_offset;
	__be32 strings_offset;
	__be32 reserve_map_offset;
	__be32 version;
	__be32 oldest_version;
	__be32 boot_cpu;
	__be32 strings_size;
	__be32 struct_size;
} __packed;

/* Room for the tree of a blob of this size, and for a few additions to it. */
#define SIM_TREE_ROOM(size)	(6 * (size_t)(size) + 65536)

struct sim_prop {
	const char *name;
	const void *value;
	size_t len;
	struct sim_prop *next;
};

struct sim_node {
	const char *name;
	struct sim_prop *props;
	struct sim_node *parent;
	struct sim_node *first;
	struct sim_node *last;
	struct sim_node *sibling;
	struct sim_node *same_hash;
	u32 phandle;
	u32 nr_props;
};

#define sim_for_each_child(child, node) \
	for (child = (node) ? (node)->first : NULL; child; child = child->sibling)

/**
 * struct sim_tree - nodes in the caller's room, names and values in its blob
 * @ops: what the driver is given
 * @root: the root
 * @phandles: hash table of the nodes that have one
 * @room: the free part of the room
 * @left: its size
 * @full: something was left out for want of room
 */
struct sim_tree {
	struct fwpmu_tree ops;
	struct sim_node *root;
	struct sim_node *phandles[251];
	u8 *room;
	size_t left;
	bool full;
};

void sim_tree_init(struct sim_tree *tree, void *room, size_t size);
const char *sim_tree_unflatten(struct sim_tree *tree, const void *blob, size_t size);

/* These copy nothing, take a NULL node, and on failure set &sim_tree.full. */
void *sim_tree_alloc(struct sim_tree *tree, size_t size);
struct sim_node *sim_node_add(struct sim_tree *tree, struct sim_node *parent, const char *name);
void sim_prop_add(struct sim_tree *tree, struct sim_node *node, const char *name,
		  const void *value, size_t len);

void sim_node_adopt(struct sim_node *parent, struct sim_node *child);
const struct sim_prop *sim_prop_find(const struct sim_node *node, const char *name);

#endif /* SIM_IMC_TREE_H */
