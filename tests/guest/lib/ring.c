// SPDX-License-Identifier: GPL-2.0
#include <string.h>
#include <sys/mman.h>

#include "guest.h"
#include "ring.h"

void ring_map(struct ring *ring, int fd, size_t size)
{
	size_t page = getpagesize();

	ring->size = size < page ? page : size;
	ring->page = mmap(NULL, page + ring->size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
	if (ring->page == MAP_FAILED)
		bail("mmap of an event: %m");
}

void ring_unmap(struct ring *ring)
{
	if (ring->page)
		munmap(ring->page, getpagesize() + ring->size);
	ring->page = NULL;
}

const struct perf_event_header *ring_next(struct ring *ring)
{
	static uint64_t record[(UINT16_MAX + 1) / sizeof(uint64_t)];
	const char *data = (char *)ring->page + getpagesize();
	uint64_t tail = ring->page->data_tail;
	size_t start = tail % ring->size, size, first;

	if (tail == __atomic_load_n(&ring->page->data_head, __ATOMIC_ACQUIRE))
		return NULL;

	/* Records are aligned, so a header never wraps. */
	size = ((const struct perf_event_header *)(data + start))->size;
	first = size < ring->size - start ? size : ring->size - start;
	memcpy(record, data + start, first);
	memcpy((char *)record + first, data, size - first);
	__atomic_store_n(&ring->page->data_tail, tail + size, __ATOMIC_RELEASE);
	return (const void *)record;
}
