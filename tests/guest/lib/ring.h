/* SPDX-License-Identifier: GPL-2.0 */
/* The ring buffer of a sampling event. */
#ifndef RING_H
#define RING_H

#include <stddef.h>
#include <linux/perf_event.h>

struct ring {
	struct perf_event_mmap_page *page;	/* or NULL */
	size_t size;
};

/* @size is a power of two, and is rounded up to a page. */
void ring_map(struct ring *ring, int fd, size_t size);
/* Does nothing if it is not mapped. */
void ring_unmap(struct ring *ring);
/* The next record, which lasts until the next call for any ring, or NULL. */
const struct perf_event_header *ring_next(struct ring *ring);

#endif /* RING_H */
