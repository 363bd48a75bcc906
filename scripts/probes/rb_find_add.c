// SPDX-License-Identifier: GPL-2.0
/* Red-black trees take a function that compares (5.12). */
#include <linux/rbtree.h>

void *probe = rb_find_add;
