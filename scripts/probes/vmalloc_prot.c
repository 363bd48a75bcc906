// SPDX-License-Identifier: GPL-2.0
/* __vmalloc() still takes a page protection (until 5.7). */
#include <linux/vmalloc.h>

void *(*probe)(unsigned long, gfp_t, pgprot_t) = __vmalloc;
