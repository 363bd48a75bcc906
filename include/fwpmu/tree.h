/* SPDX-License-Identifier: GPL-2.0 */
/* A device tree, on kernels with and without CONFIG_OF and in user space. */
#ifndef FWPMU_TREE_H
#define FWPMU_TREE_H

#include <fwpmu/pure.h>

/**
 * struct fwpmu_tree - how to walk a tree that does not change
 * @root: the root node
 * @next_child: the child of a node that follows another, or the first for
 *	NULL; NULL after the last
 * @name: a node's name with its unit address, terminated but not checked
 * @property: a property's bytes, at any alignment, and their number; or NULL
 * @by_phandle: the node with that phandle, or NULL
 *
 * Nodes are opaque, need no release and last as long as the tree.
 */
struct fwpmu_tree {
	const void *(*root)(const struct fwpmu_tree *tree);
	const void *(*next_child)(const void *node, const void *prev);
	const char *(*name)(const void *node);
	const void *(*property)(const void *node, const char *name, size_t *len);
	const void *(*by_phandle)(const struct fwpmu_tree *tree, u32 phandle);
};

#endif /* FWPMU_TREE_H */
